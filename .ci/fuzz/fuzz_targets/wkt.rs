//! Well-known text in a .prj file.
#![no_main]

use landbridge_fuzz::{grid_in_system, read_raster};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| read_raster(&grid_in_system(bytes)));
