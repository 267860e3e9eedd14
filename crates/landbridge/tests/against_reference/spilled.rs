//! Each analysis of a grid in temporary storage gives what it gives in memory, which other tests hold to the reference.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};

use fastrand::Rng;
use landbridge::{
    Cell, Compass, DrainOptions, Error, FloodOptions, Grid, RaisedTotals, Sea, Selection, SieveOptions, SpilledGrid,
    SpilledStarts, Starts, Workspace, count_specks, count_specks_spilled, drain, drain_spilled, flood, flood_spilled,
    label, outlines, outlines_spilled, sieve, sieve_spilled,
};
use ndarray::Array2;

use crate::cases::*;

/// So small that nearly every page is put away and fetched again.
fn workspace(rng: &mut Rng, least_bytes: usize) -> Workspace {
    let bytes = least_bytes * pick(rng, &[1, 4, 100]);
    Workspace {
        bytes,
        new_spill: || Ok(Box::new(Cursor::new(Vec::new()))),
        max_side: pick(rng, &[1, 2, 3, 4, 5, 9, 100]),
    }
}

fn spilled(grid: &Grid, workspace: &Workspace) -> SpilledGrid {
    let mut spilled = SpilledGrid::new((grid.rows(), grid.cols()), grid.value_type(), grid.wraps(), workspace).unwrap();
    spilled.write(Cell::default(), grid).unwrap();
    spilled
}

fn cells(grid: &Grid) -> Array2<Option<landbridge::Number>> {
    Array2::from_shape_fn((grid.rows(), grid.cols()), |(row, col)| grid.get(Cell::new(row, col)))
}

fn any_case(rng: &mut Rng) -> Case {
    let shape = if rng.u8(..4) == 0 { awkward_shape(rng, 300) } else { (rng.usize(3..24), rng.usize(3..24)) };
    let levels = pick(rng, &[1, 2, 3, 5, 100]);
    Case::random(rng, (shape.0.max(1), shape.1.max(1)), levels).with_any_seam(rng)
}

#[test]
fn the_sieve() {
    for_seeds(1500, |rng| {
        let (case, workspace) = (any_case(rng), workspace(rng, 2000));
        let grid = case.grid();
        let spacing = random_spacing(rng, (grid.rows(), grid.cols()), grid.wraps()).0;
        let options = SieveOptions {
            min_cells: rng.usize(0..12),
            min_area: pick(rng, &[0.0, 0.0, 4.5]) * spacing.cell_area(Cell::default()),
            spacing,
            once: rng.u8(..4) == 0,
            connectivity: connectivity(rng).0,
            execution: execution(rng),
        };
        let (expected, mut found) = (sieve(&grid, &options).unwrap(), spilled(&grid, &workspace));
        assert_eq!(sieve_spilled(&mut found, &options, &workspace).unwrap(), expected.changed_cells);
        let (whole, valid) = (found.rows(0..grid.rows()).unwrap(), cells(&grid).mapv(|cell| cell.is_some()));
        let expected = Grid::new(expected.values.view()).with_valid(valid.view()).unwrap().with_seam(grid.wraps());
        assert_eq!(cells(&whole.grid()), cells(&expected));
        let regions = landbridge::LabelOptions { connectivity: options.connectivity, ..Default::default() };
        let counts = [label(&expected, &regions).unwrap().count, count_specks(&expected, &options).unwrap()];
        assert_eq!(count_specks_spilled(&found, &options, &workspace).unwrap(), counts);
    });
}

