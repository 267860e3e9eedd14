//! Lists of values and ranges.
#![no_main]

use landbridge::{Grid, View};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(selection) = landbridge_map::values::parse(text) {
        let cells = ndarray::array![[i64::MIN, 0, i64::MAX]];
        let grid = Grid::new(View::from(cells.view())).without(&selection);
        let visited = grid.for_each_row(|_, row| -> landbridge::Result<()> {
            assert_eq!(row.len(), 3);
            Ok(())
        });
        visited.unwrap();
    }
});
