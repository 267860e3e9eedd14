//! A drainage as a summary, grids, tables and features.

use landbridge::{NO_CODE, Number, try_copy};
use landbridge_map::{
    AnalysisResult, Features, GridCells, Json, Map, Output, OutputGrid, Outputs, PlainParts, Product, Result, Table,
    copied,
};
use landbridge_render::Scene;
use ndarray::Array2;

use super::result::DrainResult;
use super::run::compass;

impl Outputs for DrainResult {
    const OUTPUTS: &[Output<Self>] = &[
        Output {
            option: "directions",
            attribute: "directions",
            what: "the way that each cell drains, in Esri's codes",
            details: "1 is east, 2 south-east, and so on to 128 for north-east. A sink or an outlet has 0, and the sea and \
                the nodata that water does not pass have 255.",
            product: Product::Grid(Self::directions),
        },
        Output {
            option: "accumulation",
            attribute: "accumulation",
            what: "the area that drains through each cell, its own included, or the sum of `weight`",
            details: "A cell that water does not pass is nodata.",
            product: Product::Grid(|result| {
                Ok(OutputGrid::of_measures(result.weighted.as_ref().unwrap_or(&result.areas)))
            }),
        },
        Output {
            option: "out",
            attribute: "catchment",
            what: "each cell's catchment",
            details: "A cell that is in none has 0.",
            product: Product::Grid(Self::catchment_grid),
        },
        Output {
            option: "table",
            attribute: "table",
            what: "each catchment's size and outlet",
            details: "They come in the order of the sites, or else the largest first. Columns: `catchment`, `name`; its own \
                `cells` and `area`; the `total_area` with those above it; its outlet's `x`, `y`; the catchment `downstream`, or \
                nothing; `cut_short`, which is 1 if land beyond the map may drain to it.",
            product: Product::Table(Self::table),
        },
        Output {
            option: "polygons",
            attribute: "polygons",
            what: "the outlines of the catchments, with the table's columns",
            details: "",
            product: Product::Polygons(Self::table, Self::polygons),
        },
        Output {
            option: "streams",
            attribute: "streams",
            what: "the streams, each from a head or a junction down to the next",
            details: "Columns: `stream`; the one `downstream`, or nothing; Strahler's `order`; `length`; the `drop` of the \
                water's level; the `area` that drains through it.",
            product: Product::TableOrFeatures(Self::stream_table, Self::stream_lines),
        },
    ];
}

impl DrainResult {
    fn directions(&self) -> Result<OutputGrid<'_>> {
        Ok(OutputGrid::Ids(GridCells::Owned(self.drainage.codes(compass(&self.map))?.into()), NO_CODE.into()))
    }

    fn numbers(&self) -> Result<Array2<u32>> {
        Ok(copied(self.catchments()?.labels.view())?.mapv_into(|label| self.number(label)))
    }

    fn catchment_grid(&self) -> Result<OutputGrid<'_>> {
        Ok(OutputGrid::Numbers(match &self.sites {
            Some(sites) if sites.has_gaps() => GridCells::Owned(self.numbers()?.into()),
            _ => GridCells::Borrowed(self.catchments()?.labels.view().into()),
        }))
    }

    fn table(&self) -> Result<Table<'_>> {
        Ok(self.zonal.add_to(self.overview()?.columns(), |&(place, _)| place).finish())
    }

    fn polygons(&self) -> Result<Features<'_>> {
        Features::polygons(
            || self.table(),
            self.catchments()?.labels.view(),
            self.outlets.len(),
            self.drainage.execution,
        )
    }

    fn stream_table(&self) -> Result<Table<'_>> {
        let steps_in_one = self.map.units().step().recip();
        Ok(Table::of((1_usize..).zip(self.streams()?))
            .whole("stream", |&(number, _)| number)
            .whole("downstream", |(_, stream)| stream.downstream.map(|place| place + 1))
            .whole("order", |(_, stream)| stream.order)
            .real("length", |(_, stream)| stream.length)
            .real("drop", move |(_, stream)| stream.drop / steps_in_one)
            .real("area", |(_, stream)| stream.area)
            .finish())
    }

    fn stream_lines(&self) -> Result<Features<'_>> {
        let streams = self.streams()?;
        Ok(Features::lines(self.stream_table()?, |index| try_copy(&streams[index].cells)))
    }
}

impl AnalysisResult for DrainResult {
    fn map(&self) -> &Map {
        &self.map
    }

    fn answer(&self) -> Result<Option<Number>> {
        Ok(Some((self.outlets.len() as u64).into()))
    }

    fn json(&self) -> Result<Json> {
        Ok(self.overview()?.json(self.count_streams()?))
    }

    fn summary(&self) -> Result<String> {
        let add = |(land, greatest), area: f64| (land + area, area.max(greatest));
        Ok(self.overview()?.in_words(|| self.drainage.ends().map(|end| self.area_at(end)).fold((0.0, 0.0), add)))
    }

    fn afterword(&self) -> Option<String> {
        self.streams.is_known().then(|| Some(self.overview().ok()?.streams_in_words(self.count_streams().ok()?)))?
    }

    fn scene(&self) -> Result<Scene<'_>> {
        let mut scene = self.map.scene();
        self.sites.iter().for_each(|sites| sites.add_to_scene(&mut scene));
        Ok(scene)
    }
}

impl PlainParts for DrainResult {}