#[test]
fn the_flood() {
    for_seeds(800, |rng| {
        let (case, workspace) = (any_case(rng), workspace(rng, 2000));
        let (grid, select) = (case.grid(), Selection::new().value(case.any_value(rng)));
        let (falling, drain_voids, connectivity) = (rng.bool(), rng.bool(), connectivity(rng).0);
        let options =
            FloodOptions { falling, drain_voids, connectivity, execution: execution(rng), ..Default::default() };
        let selected = grid.clone().only(&select);
        let sites: Vec<_> = cells(&selected)
            .indexed_iter()
            .filter(|(_, cell)| cell.is_some())
            .map(|((row, col), _)| Cell::new(row, col))
            .collect();
        let (starts, own) = pick(
            rng,
            &[
                (Starts::Rim, SpilledStarts::Rim),
                (Starts::Cells(&selected), SpilledStarts::Selected(&select)),
                (Starts::Cells(&selected), SpilledStarts::Sites(&sites)),
            ],
        );
        let found = flood_spilled(spilled(&grid, &workspace), own, &options, &workspace);
        let Ok(expected) = flood(&grid, starts, &options) else { return assert!(found.is_err()) };
        let (found, spacing) = (found.unwrap(), random_spacing(rng, (grid.rows(), grid.cols()), grid.wraps()).0);
        let levels =
            Array2::from_shape_fn((grid.rows(), grid.cols()), |(row, col)| expected.level(Cell::new(row, col)));
        assert_eq!(cells(&found.levels.rows(0..grid.rows()).unwrap().grid()), levels);
        let depressions = expected.depressions(&grid, &spacing).unwrap();
        assert_eq!((found.unreached, found.count_depressions().unwrap()), (expected.unreached, depressions.count));
        assert_eq!(expected.count_depressions(&grid).unwrap(), depressions.count);
        let mut totals = RaisedTotals::default();
        found.for_each_strip(|heights, strip| strip.add_raised(heights, &spacing, &mut totals)).unwrap();
        assert_eq!(totals.cells, depressions.iter().map(|one| one.cells).sum::<usize>());
        assert_close(totals.area(), depressions.iter().map(|one| one.area).sum());
    });
}

#[test]
fn the_outlines() {
    for_seeds(500, |rng| {
        let (count, shape) = (pick(rng, &[1, 2, 3, 9]), (rng.usize(1..20), rng.usize(1..20)));
        let (labels, workspace) = (Array2::from_shape_fn(shape, |_| rng.u32(0..=count)), workspace(rng, 150_000));
        let (execution, grid) = (execution(rng), Grid::new(labels.view()).with_seam(rng.bool()));
        let expected = outlines(labels.view(), count as usize, &execution).unwrap();
        let mut found = outlines_spilled(&spilled(&grid, &workspace), &execution, &workspace).unwrap();
        for number in 1..=count {
            assert_eq!(found.polygons(number).unwrap(), expected.polygons(number).unwrap());
        }
    });
}

/// Terraces in a bowl, so that flats and lakes are large and touch.
fn terraces(rng: &mut Rng) -> Array2<f64> {
    let (shape, levels, voids) =
        ((rng.usize(1..30), rng.usize(1..30)), pick(rng, &[2, 3, 6, 1000]), pick(rng, &[0.0, 0.02, 0.3]));
    let (plateau, wall) = (pick(rng, &[0.0, 0.6, 0.95]), pick(rng, &[0, 0, 1]));
    Array2::from_shape_fn(shape, |(row, col)| {
        let is_on_the_border = row == 0 || col == 0 || row + 1 == shape.0 || col + 1 == shape.1;
        let height = if rng.f64() < plateau { levels / 2 } else { rng.i32(0..levels) }
            + i32::from(is_on_the_border) * wall * levels;
        if rng.f64() < voids { f64::NAN } else { height.into() }
    })
}

