//! Runs an ordinary soup to its ash, in any two-state rule of range 1 on the plane.
//!
//! Every step of it is exact. Whatever it cannot finish, it hands on as it stands, and what it
//! does depends on the soup alone, never on what its caches hold.

mod arena;
mod ash;
mod bitmap;
mod cluster;
mod picture;
mod ships;
mod stack;
mod track;

use ca_pattern::{Cells, CellsBuilder, Rect};
use ca_stepper::Stepper;

use crate::judge::{Code, Judge};
use arena::{Arena, STRIDE};
use ash::Sieve;
use bitmap::{Bitmap, CENTRE, fits};
use ships::Fleet;

/// The generations between two looks for departing ships.
const PATROL: u64 = 8 * STRIDE;
/// The least generations between two snapshots, which later ones are compared with.
const WATCH: u64 = 4 * PATROL;
const MAX_GENERATIONS: u64 = 1 << 17;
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
    snapshot: Box<Bitmap>,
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
            snapshot: Bitmap::empty(),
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
        let Ok(reach) = self.load(soup) else {
            return Progress { generation: 0, work: 0, unfinished: Some(soup.clone()) };
        };
        let rest = match self.settle(reach, MAX_GENERATIONS, max_work, judge) {
            Ok(period) => self.sieve.sift(&mut self.arena, period, judge, found).err(),
            Err(Overflow) => Some(self.arena.cells.cells()),
        };
        if rest.is_none() {
            found.extend(self.fleet.objects().cloned());
        }
        let unfinished = rest.map(|rest| self.with_ships(&rest));
        Progress { generation: self.generation, work: self.quads / TILE, unfinished }
    }

    /// An even generation, near `target` if it gets that far, and the soup's cells then.
    pub fn skip(&mut self, soup: &Cells, target: u64, judge: &mut Judge) -> (u64, Cells) {
        let Some(reach) = self.load(soup).ok().filter(|_| target > 0) else {
            return (0, soup.clone());
        };
        let _ = self.settle(reach, target, u64::MAX, judge);
        (self.generation, self.with_ships(&self.arena.cells.cells()))
    }

    fn load(&mut self, soup: &Cells) -> Result<Option<Rect>, Overflow> {
        self.arena.clear();
        self.fleet.clear();
        (self.generation, self.quads) = (0, 0);
        let centre = |area: Rect| (area.x + area.width / 2, area.y + area.height / 2);
        let (x, y) = soup.bounds().map_or((0, 0), centre);
        self.arena.add(soup, CENTRE.0 - x, CENTRE.1 - y)
    }

    fn with_ships(&self, rest: &Cells) -> Cells {
        let mut whole = CellsBuilder::default();
        for (cells, dx, dy) in self.fleet.cells(self.generation).chain([(rest, 0, 0)]) {
            whole.add_cells(cells, dx, dy);
        }
        whole.finish()
    }

    /// Steps until the arena repeats, and returns a multiple of its period.
    ///
    /// `reach` is a box around its cells.
    fn settle(
        &mut self,
        mut reach: Option<Rect>,
        max_generations: u64,
        max_work: u64,
        judge: &mut Judge,
    ) -> Result<u64, Overflow> {
        // The generation and signature of the snapshot. It is void once a ship has come or gone.
        let (mut watched, mut next_snapshot) = (None, WATCH);
        while !self.arena.is_asleep() {
            self.quads += self.arena.step()? as u64;
            self.generation += STRIDE;
            let Self { arena, fleet, generation, .. } = self;
            if let Some(&change) = arena.changes.first() {
                let mut grown =
                    arena.changes.iter().copied().fold(reach.unwrap_or(change), Rect::union);
                if Some(grown) != reach {
                    if fleet.recall(arena, &mut grown, *generation)? {
                        watched = None;
                    }
                    reach = Some(fits(grown).then_some(grown).ok_or(Overflow)?);
                }
            }
            if let Some((since, signature)) = watched
                && signature == arena.signature
                && arena.cells.same_as(&self.snapshot)
            {
                return Ok(*generation - since);
            }
            if generation.is_multiple_of(PATROL) {
                if fleet.dismiss(arena, &mut reach, *generation, judge)? {
                    watched = None;
                }
                if self.quads / TILE > max_work || *generation >= max_generations {
                    return Err(Overflow);
                }
                if *generation >= next_snapshot {
                    self.snapshot.copy_from(&arena.cells);
                    watched = Some((*generation, arena.signature));
                    next_snapshot = *generation + WATCH.max(*generation / 4);
                }
            }
        }
        Ok(STRIDE)
    }
}
