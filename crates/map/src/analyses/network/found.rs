//! A network with the names of its sources and its indices.

use landbridge::{Critical, Dispersal, Graph, Importance, Network, Number, SourceStats};
use landbridge_geo::Result;
use landbridge_render::{NetworkScene, Scene, Subject};

use crate::ground::FittedGround;
use crate::map::Map;
use crate::results::{Findings, Json, Output, Product};
use crate::sources::Roster;
use crate::words::opened_in_words;

/// The headline figures. Areas are in the square of the map's unit, or in that of the weights.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of sources.
    pub sources: usize,
    /// The number of links.
    pub links: usize,
    /// The number of groups that they form.
    pub groups: usize,
    /// The sum of the sources' areas, or of their weights.
    pub area: f64,
    /// The area by whose square `iic` and `pc` are divided.
    pub landscape_area: f64,
    /// The integral index of connectivity. Weights give one only with a landscape's area in their own unit.
    pub iic: Option<f64>,
    /// The probability of connectivity, likewise, if a dispersal was given.
    pub pc: Option<f64>,
    /// The equivalent connected area, if a dispersal was given.
    pub eca: Option<f64>,
}

/// How the sources of a map are linked.
#[derive(Debug)]
pub struct Found {
    pub(super) ground: FittedGround,
    pub(super) network: Network,
    pub(super) roster: Roster,
    pub(super) stats: Vec<SourceStats>,
    pub(super) graph: Graph,
    pub(super) indices: Indices,
    pub(super) dispersal: Option<Dispersal>,
    pub(super) within: Option<f64>,
    pub(super) landscape_area: f64,
    /// Whether the weights are parts of `landscape_area`.
    pub(super) has_shares: bool,
    pub(super) has_weights: bool,
    pub(super) corridor_width: Option<f64>,
    pub(super) unit: String,
}

#[derive(Debug)]
pub(super) struct Indices {
    pub groups: Vec<u32>,
    pub critical: Critical,
    hop_sum: f64,
    probability_sum: Option<f64>,
    pub diic: Option<Importance>,
    pub dpc: Option<Importance>,
}

impl Indices {
    /// The index that sources and links are ranked by, and its name.
    pub fn leading_importance(&self) -> Option<(&'static str, &Importance)> {
        match (&self.dpc, &self.diic) {
            (Some(dpc), _) => Some(("PC", dpc)),
            (None, Some(diic)) => Some(("IIC", diic)),
            (None, None) => None,
        }
    }

    pub fn of(graph: &Graph, dispersal: Option<Dispersal>, importance: bool) -> landbridge::Result<Self> {
        Ok(Self {
            groups: graph.groups()?,
            critical: graph.critical()?,
            hop_sum: graph.hop_sum()?,
            probability_sum: dispersal.map(|dispersal| graph.probability_sum(dispersal)).transpose()?,
            diic: importance.then(|| graph.hop_importance()).transpose()?,
            dpc: dispersal
                .filter(|_| importance)
                .map(|dispersal| graph.probability_importance(dispersal))
                .transpose()?,
        })
    }
}

impl Found {
    /// The headline figures.
    pub fn summary(&self) -> Summary {
        let Indices { groups, hop_sum, probability_sum, .. } = &self.indices;
        let share = |sum: f64| self.has_shares.then(|| sum / self.landscape_area / self.landscape_area);
        Summary {
            sources: self.network.sources,
            links: self.network.links().len(),
            groups: groups.iter().max().map_or(0, |&last| last as usize),
            area: self.graph.weights().iter().sum(),
            landscape_area: self.landscape_area,
            iic: share(*hop_sum),
            pc: probability_sum.and_then(share),
            eca: probability_sum.map(f64::sqrt),
        }
    }
}

impl Findings for Found {
    const OUTPUTS: &'static [Output<Self>] = &[
        Output { option: "links", product: Product::TableOrFeatures(Self::links_table, Self::links) },
        Output { option: "polygons", product: Product::Polygons(Self::table, Self::polygons) },
        Output { option: "table", product: Product::Table(Self::table) },
        Output { option: "corridors", product: Product::Grid(Self::corridors) },
    ];

    fn map(&self) -> &Map {
        &self.ground.map
    }

    fn answer(&self) -> Option<Number> {
        Some(Number::Int(self.summary().groups as i128))
    }

    fn json(&self) -> Json {
        let summary = self.summary();
        let mut json = Json::default()
            .with("sources", summary.sources)
            .with("links", summary.links)
            .with("groups", summary.groups)
            .number("area", Number::from(summary.area))
            .number("landscape_area", Number::from(summary.landscape_area))
            .number("iic", summary.iic.map(Number::from));
        if let Some(eca) = summary.eca {
            json = json.number("pc", summary.pc.map(Number::from)).number("eca", Number::from(eca));
        }
        self.ground.with_opened_cells(json, self.network.opened_cells)
    }

    fn words(&self) -> String {
        self.overview() + &opened_in_words(self.network.opened_cells) + &self.rankings()
    }

    fn sentence(&self) -> String {
        self.overview()
    }

    fn scene(&self) -> Result<Scene<'_>> {
        let Indices { groups, critical, .. } = &self.indices;
        let mut found = NetworkScene::new(&self.network, groups, critical, &self.stats, &self.unit);
        found.importance = self.indices.leading_importance();
        found.corridor_width = self.corridor_width;
        let mut scene = self.map().scene_of(Subject::Network(found));
        self.ground.introduce(&mut scene, self.network.metric())?;
        self.roster.introduce(&mut scene);
        Ok(scene)
    }
}
