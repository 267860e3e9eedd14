//! `--explain`, `--picture` and `--report`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use landbridge_render::{Analysis, Scene};

use crate::answer::Answer;
use crate::input::Map;
use crate::outputs::{Kind, Outputs, has_extension};
use crate::sites::Sites;

#[derive(Args)]
pub(crate) struct Views {
    /// Print the steps before the answer, with drawings on a small grid
    #[arg(long, help_heading = "Seeing")]
    explain: bool,
    /// Draw the result (.png) or the run (.gif)
    #[arg(long, value_name = "PNG|GIF", help_heading = "Seeing")]
    picture: Option<PathBuf>,
    /// Write a page that plays the run, and needs no network
    #[arg(long, value_name = "HTML", help_heading = "Seeing")]
    report: Option<PathBuf>,
}

impl Views {
    pub fn planned(&self) -> [(&Option<PathBuf>, Kind); 2] {
        [(&self.picture, Kind::Named(&["png", "gif"])), (&self.report, Kind::Named(&["html", "htm"]))]
    }

    pub fn are_wanted(&self) -> bool {
        self.explain || self.draw_the_grid()
    }

    pub fn draw_the_grid(&self) -> bool {
        self.picture.is_some() || self.report.is_some()
    }

    /// Stages the picture and the page, and puts the steps into the answer.
    pub fn show<'a>(
        &self,
        scene: impl FnOnce() -> Scene<'a>,
        answer: &mut Answer,
        outputs: &mut Outputs,
    ) -> Result<()> {
        if !self.are_wanted() {
            return Ok(());
        }
        let sentence = answer.sentence();
        let mut scene = scene();
        scene.sentence = &sentence;
        if let Some(path) = &self.picture {
            let draw = if has_extension(path, &["gif"]) { landbridge_render::gif } else { landbridge_render::png };
            outputs.write(path, |file| Ok(draw(&scene, file)?))?;
        }
        if let Some(path) = &self.report {
            outputs.write(path, |file| Ok(landbridge_render::report(&scene, file)?))?;
        }
        if self.explain {
            let colour =
                io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
            answer.steps = landbridge_render::explain(&scene, colour)?;
        }
        Ok(())
    }
}

pub(crate) fn scene<'a>(map: &'a Map, sites: Option<&Sites>, analysis: Analysis<'a>) -> Scene<'a> {
    let mut scene = Scene::new(map.grid(), &map.georeference, analysis);
    // A page may be passed on, so it does not tell which folder its input was in.
    scene.name = Path::new(&map.name).file_name().and_then(|name| name.to_str()).unwrap_or(&map.name);
    (scene.units, scene.is_contest) = (map.units, map.is_contest);
    scene.sites = sites.map_or(Vec::new(), |sites| {
        sites.cells.iter().enumerate().map(|(site, &cell)| (cell, sites.name(site))).collect()
    });
    scene
}
