//! Sites in GeoJSON.
#![no_main]

use landbridge_fuzz::{read_sites, save};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| read_sites(&save("a.geojson", bytes)));