#[test]
fn the_drainage() {
    for_seeds(800, |rng| {
        let (case, terraces, workspace) = (any_case(rng), terraces(rng), workspace(rng, 200_000));
        let grid =
            if rng.bool() { case.grid() } else { Grid::new(terraces.view()).with_seam(seam(rng, terraces.dim())) };
        let dim = (grid.rows(), grid.cols());
        let spacing =
            if rng.u8(..5) == 0 { curved_spacing(dim, grid.wraps()) } else { random_spacing(rng, dim, grid.wraps()).0 };
        let [least_sea, least_area] =
            [(); 2].map(|()| (rng.f64() * 9.0).powi(2) / 9.0 * spacing.cell_area(Cell::default()));
        let sea = grid.get(Cell::default()).filter(|_| rng.bool()).map(|height| Sea { height, least_area: least_sea });
        let options = DrainOptions { spacing, keep_depth: None, sea, execution: execution(rng) };
        let found = drain_spilled(spilled(&grid, &workspace), &options, least_area, &workspace);
        let Ok(expected) = drain(&grid, &options) else { return assert!(found.is_err()) };
        let (mut found, areas) = (found.unwrap(), expected.areas().unwrap());
        assert_eq!(found.codes(0..dim.0, Compass::default()).unwrap(), expected.codes(Compass::default()).unwrap());
        assert_eq!(found.sea_cells, expected.sea_cells);
        let or_none = |area: &f64| if area.is_nan() { -1.0 } else { *area };
        found
            .areas(0..dim.0)
            .unwrap()
            .iter()
            .zip(&areas)
            .for_each(|(one, other)| assert_close(or_none(one), or_none(other)));

        let streams = expected.streams(&grid, &areas, least_area).unwrap();
        let greatest_order = streams.iter().map(|stream| stream.order).max().unwrap_or(0);
        assert_eq!(found.count_streams().unwrap(), (streams.len(), greatest_order));
        let anywhere =
            (0..6).map(|_| Cell::new(rng.usize(..dim.0), rng.usize(..dim.1))).filter(|&cell| expected.holds(cell));
        let outlets: Vec<_> = found.large_ends.iter().map(|&(end, _)| end).chain(anywhere).collect();
        let catchments = expected.catchments(&outlets).unwrap();
        for (one, other) in found.catchments(&outlets).unwrap().into_iter().zip(catchments.all) {
            assert_eq!(
                (one.cells, one.downstream, one.is_cut_short),
                (other.cells, other.downstream, other.is_cut_short)
            );
            assert_close(one.area, other.area);
        }
        assert_eq!(found.labels(0..dim.0).unwrap(), catchments.labels);
    });
}

thread_local!(static WRITES_LEFT: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });

struct FillingDisk(Cursor<Vec<u8>>);

impl Read for FillingDisk {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes)
    }
}

impl Seek for FillingDisk {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}

impl Write for FillingDisk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        WRITES_LEFT.set(WRITES_LEFT.get().checked_sub(1).ok_or(io::ErrorKind::StorageFull)?);
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_disk_that_fills_at_any_moment_is_an_error() {
    for_seeds(300, |rng| {
        let heights = Array2::from_shape_fn((40, 40), |_| rng.u32(..4));
        let grid = Grid::new(heights.view());
        let workspace =
            Workspace { bytes: 30_000, new_spill: || Ok(Box::new(FillingDisk(Cursor::default()))), max_side: 4 };
        let job = rng.u8(..3);
        let run = |writes: usize| -> Result<(), Error> {
            WRITES_LEFT.set(usize::MAX);
            let mut cells = spilled(&grid, &workspace);
            WRITES_LEFT.set(writes);
            match job {
                0 => sieve_spilled(&mut cells, &SieveOptions { min_cells: 5, ..Default::default() }, &workspace)
                    .map(drop),
                1 => outlines_spilled(&cells, &Default::default(), &workspace)?.polygons(9).map(drop),
                _ => drain_spilled(cells, &DrainOptions::default(), 5.0, &workspace)?
                    .catchments(&[Cell::new(5, 5)])
                    .map(drop),
            }
        };
        if run(usize::MAX).is_ok() {
            let needed = usize::MAX - WRITES_LEFT.get();
            assert!(matches!(run(rng.usize(..needed)), Err(Error::Spill { .. })));
        }
    });
}
