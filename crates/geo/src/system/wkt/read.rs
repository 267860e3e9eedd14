//! Reading well-known text: its first version, in the OGC's spelling and in Esri's, and its second.

use super::tree::Node;
use crate::system::codes;
use crate::system::datum::{Datum, Ellipsoid};
use crate::system::description::{Description, Unit};
use crate::system::methods::{PARAMETERS, PSEUDO_MERCATOR, Role, SOUTH_ORIENTATED};
use crate::system::projection::{Axes, Parameter, Projection};

const GEOGRAPHIC: [&str; 7] =
    ["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS", "BASEGEOGCRS", "BASEGEODCRS"];
const PLANE: [&str; 5] = ["PROJCS", "PROJCRS", "PROJECTEDCRS", "LOCAL_CS", "ENGCRS"];
/// These hold a horizontal system with a vertical one, or with its shift to another.
const WRAPPERS: [&str; 4] = ["COMPD_CS", "COMPOUNDCRS", "BOUNDCRS", "SOURCECRS"];
const UNITS: [&str; 4] = ["UNIT", "LENGTHUNIT", "ANGLEUNIT", "SCALEUNIT"];

/// `None` if the text is not WKT.
pub(in crate::system) fn read(text: &str) -> Option<Description> {
    let root = Node::parse(text)?;
    let mut system = &root;
    let mut bound_shift = None;
    while system.is(&WRAPPERS) {
        bound_shift = bound_shift.or_else(|| shift_of_bound_system(system));
        system = system.children.iter().find(|child| {
            !child.children.is_empty() && (child.is(&GEOGRAPHIC) || child.is(&PLANE) || child.is(&WRAPPERS))
        })?;
    }
    let is_geocentric = system.child(&["CS"]).is_some_and(|axes| axes.is_named(&["Cartesian"]));
    let mut spelled = match system {
        _ if system.is(&GEOGRAPHIC) && !is_geocentric => geographic(system),
        _ if system.is(&PLANE) => projected(system),
        _ => return None,
    };
    if let (Some(datum), Some(shift)) = (&mut spelled.datum, bound_shift) {
        datum.given_shift = shift;
    }
    let code = epsg_code(system).or_else(|| code_by_name(system, &spelled));
    Some(reconcile(spelled, code))
}

/// The unit of the vertical system in metres. Esri puts that system after the horizontal one, and not within a compound.
pub(in crate::system) fn height_unit(text: &str) -> Option<f64> {
    let capitals = text.to_ascii_uppercase();
    let start = ["VERT_CS[", "VERTCS[", "VERTCRS[", "VERTICALCRS["].iter().find_map(|word| capitals.find(word))?;
    unit_size(&Node::parse(&text[start..])?).filter(|metres| metres.is_finite() && *metres > 0.0)
}

/// The code of a system of which the first version drops a part, so that only its name tells it from another.
fn code_by_name(system: &Node<'_>, spelled: &Description) -> Option<u16> {
    let name: String = system.value(0)?;
    match spelled.projection.as_ref()?.proj_name()? {
        // Esri's spelling has no axes.
        "cass" if system.child(&["AXIS"]).is_none() => codes::turned_system_named(&name),
        // Neither spelling says that the projection is of a sphere.
        "laea" | "cea" if system.is(&["PROJCS"]) => codes::spherical_system_named(&name, spelled.datum.as_ref()?),
        _ => None,
    }
}

/// A code stands for the whole system, unless the text around it was changed to say something else.
fn reconcile(spelled: Description, code: Option<u16>) -> Description {
    let Some(known) = code.and_then(|code| codes::describe(code.into())) else {
        return Description { epsg: code.or(spelled.epsg), ..spelled };
    };
    let other_unit = spelled.unit.zip(known.unit).is_some_and(|(own, listed)| !own.is_like(listed));
    let projections = spelled.projection.as_ref().zip(known.projection.as_ref());
    if other_unit || projections.is_some_and(|(own, listed)| own.contradicts(listed)) { spelled } else { known }
}

fn epsg_code(system: &Node<'_>) -> Option<u16> {
    system.child(&["AUTHORITY", "ID"]).filter(|authority| authority.is_named(&["EPSG"]))?.value(1)
}

