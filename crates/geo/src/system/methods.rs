//! The names that PROJ strings, GeoKeys, Esri, the OGC and the EPSG give to the same projections and parameters.

use super::table::same_name;

/// What a parameter means, whatever it is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Latitude,
    Longitude,
    FirstParallel,
    SecondParallel,
    PseudoParallel,
    Azimuth,
    GridAngle,
    Easting,
    Northing,
    Height,
    Scale,
    /// Esri's choice of the radius of an auxiliary sphere.
    SphereType,
}

impl Role {
    pub(super) fn is_length(self) -> bool {
        matches!(self, Self::Easting | Self::Northing | Self::Height)
    }

    pub(super) fn is_angle(self) -> bool {
        !self.is_length() && !matches!(self, Self::Scale | Self::SphereType)
    }
}

/// A name of a parameter, its role, and its EPSG code or 0. The first name of each role is the OGC's.
pub(super) const PARAMETERS: [(&str, Role, u16); 42] = [
    ("latitude_of_origin", Role::Latitude, 0),
    ("latitude_of_center", Role::Latitude, 0),
    ("Latitude of natural origin", Role::Latitude, 8801),
    ("Latitude of projection centre", Role::Latitude, 8811),
    ("Latitude of false origin", Role::Latitude, 8821),
    ("central_meridian", Role::Longitude, 0),
    ("longitude_of_center", Role::Longitude, 0),
    ("Longitude of natural origin", Role::Longitude, 8802),
    ("Longitude of projection centre", Role::Longitude, 8812),
    ("Longitude of false origin", Role::Longitude, 8822),
    ("Longitude of origin", Role::Longitude, 8833),
    ("standard_parallel_1", Role::FirstParallel, 0),
    ("Latitude of 1st standard parallel", Role::FirstParallel, 8823),
    ("Latitude of standard parallel", Role::FirstParallel, 8832),
    ("standard_parallel_2", Role::SecondParallel, 0),
    ("Latitude of 2nd standard parallel", Role::SecondParallel, 8824),
    ("pseudo_standard_parallel_1", Role::PseudoParallel, 0),
    ("Latitude of pseudo standard parallel", Role::PseudoParallel, 8818),
    ("azimuth", Role::Azimuth, 0),
    ("Azimuth at projection centre", Role::Azimuth, 8813),
    ("Azimuth of initial line", Role::Azimuth, 0),
    ("Co-latitude of cone axis", Role::Azimuth, 1036),
    ("rectified_grid_angle", Role::GridAngle, 0),
    ("Angle from Rectified to Skew Grid", Role::GridAngle, 8814),
    ("false_easting", Role::Easting, 0),
    ("False easting", Role::Easting, 8806),
    ("Easting at projection centre", Role::Easting, 8816),
    ("Easting at false origin", Role::Easting, 8826),
    ("false_northing", Role::Northing, 0),
    ("False northing", Role::Northing, 8807),
    ("Northing at projection centre", Role::Northing, 8817),
    ("Northing at false origin", Role::Northing, 8827),
    ("height", Role::Height, 0),
    ("Projection plane origin height", Role::Height, 1039),
    ("scale_factor", Role::Scale, 0),
    ("Scale factor at natural origin", Role::Scale, 8805),
    ("Scale factor at projection centre", Role::Scale, 8815),
    ("Scale factor on initial line", Role::Scale, 0),
    ("Scale factor on pseudo standard parallel", Role::Scale, 8819),
    ("Ellipsoid scaling factor", Role::Scale, 1038),
    ("Auxiliary_Sphere_Type", Role::SphereType, 0),
    ("XY_Plane_Rotation", Role::GridAngle, 0),
];

/// How the first version of well-known text names the parameters of a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// `latitude_of_origin` and `central_meridian`.
    Origin,
    /// `latitude_of_center` and `longitude_of_center`.
    Centre,
    /// The OGC has no names for them, so they keep those that they came with.
    AsGiven,
}

#[derive(Debug, PartialEq)]
pub(super) struct Method {
    /// The value of `+proj`, with any flags.
    pub proj: &'static str,
    /// Its number in GeoKeys, or 0.
    pub geotiff: u16,
    pub style: Style,
    /// The first is the one to write.
    pub names: &'static [&'static str],
}

