//! Contest text. What is accepted as strict must be read in the same way otherwise.
#![no_main]

use std::fmt::Debug;

use landbridge_formats::{Result, contest};

fn check<T: Debug + PartialEq>(parse: fn(&[u8], bool) -> Result<T>, bytes: &[u8]) {
    let loose = parse(bytes, false);
    if let Ok(strict) = parse(bytes, true) {
        assert_eq!(loose, Ok(strict));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(contest::settle, bytes);
    check(contest::spread, bytes);
    check(contest::band, bytes);
});
