//! The encodings of a Shapefile's text.

use encoding_rs::UTF_8;
use oem_cp::code_table::DECODING_TABLE_CP_MAP;
use oem_cp::code_table_type::TableType;

/// Each code page, and the values of a dBase header's "language driver" that stand for it.
const DRIVERS: [(u16, &[u8]); 26] = [
    (437, &[0x01, 0x09, 0x0b, 0x0d, 0x0f, 0x11, 0x15, 0x18, 0x19, 0x1b]),
    (620, &[0x69]),
    (737, &[0x6a, 0x86]),
    (850, &[0x02, 0x0a, 0x0e, 0x10, 0x12, 0x14, 0x16, 0x1a, 0x1d, 0x25, 0x37]),
    (852, &[0x1f, 0x22, 0x23, 0x40, 0x64, 0x87]),
    (857, &[0x6b, 0x88]),
    (860, &[0x24]),
    (861, &[0x67]),
    (863, &[0x1c, 0x6c]),
    (865, &[0x08, 0x17, 0x66]),
    (866, &[0x26, 0x65]),
    (874, &[0x50, 0x7c]),
    (895, &[0x68]),
    (932, &[0x13, 0x7b]),
    (936, &[0x4d, 0x7a]),
    (949, &[0x4e, 0x79]),
    (950, &[0x4f, 0x78]),
    (1250, &[0xc8]),
    (1251, &[0xc9]),
    (1252, &[0x03, 0x57, 0x58, 0x59]),
    (1253, &[0xcb]),
    (1254, &[0xca]),
    (1257, &[0xcc]),
    (10000, &[0x04]),
    (10007, &[0x96]),
    (10029, &[0x97]),
];

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    /// One that web browsers know.
    Common(&'static encoding_rs::Encoding),
    Dos(&'static TableType),
}

impl Default for Encoding {
    fn default() -> Self {
        Self::Common(UTF_8)
    }
}

impl Encoding {
    /// What a .cpg file names, such as `UTF-8`, `1252`, `ANSI 1251`, `OEM 850`, `88591` or `LDID/87`.
    pub fn named(label: &str) -> Option<Self> {
        let number = label.trim_start_matches(|letter: char| !letter.is_ascii_digit());
        let common = |label: &str| encoding_rs::Encoding::for_label(label.as_bytes()).map(Self::Common);
        common(label).or_else(|| match number.strip_prefix("8859") {
            Some(part) => common(&format!("iso-8859-{}", part.trim_start_matches(['-', '_']))),
            None if label.starts_with("LDID/") => Self::of_page(page_of_driver(number.parse().ok()?)?),
            None => Self::of_page(number.parse().ok()?),
        })
    }

    pub fn of_page(page: u16) -> Option<Self> {
        codepage::to_encoding(page).map(Self::Common).or_else(|| DECODING_TABLE_CP_MAP.get(&page).map(Self::Dos))
    }

    /// Bad bytes become U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Common(encoding) => encoding.decode_without_bom_handling(bytes).0.into_owned(),
            Self::Dos(table) => table.decode_string_lossy(bytes),
        }
    }
}

pub(super) fn page_of_driver(driver: u8) -> Option<u16> {
    DRIVERS.iter().find(|(_, drivers)| drivers.contains(&driver)).map(|&(page, _)| page)
}
