//! A route as a summary, tables, features and grids.

use landbridge::{Cell, Leg, Metric, Number, try_collect, try_filled};
use landbridge_map::{
    AnalysisResult, Error, Features, GridCells, Json, Map, Output, OutputGrid, Outputs, Plain, PlainParts, Product,
    Result, Table, copied, no_such_part,
};
use landbridge_render::Scene;
use ndarray::{Array2, s};

use super::options::{NO_LEGS, NO_REACH};
use super::result::{Found, Ring, RouteResult, ring_cells};
use crate::shared::cost_out;

impl Outputs for RouteResult {
    const OUTPUTS: &[Output<Self>] = &[
        Output {
            option: "route",
            attribute: "route",
            what: "each leg along its way",
            details: "Columns: `leg`, the sources `from` and `to`, `length`, `ground_length`; `ascent` and `descent`, \
                which are empty without heights; `from_name`, `to_name`. A leg that has no way has no row.",
            product: Product::TableOrFeatures(Self::legs_table, Self::legs),
        },
        Output {
            option: "matrix",
            attribute: "matrix",
            what: "the length from each source to each other",
            details: "Columns: `from`, `to`, `length` (empty if there is no way), `from_name`, `to_name`.",
            product: Product::Table(Self::matrix_table),
        },
        Output {
            option: "distance",
            attribute: "distance",
            what: "each cell's length from its nearest source or, with `towards`, to it",
            details: "A cell that is not reached, or lies beyond the last `reach`, is nodata.",
            product: Product::Grid(Self::distance),
        },
        Output {
            option: "out",
            attribute: "owner",
            what: "that nearest source",
            details: "A cell with none has 0. If 0 is a source's ID it has -1, or the next number below that is no ID.",
            product: Product::Grid(Self::owner),
        },
        Output {
            option: "table",
            attribute: "table",
            what: "the ring that each `reach` adds",
            details: "Columns: `length`; the ring's own `cells` and `area`; the `total_cells` and `total_area` within it.",
            product: Product::Table(Self::table),
        },
        Output {
            option: "polygons",
            attribute: "polygons",
            what: "the outlines of those rings, which on foot are isochrones, with the table's columns",
            details: "A ring that adds nothing has an empty feature.",
            product: Product::Polygons(Self::table, Self::polygons),
        },
        cost_out(|result| result.whole_ground()?.fitted.cell_costs(Metric::Cost)),
    ];
}

fn known(length: f64) -> Option<f64> {
    Some(length).filter(|length| length.is_finite())
}

/// A grid of a part of the map, with `elsewhere` in all the rest.
fn on_the_whole<T: Copy>(cells: &Array2<T>, part: &Map, elsewhere: T) -> Result<Array2<T>> {
    let (dim, Cell { row, col }) = (part.whole().georeference().dim(), part.origin());
    let mut whole = Array2::from_shape_vec(dim, try_filled(elsewhere, dim.0 * dim.1)?).expect("one for each cell");
    whole.slice_mut(s![row..row + cells.nrows(), col..col + cells.ncols()]).assign(cells);
    Ok(whole)
}

