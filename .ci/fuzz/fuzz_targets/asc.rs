//! Esri ASCII grids.
#![no_main]

use landbridge_fuzz::{read_raster, save};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| read_raster(&save("a.asc", bytes)));
