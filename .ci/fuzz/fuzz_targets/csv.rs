//! CSV as a matrix, as sites and as costs.
#![no_main]

use landbridge_fuzz::{read_raster, read_sites, save};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = save("a.csv", bytes);
    read_raster(&path);
    read_sites(&path);
    if let Ok(costs) = landbridge_formats::costs::read(&path, landbridge_formats::costs::Ends::Apart) {
        assert!(costs.is_sorted_by(|a, b| a.0 < b.0));
    }
});