impl RouteResult {
    fn legs_table(&self) -> Result<Table<'_>> {
        let Found::Legs(_) = self.found else { return Err(Error::invalid(NO_LEGS)) };
        let naming = &self.ground.naming;
        Ok(Table::of(self.ways().map(|(number, ends, leg)| (number, ends, leg, self.ground.climbs(leg))))
            .whole("leg", |&(number, ..)| number)
            .whole("from", |&(_, [from, _], ..)| naming.number(from))
            .whole("to", |&(_, [_, to], ..)| naming.number(to))
            .real("length", |(.., leg, _)| leg.length())
            .real("ground_length", |(.., leg, _)| leg.ground_length())
            .real("ascent", |(.., climbs)| climbs.map(|[ascent, _]| ascent))
            .real("descent", |(.., climbs)| climbs.map(|[_, descent]| descent))
            .text("from_name", |&(_, [from, _], ..)| naming.name(from))
            .text("to_name", |&(_, [_, to], ..)| naming.name(to))
            .finish())
    }

    fn legs(&self) -> Result<Features<'_>> {
        let ways = try_collect(self.ways().map(|(.., leg)| leg))?;
        // A line needs two points.
        let with_both_ends = |leg: &Leg| try_collect(self.path(leg).cycle().take(leg.cells.len().max(2)));
        Ok(Features::lines(self.legs_table()?, move |index| with_both_ends(ways[index])))
    }

    fn path(&self, leg: &Leg) -> impl Iterator<Item = Cell> + Clone {
        leg.cells.iter().map(|&cell| self.ground.map().in_the_whole(cell))
    }

    fn matrix_table(&self) -> Result<Table<'_>> {
        let naming = &self.ground.naming;
        let pairs = self.matrix()?.indexed_iter().filter(|((from, to), _)| from != to);
        Ok(Table::of(pairs.map(|((from, to), &length)| (from as u32 + 1, to as u32 + 1, length)))
            .whole("from", |&(from, ..)| naming.number(from))
            .whole("to", |&(_, to, _)| naming.number(to))
            .real("length", |&(.., length)| known(length))
            .text("from_name", |&(from, ..)| naming.name(from))
            .text("to_name", |&(_, to, _)| naming.name(to))
            .finish())
    }

    fn distance(&self) -> Result<OutputGrid<'_>> {
        let (nearest, ground) = self.nearest()?;
        if !ground.map().is_a_part() {
            return Ok(OutputGrid::of_measures(&nearest.distance));
        }
        Ok(OutputGrid::Measures(GridCells::Owned(on_the_whole(&nearest.distance, ground.map(), f64::NAN)?.into())))
    }

    fn owners(&self) -> Result<&Array2<u32>> {
        match self.nearest()? {
            (nearest, ground) if ground.map().is_a_part() => {
                self.later.owners.get_or_find(|| on_the_whole(&nearest.owner, ground.map(), 0))
            }
            (nearest, _) => Ok(&nearest.owner),
        }
    }

    fn owner(&self) -> Result<OutputGrid<'_>> {
        self.ground.naming.grid(self.owners()?)
    }

    fn table(&self) -> Result<Table<'_>> {
        let Found::Rings(_, rings, zonal) = &self.found else { return Err(Error::invalid(NO_REACH)) };
        let table = Table::of(rings.iter().enumerate())
            .real("length", |(_, ring)| known(ring.length))
            .whole("cells", |(_, ring)| ring.cells)
            .real("area", |(_, ring)| ring.area)
            .whole("total_cells", |(_, ring)| ring.total_cells)
            .real("total_area", |(_, ring)| ring.total_area);
        Ok(zonal.add_to(table, |&(place, _)| place).finish())
    }

    fn polygons(&self) -> Result<Features<'_>> {
        let Found::Rings(nearest, rings, _) = &self.found else { return Err(Error::invalid(NO_REACH)) };
        let cells = ring_cells(nearest, &try_collect(rings.iter().map(|ring| ring.length))?)?;
        let execution = landbridge::Execution::with_threads(self.plan.threads);
        Ok(Features::polygons(|| self.table(), cells.view(), rings.len(), execution)?
            .moved_by(self.ground.map().origin()))
    }
}

impl AnalysisResult for RouteResult {
    fn map(&self) -> &Map {
        self.ground.map().whole()
    }

    fn answer(&self) -> Result<Option<Number>> {
        let answer = match &self.found {
            Found::Legs(_) => self.total(|leg| Some(leg.length())),
            Found::Rings(_, rings, _) => rings.last().map(|ring| ring.total_area),
            Found::Lengths(_, greatest) => Some(*greatest),
        };
        Ok(answer.map(Number::from))
    }

    fn json(&self) -> Result<Json> {
        let json = Json::default().with("sources", self.ground.routes.sources);
        let total = |of: &dyn Fn(&Leg) -> Option<f64>| self.total(of).map(Number::from);
        let within = |ring: &Ring| {
            let length = Json::default().number("length", Number::from(ring.length));
            length.with("cells", ring.total_cells).number("area", Number::from(ring.total_area))
        };
        Ok(match &self.found {
            Found::Legs(legs) => json
                .with("legs", legs.len())
                .number("length", self.answer()?)
                .number("ground_length", total(&|leg| Some(leg.ground_length())))
                .number("ascent", total(&|leg| Some(self.ground.climbs(leg)?[0])))
                .number("descent", total(&|leg| Some(self.ground.climbs(leg)?[1]))),
            Found::Rings(_, rings, _) => json.list("reach", rings.iter().map(within)),
            Found::Lengths(..) => json.number("length", self.answer()?),
        })
    }

    fn summary(&self) -> Result<String> {
        Ok(self.overview()? + &self.ground.naming.remarks())
    }

    fn scene(&self) -> Result<Scene<'_>> {
        self.shown_scene()
    }
}

impl PlainParts for RouteResult {
    fn part(&self, name: &str, argument: f64) -> Result<Plain> {
        let legs = if let Found::Legs(legs) = &self.found { &legs[..] } else { &[] };
        let rings = if let Found::Rings(_, rings, _) = &self.found { &rings[..] } else { &[] };
        match name {
            "sources" => Ok(Plain::count(self.ground.routes.sources)),
            "numbers" => {
                self.ground.naming.numbers(self.ground.routes.sources)?.map_or(Ok(Plain::Nothing), Plain::list)
            }
            "lengths" => Plain::list(legs.iter().map(|(_, leg)| leg.as_ref().map_or(f64::INFINITY, Leg::length))),
            "areas" => Plain::list(rings.iter().map(|ring| ring.total_area)),
            "path" if (argument as usize) < legs.len() => {
                Plain::cells(legs[argument as usize].1.iter().flat_map(|leg| self.path(leg)))
            }
            "matrix" => Ok(Plain::grid(copied(self.matrix()?.view())?)),
            "owner" => Ok(Plain::grid(copied(self.owners()?.view())?)),
            "distance" => {
                let (nearest, ground) = self.nearest()?;
                Ok(Plain::grid(on_the_whole(&nearest.distance, ground.map(), f64::NAN)?))
            }
            _ => Err(no_such_part(name)),
        }
    }
}
