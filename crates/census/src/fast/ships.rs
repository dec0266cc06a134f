//! Takes departing spaceships out of the arena, and puts them back if anything comes near.
//!
//! Two patterns evolve independently while two empty rows or columns lie between them. A ship is
//! set aside only while it is beyond the box of all other cells and not approaching it, and while
//! the same holds between it and each other such ship. That is checked again whenever the box
//! grows, with room for a whole step, so a ship is back before it could matter.

use std::sync::Arc;

use ca_pattern::{Cells, Rect};
use ca_stepper::Stepper;
use rustc_hash::FxHashMap;

use super::Overflow;
use super::arena::{Arena, STRIDE};
use super::bitmap::CENTRE;
use super::cluster::Cluster;
use super::picture::{Picture, SIDE, make_room};
use super::track::Track;
use crate::judge::{Code, Judge};

/// The empty rows or columns that keep two patterns independent.
const INDEPENDENT: i64 = 2;
/// The same, if one of them grows at light speed until the next step.
const SAFE: i64 = INDEPENDENT + STRIDE as i64;
const MAX_PERIOD: usize = 96;
/// The empty space around a cluster that makes it worth a look.
const MOAT: i64 = 6;
/// In a pattern wider or taller than this, crowded clusters get a look too, now and then.
const SPRAWL: i64 = 160;
const SPRAWL_INTERVAL: u64 = 256;

/// A pattern that recurs displaced, with the top left of its first phase at (0, 0).
struct Ship {
    /// One period. Each is at its true place.
    phases: Vec<Cells>,
    /// It holds every phase, and its scale is the period.
    track: Track,
    objects: Vec<Code>,
}

struct Departed {
    ship: Arc<Ship>,
    corner: [i64; 2],
    since: u64,
    track: Track,
}

impl Departed {
    /// Its cells at this generation, and how far to move them.
    fn at(&self, generation: u64) -> (&Cells, i64, i64) {
        let (age, period) = ((generation - self.since) as i64, self.track.scale);
        let [dx, dy] =
            [0, 1].map(|axis| self.corner[axis] + age / period * self.track.velocity[axis]);
        (&self.ship.phases[(age % period) as usize], dx, dy)
    }
}

pub struct Fleet {
    departed: Vec<Departed>,
    known: FxHashMap<Picture, Option<Arc<Ship>>>,
    /// Where unknown pictures are tried out.
    trial: Arena,
    alternates: bool,
}

impl Fleet {
    pub fn new(stepper: &Stepper) -> Self {
        let (trial, alternates) = (Arena::new(stepper), stepper.rule().alternates());
        Self { departed: Vec::new(), known: FxHashMap::default(), trial, alternates }
    }

    pub fn clear(&mut self) {
        self.departed.clear();
    }

    /// The apgcodes of the ships that are set aside.
    pub fn objects(&self) -> impl Iterator<Item = &Code> {
        self.departed.iter().flat_map(|departed| &departed.ship.objects)
    }

    /// Their cells at this generation, and how far to move them.
    pub fn cells(&self, generation: u64) -> impl Iterator<Item = (&Cells, i64, i64)> {
        self.departed.iter().map(move |departed| departed.at(generation))
    }

    /// Sets aside the ships that are leaving, and says if there were any.
    ///
    /// `reach` is a box around the arena's cells, and stays so.
    pub fn dismiss(
        &mut self,
        arena: &mut Arena,
        reach: &mut Option<Rect>,
        generation: u64,
        judge: &mut Judge,
    ) -> Result<bool, Overflow> {
        let before = self.departed.len();
        let is_due = reach.is_some_and(|reach| is_thorough(reach, generation));
        if !is_due && !arena.changes.iter().any(is_small) {
            return Ok(false);
        }
        // Ships that travel together shield each other, so all come out before any is judged.
        loop {
            *reach = arena.cells.trim();
            let Some(bounds) = reach else { break };
            let Some((cluster, departed)) = self.outermost(arena, *bounds, generation, judge)
            else {
                self.recall(arena, bounds, generation)?;
                break;
            };
            cluster.remove_from(&mut arena.cells);
            arena.stir(cluster.area);
            self.departed.push(departed);
        }
        Ok(self.departed.len() > before)
    }

