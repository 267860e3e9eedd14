//! Links by steps or by cost: one search from each source.

use super::link::NetworkLink;
use super::pairs::{Candidates, Linker};
use crate::grid::MoveLengths;
use crate::landscape::{CellCosts, Ground, Moves, Next, Places, Search, Twins};
use crate::structures::Groups;
use crate::{Result, try_filled, try_push};

/// The cells, with what each costs and whose it is.
#[derive(Clone, Debug)]
pub(super) struct Surface {
    pub moves: Moves,
    /// In the spacing's unit, where `moves` may count steps.
    ground_lengths: MoveLengths,
    /// Each cell's leading source, or 0.
    pub source_at: Vec<u32>,
    twins: Twins,
    /// The cells of each source, counted from 1.
    pub cells: Groups<u32>,
}

impl Surface {
    /// With no costs, every move counts 1.
    pub fn new(places: &Places, sources: usize, costs: Option<CellCosts>, ground: &Ground) -> Result<Self> {
        let shape = ground.shape;
        let ground_lengths = ground.spacing.move_lengths(shape.rows)?;
        let moves = costs.map_or_else(|| Moves::by_steps(ground), |costs| Moves::by_cost(ground, costs))?;
        let cells = Groups::new(sources + 1, 0, |add| {
            places.for_each(shape, |cell, source| {
                add(source as usize, shape.index(cell) as u32);
                Ok(())
            })
        })?;
        Ok(Self { moves, ground_lengths, source_at: places.to_map(shape)?, twins: places.twins.try_clone()?, cells })
    }

    pub fn linker<'a>(&'a self, candidates: &'a Candidates, within: f64) -> Result<impl Linker> {
        let arrivals = try_filled(NOWHERE, self.cells.len())?;
        Ok(SearchLinker {
            surface: self,
            candidates,
            within,
            search: Search::new(&self.moves)?,
            arrivals,
            met: Vec::new(),
        })
    }

    /// Starts a search afresh from all the cells of a source.
    pub fn start_from(&self, source: u32, search: &mut Search) -> Result<()> {
        search.clear();
        search.start(self.cells.of(source as usize), 0.0)
    }
}

const NOWHERE: u32 = u32::MAX;

struct SearchLinker<'a> {
    surface: &'a Surface,
    candidates: &'a Candidates,
    within: f64,
    search: Search<'a>,
    /// The place in `met` of each source that this search has met.
    arrivals: Vec<u32>,
    /// Each of those, its nearest cell and that cell's total.
    met: Vec<(u32, u32, f64)>,
}

impl Linker for SearchLinker<'_> {
    fn link(&mut self, source: u32, links: &mut Vec<NetworkLink>) -> Result<()> {
        let Self { surface, search, arrivals, met, .. } = self;
        let listed = match self.candidates {
            Candidates::All => None,
            Candidates::Listed(neighbours) => Some(neighbours.of(source as usize)),
        };
        let wanted = listed.map_or(surface.cells.len() - 1 - source as usize, <[u32]>::len);
        if wanted == 0 {
            return Ok(());
        }
        surface.start_from(source, search)?;
        met.clear();
        search.run(self.within, |index, total| {
            let leader = surface.source_at[index];
            if leader == 0 {
                return Ok(Next::Grow);
            }
            let is_wanted =
                |other: &u32| *other > source && listed.is_none_or(|listed| listed.binary_search(other).is_ok());
            for other in surface.twins.from(leader).filter(is_wanted) {
                match arrivals[other as usize] {
                    NOWHERE => {
                        arrivals[other as usize] = met.len() as u32;
                        try_push(met, (other, index as u32, total))?;
                    }
                    place if total < met[place as usize].2 => met[place as usize] = (other, index as u32, total),
                    _ => {}
                }
            }
            Ok(if met.len() == wanted { Next::Finish } else { Next::Grow })
        })?;
        for place in 0..self.met.len() {
            let (other, arrival, _) = self.met[place];
            let link = self.traced(source, other, arrival as usize);
            self.arrivals[link.to as usize] = NOWHERE;
            try_push(links, link)?;
        }
        Ok(())
    }
}

impl SearchLinker<'_> {
    /// The link that arrives at a cell.
    fn traced(&self, from: u32, to: u32, arrival: usize) -> NetworkLink {
        let ground = &self.surface.moves.ground;
        let shape = ground.shape;
        let mut ground_length = 0.0;
        let mut cell = shape.cell(arrival);
        for (index, direction) in self.search.way_back(arrival) {
            let previous = shape.cell(shape.step(index, direction));
            ground_length += self.surface.ground_lengths.one_from(cell, direction);
            cell = previous;
        }
        let length = self.search.total(arrival);
        NetworkLink { from, to, length, ground_length, ends: [cell, shape.cell(arrival)] }
    }
}
