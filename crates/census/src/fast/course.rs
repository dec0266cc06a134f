//! What is known of one soup on its way, apart from the cells in its arena.

use ca_pattern::{Cells, CellsBuilder, Rect};
use ca_stepper::Stepper;

use super::Overflow;
use super::arena::Arena;
use super::bitmap::{Bitmap, CENTRE, ROOM, fits};
use super::fleet::Fleet;

/// The least generations between two marks.
const WATCH: u64 = 128;
/// Cells are moved back to the centre only if that leaves them this far from the edges.
const MARGIN: i64 = 16;

pub struct Course {
    pub generation: u64,
    pub fleet: Fleet,
    /// A generation that later ones are compared with, and its signature.
    mark: Option<(u64, u64)>,
    next_mark: u64,
    /// The cells at the mark. Few soups need them, so they are kept only once a signature recurs.
    snapshot: Bitmap,
    takes_snapshots: bool,
}

impl Course {
    pub fn new(stepper: &Stepper) -> Self {
        let snapshot = Bitmap::empty(stepper.rule().planes(), stepper);
        let (generation, fleet, mark, next_mark, takes_snapshots) = Default::default();
        Self { generation, fleet, mark, next_mark, snapshot, takes_snapshots }
    }

    pub fn start(&mut self, arena: &mut Arena, soup: &Cells) -> Result<(), Overflow> {
        self.fleet.clear();
        (self.generation, self.mark, self.takes_snapshots) = Default::default();
        (self.next_mark, arena.visits) = (WATCH, 0);
        let [dx, dy] = soup.bounds().map_or([0, 0], to_centre);
        arena.clear();
        arena.set_fence(ROOM);
        arena.add(soup, dx, dy).map(drop)
    }

    /// Makes room for cells that have crossed the fence.
    pub fn make_room(&mut self, arena: &mut Arena) -> Result<(), Overflow> {
        let Some(mut bounds) = arena.cells.trim() else { return Ok(()) };
        let must_move = !fits(bounds);
        if must_move {
            if bounds.width > ROOM.width - 2 * MARGIN || bounds.height > ROOM.height - 2 * MARGIN {
                return Err(Overflow);
            }
            let (cells, [dx, dy]) = (arena.cells.cells(), to_centre(bounds));
            arena.clear();
            self.fleet.shift([dx, dy]);
            bounds = arena.add(&cells, dx, dy)?.unwrap_or(bounds);
        }
        if self.fleet.restore_threatened(arena, bounds, self.generation)? | must_move {
            self.drop_mark();
        }
        Ok(())
    }

    /// The arena and the fleet together.
    pub fn whole(&self, rest: &Cells) -> Cells {
        let mut whole = CellsBuilder::default();
        for (cells, dx, dy) in self.fleet.cells(self.generation).chain([(rest, 0, 0)]) {
            whole.add_cells(cells, dx, dy);
        }
        whole.finish()
    }

    /// A multiple of the arena's period, if it is as it was at the mark.
    #[inline]
    pub fn recurrence(&mut self, arena: &Arena) -> Option<u64> {
        let (since, _) = self.mark.filter(|&(_, signature)| signature == arena.signature())?;
        if std::mem::replace(&mut self.takes_snapshots, true) {
            return arena.cells.same_as(&self.snapshot).then_some(self.generation - since);
        }
        self.set_mark(arena);
        None
    }

    /// Says that the arena was changed from outside.
    pub fn drop_mark(&mut self) {
        self.mark = None;
    }

    pub fn mark_if_due(&mut self, arena: &Arena) {
        if self.generation >= self.next_mark {
            self.set_mark(arena);
        }
    }

    fn set_mark(&mut self, arena: &Arena) {
        if self.takes_snapshots {
            self.snapshot.copy_from(&arena.cells);
        }
        self.mark = Some((self.generation, arena.signature()));
        self.next_mark = self.generation + WATCH.max(self.generation / 4);
    }
}

/// How far to move a box to centre it. The shift is even, which suits Margolus rules too.
fn to_centre(area: Rect) -> [i64; 2] {
    [CENTRE.0 - area.x - area.width / 2, CENTRE.1 - area.y - area.height / 2].map(|by| by & !1)
}
