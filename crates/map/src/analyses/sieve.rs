//! A map of classes without its specks.

use landbridge::{Connectivity, Number, SieveOptions};
use landbridge_geo::Result;
use landbridge_render::{Scene, SieveScene, Subject, counted};

use super::label;
use crate::context::{Context, Stage};
use crate::least_size::LeastSize;
use crate::map::Map;
use crate::memory::Need;
use crate::results::{Cells, Features, Findings, Json, Layer, Output, Product, Table, value_column};

/// Which regions are specks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// A smaller region takes the class of its largest neighbour.
    pub least_size: LeastSize,
    /// Which cells are neighbours; by default 4.
    pub connectivity: Option<Connectivity>,
}

impl Request {
    /// A sieve with 4 neighbours.
    pub fn new(least_size: LeastSize) -> Self {
        Self { least_size, connectivity: None }
    }
}

/// The headline figures.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of cells that took another class.
    pub changed_cells: usize,
    /// The number of regions that are left.
    pub regions: usize,
}

/// A sieved map, and its regions.
#[derive(Debug)]
pub struct Found {
    before: Map,
    changed_cells: usize,
    regions: label::Found,
}

/// Gives each region that is too small the class of its largest neighbour.
///
/// # Errors
/// If an area is given that cannot be measured on this map.
pub fn run(map: &Map, request: &Request, context: Context) -> Result<Found> {
    map.expect_room_for(Need::SIEVE)?;
    context.stage(Stage::Analysing);
    let mut options = SieveOptions::default();
    options.min_cells = request.least_size.cells;
    (options.min_area, options.spacing) = request.least_size.area_on(map)?;
    options.connectivity = request.connectivity.unwrap_or(options.connectivity);
    options.execution = context.execution();
    let sieved = map.blame(landbridge::sieve(&map.grid(), &options))?;

    let of_equal_values = label::Request { connectivity: Some(options.connectivity), ..label::Request::default() };
    let regions = label::run(&map.with_values(sieved.values)?, &of_equal_values, context)?;
    Ok(Found { before: map.clone(), changed_cells: sieved.changed_cells, regions })
}

impl Found {
    /// The headline figures.
    pub fn summary(&self) -> Summary {
        Summary { changed_cells: self.changed_cells, regions: self.regions.summary().regions }
    }

    /// The sieved cells, in the map's own type.
    pub fn values(&self) -> Layer<'_> {
        Layer::MapClasses(Cells::Borrowed(self.map().values()))
    }

    /// `label`'s table of the regions that are left, with the class of each.
    ///
    /// # Errors
    /// If areas cannot be measured on this map.
    pub fn table(&self) -> Result<Table<'_>> {
        let map = self.map();
        let columns = self.regions.columns()?;
        let columns = columns.column("class", value_column(map), |(_, region)| map.units().real(region.min));
        Ok(columns.finish())
    }

    /// The outlines of the regions that are left.
    ///
    /// # Errors
    /// If areas cannot be measured on this map.
    pub fn polygons(&self) -> Result<Features<'_>> {
        self.regions.outlines(self.table()?)
    }
}

impl Findings for Found {
    const OUTPUTS: &'static [Output<Self>] = &[
        Output { option: "out", product: Product::Grid(|found| Ok(found.values())) },
        Output { option: "table", product: Product::Table(Self::table) },
        Output { option: "polygons", product: Product::Polygons(Self::table, Self::polygons) },
    ];

    /// The sieved map.
    fn map(&self) -> &Map {
        self.regions.map()
    }

    fn answer(&self) -> Option<Number> {
        Some((self.changed_cells as u64).into())
    }

    fn json(&self) -> Json {
        let Summary { changed_cells, regions } = self.summary();
        Json::default().with("changed_cells", changed_cells).with("regions", regions)
    }

    fn words(&self) -> String {
        let Summary { changed_cells, regions } = self.summary();
        format!("The sieve changed {}, and leaves {}.", counted(changed_cells, "cell"), counted(regions, "region"))
    }

    fn scene(&self) -> Result<Scene<'_>> {
        let mut scene = self.regions.scene()?;
        scene.subject = Some(Subject::Sieve(SieveScene::new(self.before.values(), self.changed_cells)));
        Ok(scene)
    }
}
