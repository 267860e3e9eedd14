//! A system that was damaged at random is read or refused, and nothing that is done with it panics.

use landbridge_geo::{GeoKeys, Georeference, Reprojection, System};

/// One for each kind of formula, unit and axes.
const CODES: [u16; 16] =
    [4326, 4807, 26714, 2263, 27572, 2065, 2053, 2056, 3167, 3031, 3857, 9311, 27200, 6247, 8857, 3139];
const TEXTS: [&str; 3] = [
    "Projection ALBERS\nDatum NAD83\nUnits METERS\nParameters\n29 30 0\n45 30 0\n-96 0 0\n23 0 0\n0\n0\n",
    "Projection STATEPLANE\nFipszone 3104\nDatum NAD83\nUnits FEET\nParameters\n",
    r#"BOUNDCRS[SOURCECRS[GEOGCRS["a ""b""",DATUM["c",ELLIPSOID["d",6378388,297]],CS[ellipsoidal,2]]],
    TARGETCRS[GEOGCRS["WGS 84",DATUM["WGS 84",ELLIPSOID["e",6378137,298.257223563]]]],
    ABRIDGEDTRANSFORMATION["f",METHOD["Geocentric"],PARAMETER["x",1],PARAMETER["y",2],PARAMETER["z",3]]]"#,
];
const SCRAPS: [&str; 10] = ["", "\"", "\"\"", "[", "]", ",", "é", "\n", " ", "A[A[A[A[A[A[A[A[A[A[A[A[A[A[A[A[A["];
const NUMBERS: [f64; 11] = [0.0, 1.0, -1.0, 90.0, -90.0, 180.0, 1e-300, 1e300, -1e300, f64::INFINITY, f64::NAN];

/// Knuth's linear congruential generator.
struct Chance(u64);

impl Chance {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

fn damaged_text(text: &str, chance: &mut Chance) -> String {
    let mut pieces: Vec<String> = text.split_inclusive([',', '[', ']', '\n', ' ']).map(str::to_owned).collect();
    for _ in 0..=chance.below(3) {
        let place = chance.below(pieces.len());
        let number_like = |letter: char| letter.is_ascii_digit() || ".-".contains(letter);
        let next_number = (place..pieces.len()).find(|&index| pieces[index].starts_with(number_like));
        match (chance.below(6), next_number) {
            (0, _) => pieces[place] = chance.pick(&SCRAPS).to_owned(),
            (1, _) => pieces[place].insert_str(0, chance.pick(&SCRAPS)),
            (2, _) | (_, None) => pieces.truncate(place + 1),
            (_, Some(index)) => {
                pieces[index] = format!("{}{}", chance.pick(&NUMBERS), pieces[index].trim_start_matches(number_like));
            }
        }
    }
    pieces.concat()
}

/// Keys that spell out a datum and a projection with this method.
fn user_defined(method: u16) -> GeoKeys {
    let mut entries = vec![[1024, 0, 1, 1], [2049, GeoKeys::TEXT_TAG, 11, 0], [3075, 0, 1, method], [3076, 0, 1, 9001]];
    entries.push([2062, GeoKeys::DOUBLES_TAG, 3, 2]);
    let keys = [2057, 2059, 3078, 3079, 3080, 3081, 3082, 3092];
    entries.extend(keys.into_iter().zip(0..).map(|(key, offset)| [key, GeoKeys::DOUBLES_TAG, 1, offset]));
    entries.insert(0, [1, 1, 0, 13]);
    let doubles = vec![6_378_388.0, 297.0, 30.0, 50.0, 10.0, 40.0, 500.0, 1.0];
    GeoKeys { directory: entries.concat(), doubles, text: "Datum = é|".to_owned() }
}

fn damaged_keys(mut keys: GeoKeys, chance: &mut Chance) -> GeoKeys {
    for _ in 0..=chance.below(3) {
        let place = chance.below(keys.directory.len());
        match chance.below(6) {
            0 => keys.directory.truncate(place + 1),
            1 => keys.directory[place] = chance.pick(&[0, 1, 9, 32767, 34735, 34736, 34737, u16::MAX]),
            2 => keys.directory[place] = chance.pick(&keys.directory),
            3 => keys.text = damaged_text(&format!("{} ", keys.text), chance),
            _ if keys.doubles.is_empty() => keys.directory[place] ^= 1,
            _ => {
                let index = chance.below(keys.doubles.len());
                keys.doubles[index] = chance.pick(&NUMBERS);
            }
        }
    }
    keys
}

/// Does with a system all that a run does, and tells whether it converts.
fn exercise(system: System) -> bool {
    let _ = (system.name(), system.to_prj(), system.to_keys());
    let Ok(map) = Georeference::new(1, 1, [10.0, 1.0, 0.0, 40.0, 0.0, -1.0], Some(system)) else { return false };
    let _ = (map.spacing(), map.wraps(), Reprojection::new(&System::from_epsg(4326), &[], &map));
    let Ok(conversion) = map.wgs84() else { return false };
    let _ = conversion.map_point([10.0, 40.0]);
    if let Some([lon, lat]) = conversion.lon_lat([10.0, 40.0]) {
        assert!(lon.abs() <= 180.0 && lat.abs() <= 90.0, "{lon}, {lat} in {:?}", map.system());
    }
    true
}

/// Damage that is always fatal, or never, would try little of the code.
fn assert_some_convert(outcomes: impl Iterator<Item = bool>) {
    let outcomes: Vec<bool> = outcomes.collect();
    let share = outcomes.iter().filter(|&&converts| converts).count() as f64 / outcomes.len() as f64;
    assert!((0.1..0.9).contains(&share), "{share}");
}

#[test]
fn damaged_text_does_not_panic() {
    let mut chance = Chance(1);
    let mut texts = CODES.map(|code| System::from_epsg(code).to_wkt().unwrap()).to_vec();
    texts.extend(TEXTS.map(str::to_owned));
    let damaged = texts.iter().cycle().take(1000).map(|text| damaged_text(text, &mut chance));
    assert_some_convert(damaged.map(|text| System::from_wkt(&text).is_some_and(exercise)));
}

#[test]
fn damaged_keys_do_not_panic() {
    let mut chance = Chance(2);
    let mut sound: Vec<GeoKeys> = (1..=28).map(user_defined).collect();
    sound.extend(CODES.map(|code| System::from_epsg(code).to_keys()));
    sound.extend(TEXTS.map(|text| System::parse(text).unwrap().to_keys()));
    let damaged = sound.iter().cycle().take(1000).map(|keys| damaged_keys(keys.clone(), &mut chance));
    assert_some_convert(damaged.map(|keys| exercise(System::from_keys(keys))));
}
