//! The outputs of an analysis, each declared once: the command's flag, Python's attribute and the manual come from it.

use landbridge_formats::{Error, Result};

use super::features::Features;
use super::grid::OutputGrid;
use super::table::Table;

/// A result with a list of what can be written of it, besides a picture and a page.
pub trait Outputs: Sized + 'static {
    const OUTPUTS: &'static [Output<Self>];
}

pub struct Output<R> {
    /// The option that names its file.
    pub option: &'static str,
    /// What Python's result calls it.
    pub attribute: &'static str,
    /// What it is, in a phrase that can follow "Write".
    pub what: &'static str,
    /// Sentences for the manual: a table's columns, or what a grid holds where there is nothing.
    pub details: &'static str,
    pub product: Product<R>,
}

/// The form of an output, and the method that gives it.
pub enum Product<R> {
    Grid(fn(&R) -> Result<OutputGrid<'_>>),
    Table(fn(&R) -> Result<Table<'_>>),
    /// A CSV file or a vector file, as the name says.
    TableOrFeatures(fn(&R) -> Result<Table<'_>>, fn(&R) -> Result<Features<'_>>),
    /// A vector file, and the table of its properties.
    Polygons(fn(&R) -> Result<Table<'_>>, fn(&R) -> Result<Features<'_>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Grid,
    Table,
    TableOrFeatures,
    Polygons,
}

impl Form {
    /// What help calls the file.
    pub fn value_name(self) -> &'static str {
        match self {
            Self::Grid => "GRID",
            Self::Table => "CSV",
            Self::TableOrFeatures => "CSV|VECTOR",
            Self::Polygons => "VECTOR",
        }
    }

    pub fn extensions(self) -> &'static str {
        match self {
            Self::Grid => ".tif, .npy, .asc or .csv",
            Self::Table => ".csv",
            Self::TableOrFeatures => ".csv, .gpkg or .geojson",
            Self::Polygons => ".gpkg or .geojson",
        }
    }
}

/// An [`Output`] without its result's type.
#[derive(Clone, Copy, Debug)]
pub struct AboutOutput {
    pub option: &'static str,
    pub attribute: &'static str,
    pub what: &'static str,
    pub details: &'static str,
    pub form: Form,
}

impl<R> Output<R> {
    pub fn about(&self) -> AboutOutput {
        let form = match self.product {
            Product::Grid(_) => Form::Grid,
            Product::Table(_) => Form::Table,
            Product::TableOrFeatures(..) => Form::TableOrFeatures,
            Product::Polygons(..) => Form::Polygons,
        };
        let Self { option, attribute, what, details, .. } = *self;
        AboutOutput { option, attribute, what, details, form }
    }
}

/// The [`Outputs`] of a result whose type is not known, by their options.
pub trait Products {
    fn outputs(&self) -> Vec<AboutOutput>;
    fn grid_of(&self, option: &str) -> Result<OutputGrid<'_>>;
    fn table_of(&self, option: &str) -> Result<Table<'_>>;
    fn features_of(&self, option: &str) -> Result<Features<'_>>;
}

impl<R: Outputs> Products for R {
    fn outputs(&self) -> Vec<AboutOutput> {
        R::OUTPUTS.iter().map(Output::about).collect()
    }

    fn grid_of(&self, option: &str) -> Result<OutputGrid<'_>> {
        match product::<R>(option) {
            Some(Product::Grid(grid)) => grid(self),
            _ => Err(Error::invalid(format!("`{option}` is no grid"))),
        }
    }

    fn table_of(&self, option: &str) -> Result<Table<'_>> {
        match product::<R>(option) {
            Some(Product::Table(table) | Product::TableOrFeatures(table, _) | Product::Polygons(table, _)) => {
                table(self)
            }
            _ => Err(Error::invalid(format!("`{option}` is no table"))),
        }
    }

    fn features_of(&self, option: &str) -> Result<Features<'_>> {
        match product::<R>(option) {
            Some(Product::TableOrFeatures(_, features) | Product::Polygons(_, features)) => features(self),
            _ => Err(Error::invalid(format!("`{option}` has no shapes"))),
        }
    }
}

fn product<R: Outputs>(option: &str) -> Option<&'static Product<R>> {
    R::OUTPUTS.iter().find(|output| output.option == option).map(|output| &output.product)
}