const fn method(proj: &'static str, geotiff: u16, style: Style, names: &'static [&'static str]) -> Method {
    Method { proj, geotiff, style, names }
}

pub(super) const PSEUDO_MERCATOR: &str = "Popular Visualisation Pseudo Mercator";
pub(super) const SOUTH_ORIENTATED: &str = "Transverse_Mercator_South_Orientated";
pub(super) const POLAR: &str = "Polar_Stereographic";
pub(super) const LAMBERT_FALSE_ORIGIN: &str = "Lambert Conic Conformal (1SP variant B)";

#[rustfmt::skip]
pub(super) static METHODS: [Method; 36] = [
    method("tmerc", 1, Style::Origin, &["Transverse_Mercator", "Gauss_Kruger", "Transverse Mercator 3D",
        "Transverse_Mercator_Complex"]),
    method("tmerc", 27, Style::Origin, &[SOUTH_ORIENTATED]),
    method("merc", 7, Style::Origin, &["Mercator_1SP", "Mercator (variant A)", "Mercator"]),
    method("merc", 0, Style::Origin, &["Mercator_2SP", "Mercator (variant B)"]),
    method("merc", 0, Style::AsGiven, &[PSEUDO_MERCATOR, "Mercator_Auxiliary_Sphere"]),
    method("omerc +no_uoff", 3, Style::Centre, &["Hotine_Oblique_Mercator", "Hotine Oblique Mercator (variant A)",
        "Hotine_Oblique_Mercator_Azimuth_Natural_Origin", "Rectified_Skew_Orthomorphic_Natural_Origin"]),
    method("omerc", 9815, Style::Centre, &["Hotine_Oblique_Mercator_Azimuth_Center",
        "Hotine Oblique Mercator (variant B)", "Rectified_Skew_Orthomorphic_Center", "Oblique_Mercator"]),
    method("lcc", 8, Style::Origin, &["Lambert_Conformal_Conic_2SP", "Lambert Conic Conformal (2SP)",
        "Lambert_Conformal_Conic"]),
    method("lcc", 9, Style::Origin, &["Lambert_Conformal_Conic_1SP", "Lambert Conic Conformal (1SP)"]),
    method("lcc", 0, Style::Origin, &["Lambert_Conformal_Conic_2SP_Belgium", "Lambert Conic Conformal (2SP Belgium)"]),
    method("lcc", 0, Style::AsGiven, &["Lambert Conic Conformal (2SP Michigan)"]),
    method("lcc", 0, Style::AsGiven, &[LAMBERT_FALSE_ORIGIN]),
    method("laea", 10, Style::Centre, &["Lambert_Azimuthal_Equal_Area"]),
    method("laea", 0, Style::AsGiven, &["Lambert Azimuthal Equal Area (Spherical)"]),
    method("aea", 11, Style::Centre, &["Albers_Conic_Equal_Area", "Albers Equal Area", "Albers"]),
    method("aeqd", 12, Style::Centre, &["Azimuthal_Equidistant", "Modified Azimuthal Equidistant"]),
    method("eqdc", 13, Style::Centre, &["Equidistant_Conic"]),
    method("stere", 14, Style::Origin, &["Stereographic"]),
    method("stere", 15, Style::Origin, &[POLAR, "Polar Stereographic (variant A)", "Polar Stereographic (variant B)",
        "Stereographic_North_Pole", "Stereographic_South_Pole"]),
    method("sterea", 16, Style::Origin, &["Oblique_Stereographic", "Double_Stereographic"]),
    method("eqc", 17, Style::Origin, &["Equirectangular", "Equidistant_Cylindrical", "Plate_Carree",
        "Equidistant Cylindrical (Spherical)"]),
    method("cass", 18, Style::Origin, &["Cassini_Soldner", "Cassini"]),
    method("cass +hyperbolic", 0, Style::AsGiven, &["Hyperbolic Cassini-Soldner"]),
    method("gnom", 19, Style::Origin, &["Gnomonic"]),
    method("mill", 20, Style::Centre, &["Miller_Cylindrical"]),
    method("poly", 22, Style::Origin, &["Polyconic", "American Polyconic"]),
    method("robin", 23, Style::Centre, &["Robinson"]),
    method("sinu", 24, Style::Centre, &["Sinusoidal"]),
    method("nzmg", 26, Style::Origin, &["New_Zealand_Map_Grid"]),
    method("cea", 28, Style::Origin, &["Cylindrical_Equal_Area", "Lambert Cylindrical Equal Area", "Behrmann"]),
    method("cea", 0, Style::AsGiven, &["Lambert Cylindrical Equal Area (Spherical)"]),
    method("moll", 0, Style::Origin, &["Mollweide"]),
    method("eqearth", 0, Style::AsGiven, &["Equal Earth"]),
    method("krovak", 0, Style::Centre, &["Krovak", "Krovak (North Orientated)"]),
    method("col_urban", 0, Style::AsGiven, &["Colombia Urban", "IGAC_Plano_Cartesiano"]),
    method("ortho", 21, Style::Origin, &["Orthographic"]),
];

impl Method {
    pub fn named(name: &str) -> Option<&'static Self> {
        METHODS.iter().find(|method| method.names.iter().any(|own| same_name(own, name)))
    }
}
