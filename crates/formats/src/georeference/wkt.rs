//! Well-known text, in which a .prj file describes a coordinate system.

use super::projection::{self, METHODS, PARAMETERS, term};
use super::system::{Unit, epsg_definition};
use super::wgs84::without_grids;

const MAX_DEPTH: usize = 16;

/// Datums that PROJ knows by name: its name, the OGC's and Esri's.
const DATUMS: [[&str; 3]; 4] = [
    ["WGS84", "WGS_1984", "D_WGS_1984"],
    ["NAD83", "North_American_Datum_1983", "D_North_American_1983"],
    ["NAD27", "North_American_Datum_1927", "D_North_American_1927"],
    ["OSGB36", "OSGB_1936", "D_OSGB_1936"],
];

pub(super) struct Description {
    pub epsg: Option<u16>,
    pub unit: Option<Unit>,
    pub definition: Option<String>,
}

/// `WORD[child, child]`, or a bare word, number or quoted name.
struct Node<'a> {
    word: &'a str,
    children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    fn parse(rest: &mut &'a str, depth: usize) -> Option<Self> {
        let text = rest.trim_start();
        let (word, after) = match text.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => text.split_at(text.find([',', '[', ']'])?),
        };
        *rest = after.trim_start();
        let mut children = Vec::new();
        if rest.starts_with('[') && depth < MAX_DEPTH {
            while children.is_empty() || rest.starts_with(',') {
                *rest = &rest[1..];
                children.push(Self::parse(rest, depth + 1)?);
            }
            *rest = rest.strip_prefix(']')?.trim_start();
        }
        Some(Self { word: word.trim(), children })
    }

    fn is(&self, words: &[&str]) -> bool {
        words.iter().any(|word| word.eq_ignore_ascii_case(&self.word.replace(' ', "_")))
    }

    fn child(&self, words: &[&str]) -> Option<&Self> {
        self.children.iter().find(|child| child.is(words) && !child.children.is_empty())
    }

    fn is_named(&self, names: &[&str]) -> bool {
        self.children.first().is_some_and(|name| name.is(names))
    }

    fn value<T: std::str::FromStr>(&self, position: usize) -> Option<T> {
        self.children.get(position)?.word.parse().ok()
    }
}

/// Understands the first version of WKT, in the OGC's spelling and in Esri's, and the EPSG code of the second.
pub(super) fn read(mut text: &str) -> Option<Description> {
    const GEOGRAPHIC: [&str; 2] = ["GEOGCS", "GEOGCRS"];
    const ANY: [&str; 5] = ["PROJCS", "PROJCRS", "GEOGCS", "GEOGCRS", "LOCAL_CS"];
    let root = Node::parse(&mut text, 0)?;
    let system = if root.is(&ANY) { &root } else { root.child(&ANY)? };
    let authority = system.child(&["AUTHORITY", "ID"]).filter(|authority| authority.is_named(&["EPSG"]));
    let mut epsg = authority.and_then(|authority| authority.value(1));
    if !system.is(&GEOGRAPHIC) {
        let metres = system.child(&["UNIT"]).and_then(|unit| unit.value(1));
        let definition = metres.and_then(|metres| projected(system, metres));
        return Some(Description { epsg, unit: metres.map(Unit::Metres), definition });
    }
    let definition = datum(system).map(|datum| format!("+proj=longlat {datum}"));
    let degrees = degrees_per_unit(system);
    if degrees == 1.0 && definition.as_deref() == Some("+proj=longlat +datum=WGS84") {
        epsg = epsg.or(Some(4326));
    }
    Some(Description { epsg, unit: Some(Unit::Degrees(degrees)), definition })
}

fn degrees_per_unit(geographic: &Node<'_>) -> f64 {
    let degrees = geographic.child(&["UNIT"]).and_then(|unit| unit.value(1)).map_or(1.0, f64::to_degrees);
    if (degrees - 1.0).abs() < 1e-6 { 1.0 } else { degrees }
}

fn datum(geographic: &Node<'_>) -> Option<String> {
    let datum = geographic.child(&["DATUM"])?;
    let meridian = geographic.child(&["PRIMEM"]).and_then(|meridian| meridian.value(1)).unwrap_or(0.0);
    if let Some([name, ..]) = DATUMS.iter().find(|names| datum.is_named(*names) && meridian == 0.0) {
        return Some(format!("+datum={name}"));
    }
    let ellipsoid = datum.child(&["SPHEROID", "ELLIPSOID"])?;
    let shift = datum.child(&["TOWGS84"]);
    let shift: Vec<f64> = (0..7).map_while(|position| shift?.value(position)).collect();
    Some(projection::datum(ellipsoid.value(1)?, ellipsoid.value(2)?, &shift, meridian))
}