/// In metres or radians. The second version may give it with each axis.
fn unit_size(node: &Node<'_>) -> Option<f64> {
    node.child(&UNITS).or_else(|| node.child(&["AXIS"])?.child(&UNITS))?.value(1)
}

fn degrees_per_unit(node: &Node<'_>) -> Option<f64> {
    let degrees = unit_size(node)?.to_degrees();
    Some(if (degrees - 1.0).abs() < 1e-6 { 1.0 } else { degrees })
}

fn geographic(system: &Node<'_>) -> Description {
    let datum = datum(system);
    let degrees = degrees_per_unit(system).unwrap_or(1.0);
    let is_wgs84 = |datum: &Datum| datum.system == Some(4326) && datum.meridian == 0.0;
    let epsg = if degrees == 1.0 && datum.as_ref().is_some_and(is_wgs84) { Some(4326) } else { None };
    Description { epsg, unit: Some(Unit::Degrees(degrees)), datum, ..Description::default() }
}

fn datum(geographic: &Node<'_>) -> Option<Datum> {
    let node = geographic.child(&["DATUM", "ENSEMBLE", "GEODETICDATUM", "TRF"])?;
    let name: String = node.value(0)?;
    let meridian = meridian(geographic).unwrap_or(0.0);
    let ellipsoid = ellipsoid(node);
    let fits = |known: &Datum| ellipsoid.is_none_or(|own| own.is_like(known.ellipsoid));
    let known = (epsg_code(geographic).and_then(|code| Datum::of_system(code.into())).filter(fits))
        .or_else(|| Datum::with_code(epsg_code(node)?).filter(fits))
        .or_else(|| Datum::named(&name, meridian).filter(fits))
        .or_else(|| Datum::named(&geographic.value::<String>(0)?, meridian).filter(fits));
    let mut datum = known.or_else(|| Some(Datum::unknown(&name, ellipsoid?)))?;
    datum.ellipsoid = ellipsoid.unwrap_or(datum.ellipsoid);
    datum.meridian = meridian;
    if let Some(shift) = node.child(&["TOWGS84"]) {
        datum.given_shift = (0..7).map_while(|position| shift.value(position)).collect();
    }
    Some(datum)
}

fn ellipsoid(datum: &Node<'_>) -> Option<Ellipsoid> {
    let node = datum.child(&["SPHEROID", "ELLIPSOID"])?;
    let major_axis = node.value::<f64>(1)? * unit_size(node).unwrap_or(1.0);
    Some(Ellipsoid { major_axis, inverse_flattening: node.value(2)? })
}

/// In degrees.
fn meridian(geographic: &Node<'_>) -> Option<f64> {
    let node = geographic.child(&["PRIMEM", "PRIMEMERIDIAN"])?;
    // Programs disagree on whether it is in grads where the system is, and only that of Paris is in such systems.
    if node.is_named(&["Paris"]) {
        return Datum::meridian_with_code(8903);
    }
    Some(node.value::<f64>(1)? * degrees_per_unit(node).unwrap_or(1.0))
}

/// The terms of `TOWGS84`, from the second version's way to give them.
fn shift_of_bound_system(bound: &Node<'_>) -> Option<Vec<f64>> {
    if datum(bound.child(&["TARGETCRS"])?.child(&GEOGRAPHIC)?)?.ellipsoid != Ellipsoid::WGS84 {
        return None;
    }
    let transformation = bound.child(&["ABRIDGEDTRANSFORMATION"])?;
    let method = transformation.child(&["METHOD"])?.value::<String>(0)?.to_ascii_lowercase();
    let parameters = transformation.children.iter().filter(|child| child.is(&["PARAMETER"]));
    let values: Vec<f64> = parameters.map(|parameter| parameter.value(1)).collect::<Option<_>>()?;
    let sense = if method.starts_with("coordinate frame") { -1.0 } else { 1.0 };
    match values[..] {
        [_, _, _] if method.starts_with("geocentric") => Some(values),
        [x, y, z, rx, ry, rz, scale] => Some(vec![x, y, z, sense * rx, sense * ry, sense * rz, (scale - 1.0) * 1e6]),
        _ => None,
    }
}

