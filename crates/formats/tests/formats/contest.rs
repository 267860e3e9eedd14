use landbridge::{Cell, Values};
use landbridge_formats::contest::{band, settle, spread};
use landbridge_messages::Wording::English;
use ndarray::array;

use crate::{refused, utf16};

#[test]
fn spread_counts_from_the_bottom_left() {
    let input = spread(English, b"5 3\n1 1\n2 5\n5 2", true).unwrap();
    assert_eq!((input.size, input.points), (5, vec![Cell::new(4, 0), Cell::new(0, 1), Cell::new(3, 4)]));
}

#[test]
fn band_is_the_same_however_it_was_saved() {
    let clean = "2\nKP\n.K\n2 1\n3 2\n";
    let expected = band(English, clean.as_bytes(), true).unwrap();
    assert_eq!(expected.sites, [Cell::new(0, 1), Cell::new(0, 0), Cell::new(1, 1)]);
    assert_eq!(expected.heights, Values::from(array![[2, 1], [3, 2]]));
    let pasted = "\u{feff}2\r\n\r\nk p\r\n.\u{a0}k\r\n2\u{a0}1\t\r\n 3  2";
    for bytes in [pasted.into(), utf16(clean), clean.replace('\n', "\r").into()] {
        assert_eq!(band(English, &bytes, true).unwrap(), expected);
    }
}

#[test]
fn numbers_of_every_length_keep_their_value() {
    for digits in 1..=18 {
        for value in [9_876_543_210_987_654_321_u64, 1_000_000_000_000_000_000, 9_999_999_999_999_999_999] {
            let value: i64 = value.to_string()[..digits].parse().unwrap();
            let input = settle(English, format!("1 0 {value}\n-{value}        ").as_bytes(), false).unwrap();
            assert_eq!((input.max_diff, input.values.view().get(0, 0)), (value, Some((-value).into())));
            assert_eq!(matches!(input.values, Values::I32(_)), i32::try_from(-value).is_ok());
        }
    }
}

#[test]
fn faults_give_the_line_and_the_cause() {
    refused(
        settle(English, b"2 1 5\n1 2\n3\n\n", false),
        "line 3: too few numbers: the text ends before value 2 of row 2",
    );
    refused(settle(English, b"1 1 5\r\n1\r\n2", false), "line 3: too many numbers");
    refused(settle(English, b"2 1 5\n1 2O\n3 4 \n\n\n", false), "line 2: expected a whole number for value 2 of row 1");
    refused(settle(English, b"1 6 5\n1", false), "line 1: L (6) is greater than R (5)");
    refused(settle(English, b"1 1 5\n99999999999999999999", false), "does not fit in 64 bits");
    refused(settle(English, b"2000000000 1 5\n1", false), "too few numbers");
    refused(spread(English, b"5 9223372036854775807\n1 1", false), "too few numbers");
    refused(spread(English, b"5 2\n1 1\n6 1\n       ", false), "line 3: x of point 2 of 2 is 6, off the map");
    refused(band(English, b"2\n..\n.K\n1 1 1 1", false), "no P");
    refused(band(English, b"2\nPK\n.P\n1 1 1 1", false), "line 3: the map has a second P");
    refused(band(English, b"2\nP.\n..\n1 1 1 1", false), "no K");
    refused(band(English, b"2000000000\nPK", false), "too few letters");
}

#[test]
fn only_strict_keeps_the_limits() {
    for (text, cause) in [("3 1 2 2", "K is 1"), ("2001 2 1 1 2 2", "N is 2001"), ("3 2 1 1 1 1", "repeated")] {
        assert!(spread(English, text.as_bytes(), false).is_ok());
        refused(spread(English, text.as_bytes(), true), cause);
    }
    refused(settle(English, b"1 0 5 1", true), "L is 0, but the contest allows 1 to 100");
    refused(band(English, b"2 PK.. 1 1 1 0", true), "allows 1 to 1000000");
}
