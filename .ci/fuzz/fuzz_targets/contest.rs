//! Contest text. What is accepted as strict must be read in the same way otherwise.
#![no_main]

use std::fmt::Debug;

use landbridge_formats::{Result, contest};
use landbridge_messages::Wording::English;

fn check<T: Debug + PartialEq>(parse: fn(&[u8], bool) -> Result<T>, bytes: &[u8]) {
    let loose = parse(bytes, false);
    if let Ok(strict) = parse(bytes, true) {
        assert_eq!(loose, Ok(strict));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(|bytes, strict| contest::settle(English, bytes, strict), bytes);
    check(|bytes, strict| contest::spread(English, bytes, strict), bytes);
    check(|bytes, strict| contest::band(English, bytes, strict), bytes);
});
