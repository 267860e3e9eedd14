//! The dBase table of a Shapefile.
//!
//! The `dbase` crate skips deleted records without saying which, so their shapes would take the next one's values.

use super::encodings::{Encoding, page_of_driver};
use super::layer::Attribute;
use crate::{Error, Result};

/// The size of the header's fixed part, and of each field's entry after it.
const ENTRY: usize = 32;
const END_OF_FIELDS: u8 = b'\r';
const DELETED: u8 = b'*';

pub(super) struct Column {
    pub name: String,
    kind: u8,
    start: usize,
    width: usize,
    decimals: u8,
}

impl Column {
    pub fn type_name(&self) -> &'static str {
        match self.kind {
            b'N' | b'F' if self.decimals > 0 => "real",
            b'N' | b'F' | b'I' => "integer",
            b'L' => "boolean",
            b'D' => "date",
            _ => "text",
        }
    }
}

pub(super) struct Dbf<'a> {
    pub columns: Vec<Column>,
    pub count: usize,
    records: &'a [u8],
    record_size: usize,
    encoding: Encoding,
}

impl<'a> Dbf<'a> {
    /// `encoding` is the .cpg's, which overrules the header's.
    pub fn parse(bytes: &'a [u8], encoding: Option<Encoding>) -> Result<Self> {
        let cut_short = || Error::invalid("it is cut short, or is not a dBase table");
        let header: &[u8; ENTRY] = bytes.first_chunk().ok_or_else(cut_short)?;
        let count = u32::from_le_bytes([header[4], header[5], header[6], header[7]]) as usize;
        let header_size = usize::from(u16::from_le_bytes([header[8], header[9]]));
        let record_size = usize::from(u16::from_le_bytes([header[10], header[11]]));
        let page = page_of_driver(header[29]);
        let known = encoding.or_else(|| Encoding::of_page(page?));
        let encoding = known.unwrap_or_default();

        let (entries, _) = bytes.get(ENTRY..header_size).ok_or_else(cut_short)?.as_chunks::<ENTRY>();
        let mut columns = Vec::new();
        // A record starts with the mark that tells whether it is deleted.
        let mut start = 1;
        for entry in entries.iter().take_while(|entry| entry[0] != END_OF_FIELDS) {
            let width = usize::from(entry[16]);
            columns.push(Column {
                name: text(&entry[..11], encoding),
                kind: entry[11],
                start,
                width,
                decimals: entry[17],
            });
            start += width;
        }
        let records = &bytes[header_size..];
        if start > record_size || records.len() / record_size < count {
            return Err(cut_short());
        }
        let table = Self { columns, count, records, record_size, encoding };
        match page {
            Some(page) if known.is_none() && !table.is_ascii() => Err(Error::unsupported(format!(
                "its text is in the code page {page}, which landbridge does not read; save it in UTF-8"
            ))),
            _ => Ok(table),
        }
    }

    /// Whether its text is the same in every encoding.
    pub fn is_ascii(&self) -> bool {
        let is_ascii = |column: &Column| {
            let mut records = self.records.chunks(self.record_size).take(self.count);
            column.kind != b'C' || records.all(|record| record[column.start..][..column.width].is_ascii())
        };
        self.columns.iter().all(|column| column.name.is_ascii() && is_ascii(column))
    }

    pub fn is_deleted(&self, record: usize) -> bool {
        self.records[record * self.record_size] == DELETED
    }

    pub fn value(&self, record: usize, column: usize) -> Attribute {
        let Column { kind, start, width, .. } = self.columns[column];
        let bytes = &self.records[record * self.record_size + start..][..width];
        if let (b'I', Ok(binary)) = (kind, bytes.try_into()) {
            return Attribute::Whole(i32::from_le_bytes(binary).into());
        }
        let text = text(bytes, self.encoding);
        match (kind, text.as_str()) {
            (_, "") | (b'D', "00000000") => Attribute::Null,
            (b'N' | b'F', digits) => number(digits),
            (b'L', "T" | "t" | "Y" | "y") => Attribute::Whole(1),
            (b'L', "F" | "f" | "N" | "n") => Attribute::Whole(0),
            (b'L', _) => Attribute::Null,
            _ => Attribute::Text(text),
        }
    }
}

/// Text is padded with spaces, or ends at a zero.
fn text(bytes: &[u8], encoding: Encoding) -> String {
    let end = bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len());
    encoding.decode(&bytes[..end]).trim().to_owned()
}

/// A missing number is blank or a row of asterisks.
fn number(digits: &str) -> Attribute {
    match digits.parse() {
        Ok(whole) => Attribute::Whole(whole),
        // As floats, two long IDs could become one.
        Err(_) if digits.bytes().all(|byte| byte.is_ascii_digit()) => Attribute::Text(digits.to_owned()),
        Err(_) => digits.replace(',', ".").parse().map_or(Attribute::Null, Attribute::real),
    }
}
