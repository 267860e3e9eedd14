//! What the result of any analysis offers, so that one piece of code writes, prints and binds them all.

use landbridge::Number;
use landbridge_formats::Result;
use landbridge_messages::say;
use landbridge_render::Scene;
use landbridge_render::page::Describe;
use landbridge_render::picture::Draw;
use landbridge_render::steps::Explain;

use super::output::Products;
use super::plain::PlainParts;
use crate::json::Json;
use crate::map::Map;

/// Its methods can fail, since a result works out only what it is asked for.
pub trait AnalysisResult: Products + PlainParts + Explain + Draw + Describe {
    /// The map that was analysed.
    fn map(&self) -> &Map;

    /// The one number that answers the question, or `None` if the places can never connect.
    fn answer(&self) -> Result<Option<Number>>;

    /// The summary for a program.
    fn json(&self) -> Result<Json>;

    /// The summary for a person, or why there is no answer.
    fn summary(&self) -> Result<String>;

    /// More for a person to read once the files are written, about what was worked out only for those.
    fn afterword(&self) -> Option<String> {
        None
    }

    /// Whether having no answer leaves the outputs empty too.
    fn is_empty(&self) -> bool {
        false
    }

    /// What the views are drawn over.
    fn scene(&self) -> Result<Scene<'_>> {
        Ok(self.map().scene())
    }

    /// The summary as the heading of a view.
    fn sentence(&self) -> Result<String> {
        match self.answer()? {
            Some(_) => self.summary(),
            None => Ok(say!(self.map().wording(), "summary.no-answer", cause = self.summary()?)),
        }
    }
}