fn projected(system: &Node<'_>, metres: f64) -> Option<String> {
    if let Some(extension) = system.child(&["EXTENSION"]).filter(|extension| extension.is_named(&["PROJ4"])) {
        return extension.value(1);
    }
    let (geographic, name) = (system.child(&["GEOGCS"])?, system.child(&["PROJECTION"])?);
    if name.is_named(&["Mercator_Auxiliary_Sphere"]) {
        return epsg_definition(3857).map(str::to_owned);
    }
    let method = METHODS.iter().find(|method| name.is_named(method.wkt))?;
    let mut values = [None; PARAMETERS.len()];
    for parameter in system.children.iter().filter(|child| child.is(&["PARAMETER"])) {
        // To pass over a parameter would put points in the wrong place.
        values[PARAMETERS.iter().position(|known| parameter.is_named(known.wkt))?] = Some(parameter.value(1)?);
    }
    let projection = method.definition(values, degrees_per_unit(geographic), metres);
    Some(format!("{projection} {} +to_meter={metres}", datum(geographic)?))
}

/// Spells a PROJ string as the first version of WKT.
pub(super) fn write(definition: &str, unit: Unit, epsg: Option<u16>) -> Option<String> {
    let definition = &projection::without_grid_files(definition);
    let datum_terms = ["datum", "ellps", "R", "a", "b", "rf", "pm"].map(|key| Some((key, term(definition, key)?)));
    let datum_terms: String = datum_terms.iter().flatten().map(|(key, value)| format!(" +{key}={value}")).collect();
    let globe = without_grids(&format!("+proj=longlat{datum_terms}")).ok()?;
    let (major, minor) = globe.ellipse_parameters();
    let inverse_flattening = if major == minor { 0.0 } else { (major / (major - minor) * 1e9).round() / 1e9 };
    let datum =
        DATUMS.iter().find(|names| term(definition, "datum") == Some(names[0])).map_or("unknown", |names| names[1]);
    let shift = term(definition, "towgs84").map(|shift| format!(",TOWGS84[{shift}]")).unwrap_or_default();
    let meridian = globe.from_greenwich().to_degrees();
    let meridian_name = if meridian == 0.0 { "Greenwich" } else { "unknown" };
    let geographic = |degrees: f64| {
        let (name, radians) = (if degrees == 1.0 { "degree" } else { "unknown" }, degrees.to_radians());
        format!(
            "GEOGCS[\"{datum}\",DATUM[\"{datum}\",SPHEROID[\"unknown\",{major},{inverse_flattening}]{shift}],\
             PRIMEM[\"{meridian_name}\",{meridian}],UNIT[\"{name}\",{radians}]"
        )
    };
    let authority = epsg.map(|code| format!(",AUTHORITY[\"EPSG\",\"{code}\"]")).unwrap_or_default();
    let metres = match unit {
        Unit::Degrees(degrees) => return Some(format!("{}{authority}]", geographic(degrees))),
        Unit::Metres(metres) => metres,
    };
    let unit = format!("UNIT[\"{}\",{metres}]", if metres == 1.0 { "metre" } else { "unknown" });
    let projection = match standard_projection(definition, metres) {
        Some(projection) => format!("{projection},{unit}"),
        // GDAL's way to carry any PROJ string.
        None => format!("PROJECTION[\"custom_proj4\"],{unit},EXTENSION[\"PROJ4\",\"{definition}\"]"),
    };
    let name = epsg.map_or("unknown".into(), |code| format!("EPSG_{code}"));
    Some(format!("PROJCS[\"{name}\",{}],{projection}{authority}]", geographic(1.0)))
}

/// The PROJECTION and PARAMETER nodes, for the projections whose parameters carry over one for one.
fn standard_projection(definition: &str, metres: f64) -> Option<String> {
    let name = term(definition, "proj")?;
    if name == "utm" {
        let meridian = term(definition, "zone")?.parse::<f64>().ok()? * 6.0 - 183.0;
        let north = if term(definition, "south").is_some() { 1e7 } else { 0.0 };
        let spelled_out = format!("+proj=tmerc +lat_0=0 +lon_0={meridian} +k=0.9996 +x_0=500000 +y_0={north}");
        return standard_projection(&spelled_out, metres);
    }
    let has = |key| term(definition, key).is_some();
    if has("lat_ts") || has("axis") || has("nadgrids") || (name == "lcc" && (!has("lat_2") || has("k"))) {
        return None;
    }
    let mut nodes = format!("PROJECTION[\"{}\"]", METHODS.iter().find(|method| method.proj == name)?.wkt[0]);
    for parameter in PARAMETERS {
        let Some(value) = parameter.proj.iter().find_map(|key| term(definition, key)) else { continue };
        let unit = if matches!(parameter.proj, ["x_0" | "y_0"]) { metres } else { 1.0 };
        nodes += &format!(",PARAMETER[\"{}\",{}]", parameter.wkt[0], value.parse::<f64>().ok()? / unit);
    }
    Some(nodes)
}
