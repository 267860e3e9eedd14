//! The files that a run writes: checked before the work, and put in place once all are written.

use std::path::{Path, PathBuf};

use landbridge_formats::output::{Companions, StagedFile, check_layer, is_same_file};
use landbridge_formats::raster::files_behind;
use landbridge_formats::write::{GridFormat, geojson_conversion};
use landbridge_formats::{Error, Result};
use landbridge_formats::{extension, vector};
use landbridge_messages::{Wording, say};

use super::features::Features;
use super::output::{AboutOutput, Form};
use super::result::AnalysisResult;
use super::views::{self, Renderer};
use super::writing::Writer;
use crate::context::{Context, Stage};
use crate::map::Map;

/// The files that are wanted of a result.
#[derive(Default)]
pub struct Files {
    planned: Vec<(PathBuf, Content)>,
    wanted: Vec<(String, PathBuf)>,
}

/// What a file holds, by the options of the outputs.
enum Content {
    Grid(&'static str),
    Csv(&'static str),
    GeoJson(&'static str),
    /// Each layer's name and option.
    GeoPackage(Vec<(String, &'static str)>),
    View(Renderer),
}

impl Files {
    /// Takes options with their files: those of `outputs`, `picture` and `report`. No file may replace one of `inputs`.
    /// Those that name one GeoPackage become its layers, each named for its option or as in `file.gpkg:name`.
    pub fn plan(
        outputs: &[AboutOutput],
        wanted: &[(String, PathBuf)],
        inputs: &[PathBuf],
        wording: Wording,
    ) -> Result<Self> {
        let worded = |error: Error| error.of_an_output_in(wording);
        let mut planned: Vec<(PathBuf, Content)> = Vec::new();
        // A VRT whose sources cannot be listed is refused when it is read, which is before anything is written.
        let behind = inputs.iter().flat_map(|input| files_behind(input).unwrap_or_default());
        let inputs: Vec<PathBuf> = behind.chain(inputs.iter().cloned()).collect();
        for (option, given) in wanted {
            let (path, layer) = file_and_layer(given);
            let content = content(outputs, option, &path, layer.unwrap_or(option), wording);
            let layer = if let Ok(Content::GeoPackage(layers)) = &content { Some(layers[0].0.clone()) } else { None };
            let name = layer.as_ref().map_or(path.display().to_string(), |layer| format!("{}:{layer}", path.display()));
            if inputs.iter().any(|input| would_replace(&path, layer.as_deref(), input)) {
                let key = if layer.is_some() { "output.is-input-layer" } else { "output.is-input" };
                return Err(Error::invalid(say!(wording, key, file = name)));
            }
            let earlier = planned.iter_mut().find(|(other, _)| is_same_file(other, &path));
            match (earlier, content) {
                (Some((_, Content::GeoPackage(layers))), Ok(Content::GeoPackage(more)))
                    if !layers.iter().any(|(other, _)| other.eq_ignore_ascii_case(&more[0].0)) =>
                {
                    layers.extend(more);
                }
                (Some(_), _) => return Err(Error::invalid(say!(wording, "output.twice", file = name))),
                (None, content) => {
                    planned.push((path.clone(), content?));
                    StagedFile::create(&path).map_err(worded)?;
                }
            }
            if let Some(layer) = layer {
                check_layer(&path, &layer).map_err(worded)?;
            }
        }
        Ok(Self { planned, wanted: wanted.to_vec() })
    }

    /// Each output option that is wanted, with its file.
    pub fn wanted(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.wanted.iter().map(|(option, path)| (option.as_str(), path.as_path()))
    }

    /// The file of an output option, if it is wanted.
    pub fn path_of(&self, option: &str) -> Option<&Path> {
        self.wanted().find(|&(other, _)| other == option).map(|(_, path)| path)
    }

    pub fn wants(&self, option: &str) -> bool {
        self.path_of(option).is_some()
    }

    /// Whether an option is wanted as a table or as features.
    pub fn holds_rows(&self, option: &str) -> bool {
        self.planned.iter().any(|(_, content)| match content {
            Content::Csv(own) | Content::GeoJson(own) => *own == option,
            Content::GeoPackage(layers) => layers.iter().any(|(_, own)| *own == option),
            Content::Grid(_) | Content::View(_) => false,
        })
    }

    /// Checks, before the long work, that each file's format can hold places on this map.
    pub fn check(&self, map: &Map, context: Context) -> Result<()> {
        self.check_formats(map, context).map_err(|error| error.of_an_output_in(map.wording()))
    }

    fn check_formats(&self, map: &Map, context: Context) -> Result<()> {
        let georeference = map.georeference();
        for (path, content) in &self.planned {
            match content {
                Content::Grid(_) => {
                    if GridFormat::for_path(path, georeference)? == GridFormat::Asc {
                        check_prj(path, map, context)?;
                    }
                }
                Content::GeoJson(_) => {
                    context.warn_if(geojson_conversion(georeference).map_err(|error| error.in_file(path))?.warning());
                }
                Content::GeoPackage(_) | Content::Csv(_) | Content::View(_) => {}
            }
        }
        Ok(())
    }

    /// Writes every file beside its target, and only then puts them in place.
    pub fn write(&self, result: &dyn AnalysisResult, context: Context) -> Result<()> {
        self.write_all(result, context).map_err(|error| error.of_an_output_in(result.map().wording()))
    }

    /// Writes the features of the one option that has any, in the format of its file.
    pub fn write_features(&self, writer: &mut Writer, features: Features) -> Result<()> {
        let Some((path, content)) =
            self.planned.iter().find(|(_, content)| matches!(content, Content::GeoJson(_) | Content::GeoPackage(_)))
        else {
            return Ok(());
        };
        match content {
            Content::GeoPackage(layers) => {
                writer.geopackage(path, std::iter::once((layers[0].0.as_str(), Ok(features))))
            }
            _ => writer.geojson(path, features),
        }?;
        writer.companions(path)
    }

    fn write_all(&self, result: &dyn AnalysisResult, context: Context) -> Result<()> {
        let mut writer = Writer::new(result.map(), context);
        for (path, content) in &self.planned {
            context.stage(Stage::Writing(path));
            match content {
                Content::Grid(option) => writer.grid(path, &result.grid_of(option)?),
                Content::Csv(option) => writer.table(path, result.table_of(option)?),
                Content::GeoJson(option) => writer.geojson(path, result.features_of(option)?),
                Content::GeoPackage(layers) => writer
                    .geopackage(path, layers.iter().map(|(name, option)| (name.as_str(), result.features_of(option)))),
                Content::View(renderer) => writer.file(path, |file| views::render(result, *renderer, file, context)),
            }?;
            writer.companions(path)?;
        }
        writer.commit()
    }
}

/// The two parts of `file.gpkg:name`.
fn file_and_layer(given: &Path) -> (PathBuf, Option<&str>) {
    let file = vector::file_of(given);
    match given.to_str().and_then(|text| text.strip_prefix(file.to_str()?)?.strip_prefix(':')) {
        Some(layer) if extension(&file) == "gpkg" => (file, Some(layer)),
        _ => (given.to_owned(), None),
    }
}

/// Whether writing a file, or one layer of it, would replace what is read from `input`.
fn would_replace(path: &Path, layer: Option<&str>, input: &Path) -> bool {
    // An input that names no layer had only one when it was read, and layers that are written since come after it.
    let is_read = |layer: &str| {
        vector::describe(input).unwrap_or_default().first().is_some_and(|read| read.name.eq_ignore_ascii_case(layer))
    };
    is_same_file(&vector::file_of(input), path) && layer.is_none_or(is_read)
}

/// What an option asks for. A grid's extension is checked with the map, which limits it.
fn content(outputs: &[AboutOutput], option: &str, path: &Path, layer_name: &str, wording: Wording) -> Result<Content> {
    let must_end_in = |endings: &str| {
        let endings = endings.replace(" or ", &format!(" {} ", wording.text("output.or")));
        Err(Error::invalid(say!(wording, "output.ending", endings)).in_file(path))
    };
    let ending = extension(path);
    match (option, ending.as_str()) {
        ("picture", "png") => return Ok(Content::View(Renderer::Png)),
        ("picture", "gif") => return Ok(Content::View(Renderer::Gif)),
        ("picture", _) => return must_end_in(".png or .gif"),
        ("report", "html" | "htm") => return Ok(Content::View(Renderer::Page)),
        ("report", _) => return must_end_in(".html or .htm"),
        _ => {}
    }
    let output = outputs.iter().find(|output| output.option == option);
    let &AboutOutput { option, form, .. } =
        output.ok_or_else(|| Error::invalid(format!("there is no output `{option}`")))?;
    match (form, ending.as_str()) {
        (Form::Grid, _) => Ok(Content::Grid(option)),
        (Form::Table | Form::TableOrFeatures, "csv") => Ok(Content::Csv(option)),
        (Form::TableOrFeatures | Form::Polygons, "geojson" | "json") => Ok(Content::GeoJson(option)),
        (Form::TableOrFeatures | Form::Polygons, "gpkg") => Ok(Content::GeoPackage(vec![(layer_name.into(), option)])),
        _ => must_end_in(form.extensions()),
    }
}

fn check_prj(asc: &Path, map: &Map, context: Context) -> Result<()> {
    let georeference = map.georeference();
    if let Some((prj, _)) = Companions::of(asc, georeference)?.prj {
        StagedFile::create(&prj)?;
    }
    if georeference.system().is_some() && georeference.prj().is_none() {
        let name = asc.display();
        context.warn(format!("{name}: the coordinate system cannot be put in a .prj and is left out; a .tif keeps it"));
    }
    Ok(())
}
