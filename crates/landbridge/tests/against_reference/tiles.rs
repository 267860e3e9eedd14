//! A flood in tiles equals that of the whole grid, which `flood.rs` holds to the reference.

use landbridge::{FloodOptions, Grid, Starts, Values, flood, flood_tile, join_tiles, survey_tile};
use ndarray::{Array2, s};

use crate::cases::*;

#[test]
fn any_tiles_give_the_levels_of_the_whole() {
    for_seeds(1500, |rng| {
        let shape = awkward_shape(rng, 400);
        let case = Case::random(rng, shape, 8).with_any_seam(rng);
        let mut options = FloodOptions {
            falling: rng.bool(),
            drain_voids: rng.u8(..3) == 0,
            connectivity: connectivity(rng).0,
            execution: execution(rng),
            ..Default::default()
        };
        options.execution.min_cells_per_thread = 50;
        let (is_rim, share) = (rng.bool(), pick(rng, &[0.01, 0.1]));
        let marks = Array2::from_shape_simple_fn(shape, || rng.f64() < share);
        let all_marks = Grid::new(marks.view()).with_nodata(0);
        let expected = flood(&case.grid(), if is_rim { Starts::Rim } else { Starts::Cells(&all_marks) }, &options);

        let (all_rows, all_cols) = (pieces(rng, shape.0), pieces(rng, shape.1));
        let places: Vec<_> =
            all_rows.iter().flat_map(|rows| all_cols.iter().map(|cols| (rows.clone(), cols.clone()))).collect();
        let tiles: Vec<Case> =
            places.iter().map(|(rows, cols)| Case { wraps: false, ..case.part(rows.clone(), cols.clone()) }).collect();
        let parts: Vec<_> = places.into_iter().map(|(rows, cols)| s![rows, cols]).collect();
        let tile_marks: Vec<Grid> = parts.iter().map(|part| Grid::new(marks.slice(part)).with_nodata(0)).collect();
        let starts = |tile: usize| if is_rim { Starts::Rim } else { Starts::Cells(&tile_marks[tile]) };

        let survey = |tile: usize| survey_tile(&tiles[tile].grid(), starts(tile), &options).unwrap();
        let surveys: Vec<Vec<u64>> = (0..tiles.len()).map(survey).collect();
        let joined = join_tiles(
            &surveys.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            all_cols.len(),
            options.connectivity,
            case.wraps,
        );
        let Ok(expected) = expected else { return assert_eq!(joined.unwrap_err(), expected.unwrap_err()) };
        // NaN equals nothing, so the levels are compared as text.
        let text =
            |levels: &Values| numbers(levels).mapv(|level| if level == 0 { "0".into() } else { level.to_string() });
        let (levels, reached) = (text(&expected.levels), expected.reached().unwrap());
        for (tile, border) in joined.unwrap().iter().enumerate() {
            let found = flood_tile(&tiles[tile].grid(), starts(tile), border, &options).unwrap();
            assert_eq!(found.reached().unwrap(), reached.slice(parts[tile]), "{case:?} {options:?}");
            assert_eq!(text(&found.levels), levels.slice(parts[tile]), "{case:?} {options:?}");
        }
    });
}