fn projected(system: &Node<'_>) -> Description {
    let metres = unit_size(system);
    let base = system.child(&GEOGRAPHIC);
    let degrees = base.and_then(degrees_per_unit).unwrap_or(1.0);
    let mut projection = metres.and_then(|metres| projection(system, degrees, metres));
    if let Some(extension) = system.child(&["EXTENSION"]).filter(|extension| extension.is_named(&["PROJ4"]))
        && let Some(definition) = extension.value::<String>(1)
    {
        projection = Some(extended(projection, &definition));
    }
    Description { unit: metres.map(Unit::Metres), datum: base.and_then(datum), projection, ..Description::default() }
}

/// GDAL adds a PROJ string where the first version cannot say all.
fn extended(projection: Option<Projection>, definition: &str) -> Projection {
    let is_pseudo_mercator = definition.contains("+proj=merc ") && definition.contains("+nadgrids=@null");
    match projection {
        Some(plain) if is_pseudo_mercator && plain.method().is_some() => {
            Projection::new(PSEUDO_MERCATOR, plain.parameters)
        }
        _ => {
            // The rest of the text gives these.
            let elsewhere = ["+units=", "+to_meter=", "+pm=", "+towgs84=", "+nadgrids="];
            let terms = definition.split_whitespace().filter(|term| !elsewhere.iter().any(|key| term.starts_with(key)));
            let custom = terms.collect::<Vec<_>>().join(" ").replace("+datum=NAD27", "+ellps=clrk66");
            Projection { custom: Some(custom), ..Projection::new("custom_proj4", Vec::new()) }
        }
    }
}

fn projection(system: &Node<'_>, degrees: f64, metres: f64) -> Option<Projection> {
    let holder = system.child(&["CONVERSION"]).unwrap_or(system);
    let method: String = holder.child(&["PROJECTION", "METHOD"])?.value(0)?;
    let mut parameters = Vec::new();
    let mut esri_scales = [None; 2];
    for node in holder.children.iter().filter(|child| child.is(&["PARAMETER"])) {
        let value: f64 = node.value(1)?;
        if let Some(axis) = ["X_Scale", "Y_Scale"].iter().position(|name| node.is_named(&[name])) {
            esri_scales[axis] = Some(value);
            continue;
        }
        // To pass over an unknown parameter would put points in the wrong place.
        let &(name, role, _) = PARAMETERS.iter().find(|known| node.is_named(&[known.0]))?;
        let unit = match role {
            _ if role.is_angle() => degrees_per_unit(node).unwrap_or(degrees),
            _ if role.is_length() => unit_size(node).unwrap_or(metres),
            _ => 1.0,
        };
        parameters.push(Parameter { name, role, value: value * unit });
    }
    let mut projection = Projection::new(&method, parameters);
    let directions = system.children.iter().filter(|child| child.is(&["AXIS"])).take(2);
    let initials: String = directions.filter_map(|axis| axis.value::<String>(1)?.chars().next()).collect();
    if initials.len() == 2 && !projection.is(SOUTH_ORIENTATED) {
        projection.axes = Axes::from_initials(&initials.to_ascii_lowercase())?;
    }
    with_esri_axes(projection, esri_scales)
}

/// Esri has no axes, and turns the map by parameters instead.
fn with_esri_axes(mut projection: Projection, scales: [Option<f64>; 2]) -> Option<Projection> {
    let rotation = projection.value(Role::GridAngle);
    match (scales, rotation) {
        ([None, None], _) => {}
        ([Some(1.0), Some(1.0)], Some(0.0)) if projection.is("Krovak") => projection.axes = Axes::SouthWest,
        ([Some(-1.0), Some(1.0)], Some(90.0)) if projection.is("Krovak") => projection.axes = Axes::EastNorth,
        _ => return None,
    }
    if projection.is("Transverse_Mercator") && projection.value(Role::Scale) == Some(-1.0) {
        projection.parameters.retain(|parameter| parameter.role != Role::Scale);
        return Some(Projection::new(SOUTH_ORIENTATED, projection.parameters));
    }
    Some(projection)
}
