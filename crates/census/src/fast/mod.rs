//! Runs an ordinary soup to its ash, in any two-state rule of range 1 on the plane.
//!
//! Every step of it is exact. Whatever it cannot finish, it hands on as it stands, and what it
//! does depends on the soup alone, never on what its caches hold.

mod arena;
mod ash;
mod bitmap;
mod picture;
mod ships;
mod stack;

use ca_pattern::{Cells, CellsBuilder, Rect};
use ca_stepper::Stepper;

use crate::judge::{Code, Judge};
use arena::{Arena, STRIDE};
use ash::Sieve;
use bitmap::{CENTRE, fits};
use ships::Fleet;

/// The generations between two looks for departing ships.
const PATROL: u64 = 8 * STRIDE;
/// The generations between two samples of the changes, and so the longest period that is noticed.
const WATCH: u64 = 64 * STRIDE;
const MAX_GENERATIONS: u64 = 1 << 16;
/// The quads that count as one tile visit.
const TILE: u64 = 16;

/// The pattern has outgrown the fast path. Its cells are still valid.
struct Overflow;

/// How far a soup got.
pub struct Progress {
    pub generation: u64,
    /// In tile visits.
    pub work: u64,
    /// The whole pattern at that generation, unless it has settled and its objects are counted.
    pub unfinished: Option<Cells>,
}

pub struct FastPath {
    arena: Arena,
    fleet: Fleet,
    sieve: Sieve,
    generation: u64,
    quads: u64,
}

impl FastPath {
    /// `None` if the rule is not of its kind.
    pub fn new(stepper: &Stepper) -> Option<Self> {
        let rule = stepper.rule();
        let suits = rule.table().is_some() && rule.states() == 2 && !rule.grid().is_bounded();
        suits.then(|| Self {
            arena: Arena::new(stepper),
            fleet: Fleet::new(stepper),
            sieve: Sieve::new(stepper),
            generation: 0,
            quads: 0,
        })
    }

    /// Runs a soup. If it settles, `found` gets the apgcode of each object.
    pub fn run(
        &mut self,
        soup: &Cells,
        max_work: u64,
        judge: &mut Judge,
        found: &mut Vec<Code>,
    ) -> Progress {
        self.arena.clear();
        self.fleet.clear();
        (self.generation, self.quads) = (0, 0);
        let centre = |area: Rect| (area.x + area.width / 2, area.y + area.height / 2);
        let (x, y) = soup.bounds().map_or((0, 0), centre);
        let Ok(reach) = self.arena.add(soup, CENTRE.0 - x, CENTRE.1 - y) else {
            return Progress { generation: 0, work: 0, unfinished: Some(soup.clone()) };
        };
        let rest = match self.settle(reach, max_work.saturating_mul(TILE), judge) {
            Ok(()) => self.sieve.sift(&mut self.arena, judge, found).err(),
            Err(Overflow) => Some(self.arena.cells.cells()),
        };
        let unfinished = rest.map(|rest| {
            let mut whole = CellsBuilder::default();
            for (cells, dx, dy) in self.fleet.cells(self.generation).chain([(&rest, 0, 0)]) {
                whole.add_cells(cells, dx, dy);
            }
            whole.finish()
        });
        match unfinished {
            Some(_) => found.clear(),
            None => found.extend(self.fleet.objects().cloned()),
        }
        Progress { generation: self.generation, work: self.quads / TILE, unfinished }
    }

    /// Steps until the arena sleeps. `reach` is a box around its cells.
    fn settle(
        &mut self,
        mut reach: Option<Rect>,
        max_quads: u64,
        judge: &mut Judge,
    ) -> Result<(), Overflow> {
        let (mut sample, mut repeats) = (0, 0);
        while !self.arena.is_asleep() {
            self.quads += self.arena.step()? as u64;
            self.generation += STRIDE;
            let grown = self.arena.changes.iter().copied().chain(reach).reduce(Rect::union);
            if let Some(mut grown) = grown.filter(|_| grown != reach) {
                self.fleet.recall(&mut self.arena, &mut grown, self.generation)?;
                reach = Some(grown).filter(|&grown| fits(grown)).ok_or(Overflow).map(Some)?;
            }
            // Changes that repeat suggest an oscillator that will never sleep.
            repeats += u32::from(self.arena.signature == sample);
            if self.generation.is_multiple_of(PATROL) {
                self.fleet.dismiss(&mut self.arena, &mut reach, self.generation, judge);
                if repeats >= 2 || self.quads > max_quads || self.generation >= MAX_GENERATIONS {
                    return Err(Overflow);
                }
                if self.generation.is_multiple_of(WATCH) {
                    sample = self.arena.signature;
                }
            }
        }
        Ok(())
    }
}
