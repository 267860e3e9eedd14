use landbridge::{Cell, Grid, LabelOptions, Patches, Spacing, label};
use landbridge_reference as reference;
use ndarray::Array2;

use crate::cases::{
    assert_close, connectivity, curved_spacing, execution, for_seeds, nested, pick, random_spacing, seam,
};

#[test]
fn edges_cores_and_nearest_patches_equal_the_reference() {
    for_seeds(250, |rng| {
        let dim = (rng.usize(1..24), rng.usize(1..30));
        let (blob, noise, wraps) = (pick(rng, &[1, 4, 13]), pick(rng, &[0.0, 0.02, 0.3]), seam(rng, dim));
        let blobs = Array2::from_shape_simple_fn(dim, || rng.u16(0..4) * 256);
        let cover = Array2::from_shape_fn(dim, |(row, col)| {
            if rng.f64() < noise { rng.u16(0..4) * 256 } else { blobs[(row / blob, col / blob)] }
        });
        let (grid, classes) = (
            Grid::new(cover.view()).with_nodata(0).with_seam(wraps),
            nested(&cover.mapv(|class| (class > 0).then_some(i128::from(class)))),
        );
        let (mut spacing, mut distance) = random_spacing(rng, dim, wraps);
        if rng.u8(..5) == 0 {
            spacing = curved_spacing(dim, wraps);
            let spacing = spacing.clone();
            distance = Box::new(move |a, b| spacing.distance(Cell::new(a.0, a.1), Cell::new(b.0, b.1)));
        }
        let ((connectivity, plain_connectivity), min_cells) = (connectivity(rng), pick(rng, &[1, 1, 3]));
        let labels = label(&grid, &LabelOptions { connectivity, min_cells, ..LabelOptions::default() }).unwrap();
        let members = reference::label(&classes, 0, 0, plain_connectivity.around_if(wraps), min_cells).members;
        let depth = spacing.cell_area(Cell::new(dim.0 / 2, 0)).sqrt() * pick(rng, &[0.0, 0.51, 1.23, 3.07, 100.0]);

        let patches = Patches::new(&grid, &labels, &spacing, execution(rng)).unwrap();
        let (edges, cores, nearest) =
            (patches.edges().unwrap(), patches.core_areas(depth).unwrap(), patches.nearest().unwrap());
        for (place, patch) in members.iter().enumerate() {
            let core = reference::core(&classes, patch, depth, &distance);
            assert_close(cores[place], core.iter().map(|&(row, col)| spacing.cell_area(Cell::new(row, col))).sum());
            match reference::nearest_patch(&classes, &members, place, &distance) {
                Some(expected) => assert_close(nearest[place], expected),
                None => assert!(nearest[place].is_nan()),
            }
            let sides = reference::edge_sides(&classes, patch, wraps);
            assert_eq!(edges[place] > 0.0, !sides.is_empty());
            if matches!(spacing, Spacing::Plane { .. }) {
                let length = |&(cell, side): &((usize, usize), (usize, usize))| {
                    distance((0, 0), if cell.0 == side.0 { (1, 0) } else { (0, 1) })
                };
                assert_close(edges[place], sides.iter().map(length).sum());
            }
        }
    });
}

#[test]
fn a_cell_just_the_depth_from_another_class_is_no_core() {
    let cover = ndarray::array![[1, 2, 2, 2, 2, 2]];
    let (grid, spacing) = (Grid::new(cover.view()), Spacing::rectangle(1.0, 0.1));
    let labels = label(&grid, &LabelOptions::default()).unwrap();
    let patches = Patches::new(&grid, &labels, &spacing, Default::default()).unwrap();
    assert_eq!(patches.core_areas(0.3).unwrap(), [0.0, 0.2]);
}