    /// A ship on an edge of the arena's cells, which will meet none that is set aside.
    fn outermost(
        &mut self,
        arena: &Arena,
        bounds: Rect,
        generation: u64,
        judge: &mut Judge,
    ) -> Option<(Cluster, Departed)> {
        let is_thorough = is_thorough(bounds, generation);
        let changes = arena.changes.iter().filter(|change| is_thorough || is_small(change));
        changes.flat_map(|&change| frontiers(change, bounds)).find_map(|edge| {
            let (x, y) = arena.cells.any_cell(edge)?;
            let cluster = Cluster::around::<2>(&arena.cells, x, y)?;
            (is_thorough || cluster.has_moat(&arena.cells, MOAT)).then_some(())?;
            let ship = self.identify(cluster.picture(&arena.cells), judge)?;
            let corner = [cluster.area.x, cluster.area.y];
            let track = ship.track.starting(corner, generation);
            let parted = |other: &Departed| track.has_parted(&other.track, generation, INDEPENDENT);
            let departed = Departed { ship, corner, since: generation, track };
            self.departed.iter().all(parted).then_some((cluster, departed))
        })
    }

    /// Puts back each ship that the arena's cells, all within `reach`, could now meet.
    /// Says if there was any.
    pub fn recall(
        &mut self,
        arena: &mut Arena,
        reach: &mut Rect,
        generation: u64,
    ) -> Result<bool, Overflow> {
        let before = self.departed.len();
        let threatened = |departed: &Departed, reach: Rect| {
            !departed.track.has_parted(&Track::still(reach), generation, SAFE)
        };
        while let Some(index) = self.departed.iter().position(|ship| threatened(ship, *reach)) {
            let (cells, dx, dy) = self.departed[index].at(generation);
            *reach = arena.add(cells, dx, dy)?.map_or(*reach, |area| reach.union(area));
            self.departed.swap_remove(index);
        }
        Ok(self.departed.len() < before)
    }

    fn identify(&mut self, picture: Picture, judge: &mut Judge) -> Option<Arc<Ship>> {
        if let Some(known) = self.known.get(&picture) {
            return known.clone();
        }
        let cells = picture.cells();
        let ship = self.recurrence(picture, &cells).and_then(|(period, velocity)| {
            let objects = judge.objects_of(&cells, period as u64)?;
            let phases = self.phases(&cells, period)?;
            Some(Arc::new(Ship { track: Track::around(&phases, velocity)?, phases, objects }))
        });
        make_room(&mut self.known);
        self.known.insert(picture, ship.clone());
        ship
    }

    fn start_trial(&mut self, cells: &Cells) -> Option<()> {
        self.trial.clear();
        self.trial.add(cells, CENTRE.0, CENTRE.1).ok().map(drop)
    }

    /// The period and displacement, if the picture soon recurs elsewhere and stays small.
    fn recurrence(&mut self, picture: Picture, cells: &Cells) -> Option<(usize, [i64; 2])> {
        self.start_trial(cells)?;
        let mut recent = [None; 2];
        for generation in 1..=MAX_PERIOD {
            let odd = generation % 2 == 1;
            self.trial.step_once(!odd).ok()?;
            let area = self.trial.cells.trim()?;
            let now = Picture::of(&self.trial.cells, area)?;
            if now == picture && !(odd && self.alternates) {
                let displacement = [area.x - CENTRE.0, area.y - CENTRE.1];
                return (displacement != [0, 0]).then_some((generation, displacement));
            }
            // It has become something else.
            (recent[generation % 2].replace(now) != Some(now)).then_some(())?;
        }
        None
    }

    fn phases(&mut self, cells: &Cells, period: usize) -> Option<Vec<Cells>> {
        self.start_trial(cells)?;
        let phase = |generation: usize| {
            let cells = self.trial.cells.cells().translated(-CENTRE.0, -CENTRE.1);
            self.trial.step_once(generation % 2 == 1).ok().map(|()| cells)
        };
        (0..period).map(phase).collect()
    }
}

fn is_small(change: &Rect) -> bool {
    change.width.max(change.height) <= SIDE
}

fn is_thorough(bounds: Rect, generation: u64) -> bool {
    bounds.width.max(bounds.height) > SPRAWL && generation.is_multiple_of(SPRAWL_INTERVAL)
}

/// Where the change lies on an edge of the box: one rectangle for each edge that it does.
fn frontiers(change: Rect, bounds: Rect) -> impl Iterator<Item = Rect> {
    let rows = [bounds.y, bounds.bottom() - 1].map(|y| Rect { y, height: 1, ..change });
    let columns = [bounds.x, bounds.right() - 1].map(|x| Rect { x, width: 1, ..change });
    rows.into_iter().chain(columns).filter(move |edge| change.contains(edge.x, edge.y))
}
