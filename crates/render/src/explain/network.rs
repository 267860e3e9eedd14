//! Each link, and what holds the groups together.

use super::page::Page;
use super::spread::source_names;
use crate::{NetworkScene, rounded};

pub(super) fn explain(page: &mut Page, found: NetworkScene) {
    let NetworkScene { network, critical, unit, .. } = found;
    let mut names = source_names(page, network.sources, &[]);
    for (&source, (_, name)) in network.site_sources.iter().zip(&page.scene.sites).rev() {
        names[source as usize - 1] = if name.is_empty() { format!("source {source}") } else { name.clone() };
    }
    page.line("Sources that a chain of links joins are one group. What is critical splits its group if it is removed.");
    page.gap();
    for (index, link) in network.links().iter().enumerate() {
        if page.shows(index, network.links().len(), "links") {
            let [from, to] = [link.from, link.to].map(|source| &names[source as usize - 1]);
            let remark = if critical.links[index] { ": a critical link" } else { "" };
            page.line(format!("{from} and {to} are {} {unit} apart{remark}.", rounded(link.length)));
        }
    }
    page.gap();
    let critical_names = || names.iter().zip(&critical.nodes).filter(|&(_, &is_critical)| is_critical);
    let count = critical_names().count();
    for (index, (name, _)) in critical_names().enumerate() {
        if page.shows(index, count, "critical sources") {
            page.line(format!("{name} is critical."));
        }
    }
}
