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
use super::bitmap::{Bitmap, CENTRE};
use super::picture::{Picture, SIDE, make_room};
use crate::judge::{Code, Judge};

/// The empty rows or columns that keep two patterns independent.
const INDEPENDENT: i64 = 2;
/// The same, if one of them grows at light speed until the next step.
const SAFE: i64 = INDEPENDENT + STRIDE as i64;
/// What a ship needs to be set aside: a little more, so that it is not back at once.
const CLEAR: i64 = SAFE + 2;
const MAX_PERIOD: usize = 96;
/// How far around a change the rest of a ship is looked for.
const SURROUNDINGS: i64 = 6;

/// A box in uniform motion. At generation t its edges are at (edge + t × velocity) / scale.
#[derive(Clone, Copy)]
struct Track {
    low: [i64; 2],
    high: [i64; 2],
    velocity: [i64; 2],
    scale: i64,
}

impl Track {
    fn still(area: Rect) -> Self {
        let (low, high) = ([area.x, area.y], [area.right(), area.bottom()]);
        Self { low, high, velocity: [0; 2], scale: 1 }
    }

    /// The track that is at `corner` at this generation, where this one is at (0, 0) at 0.
    fn starting(self, corner: [i64; 2], generation: u64) -> Self {
        let shift =
            |axis: usize| corner[axis] * self.scale - generation as i64 * self.velocity[axis];
        let moved = |edges: [i64; 2]| [0, 1].map(|axis| edges[axis] + shift(axis));
        Self { low: moved(self.low), high: moved(self.high), ..self }
    }

    /// Whether at least `gap` rows or columns lie between the two, now and for ever.
    fn has_parted(&self, other: &Self, generation: u64, gap: i64) -> bool {
        let leads = |a: &Self, b: &Self, axis: usize| {
            let speed = a.velocity[axis] * b.scale - b.velocity[axis] * a.scale;
            let lead = a.low[axis] * b.scale - b.high[axis] * a.scale + speed * generation as i64;
            speed >= 0 && lead >= gap * a.scale * b.scale
        };
        (0..2).any(|axis| leads(self, other, axis) || leads(other, self, axis))
    }
}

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

    /// Sets aside what the last step moved, if it is a ship that is leaving.
    ///
    /// `reach` is a box around the arena's cells, and stays so.
    pub fn dismiss(
        &mut self,
        arena: &mut Arena,
        reach: &mut Option<Rect>,
        generation: u64,
        judge: &mut Judge,
    ) {
        for index in 0..arena.changes.len() {
            let Some((picture, area)) = lone_picture(&arena.cells, arena.changes[index]) else {
                continue;
            };
            if let Some(None) = self.known.get(&picture) {
                continue;
            }
            picture.flip(&mut arena.cells, area);
            let rest = arena.cells.trim();
            let is_clear = |track: &Track| {
                rest.is_none_or(|rest| track.has_parted(&Track::still(rest), generation, CLEAR))
            };
            // Most candidates fail the first test, which spares them a trial.
            let ship =
                is_clear(&Track::still(area)).then(|| self.identify(picture, judge)).flatten();
            let corner = [area.x, area.y];
            let leaving = ship.map(|ship| {
                let track = ship.track.starting(corner, generation);
                Departed { ship, corner, since: generation, track }
            });
            let is_alone = |Departed { track, .. }: &Departed| {
                let parted =
                    |other: &Departed| track.has_parted(&other.track, generation, INDEPENDENT);
                is_clear(track) && self.departed.iter().all(parted)
            };
            match leaving.filter(is_alone) {
                Some(departed) => {
                    self.departed.push(departed);
                    arena.stir(area);
                    *reach = rest;
                }
                None => picture.flip(&mut arena.cells, area),
            }
        }
    }

    /// Puts back each ship that the arena's cells, all within `reach`, could now meet.
    pub fn recall(
        &mut self,
        arena: &mut Arena,
        reach: &mut Rect,
        generation: u64,
    ) -> Result<(), Overflow> {
        let threatened = |departed: &Departed, reach: Rect| {
            !departed.track.has_parted(&Track::still(reach), generation, SAFE)
        };
        while let Some(index) = self.departed.iter().position(|ship| threatened(ship, *reach)) {
            let (cells, dx, dy) = self.departed[index].at(generation);
            *reach = arena.add(cells, dx, dy)?.map_or(*reach, |area| reach.union(area));
            self.departed.swap_remove(index);
        }
        Ok(())
    }

    fn identify(&mut self, picture: Picture, judge: &mut Judge) -> Option<Arc<Ship>> {
        if let Some(known) = self.known.get(&picture) {
            return known.clone();
        }
        let cells = picture.cells();
        let ship = self.recurrence(picture, &cells).and_then(|(period, velocity)| {
            let objects = judge.objects_of(&cells, period as u64)?;
            let phases = self.phases(&cells, period)?;
            Some(Arc::new(Ship { track: track_of(&phases, velocity)?, phases, objects }))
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
        for generation in 1..=MAX_PERIOD {
            let odd = generation % 2 == 1;
            self.trial.step_once(!odd).ok()?;
            let area = self.trial.cells.trim()?;
            if Picture::of(&self.trial.cells, area)? == picture && !(odd && self.alternates) {
                let displacement = [area.x - CENTRE.0, area.y - CENTRE.1];
                return (displacement != [0, 0]).then_some((generation, displacement));
            }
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

/// The narrowest track that holds every phase.
fn track_of(phases: &[Cells], velocity: [i64; 2]) -> Option<Track> {
    let scale = phases.len() as i64;
    let mut track = Track { low: [i64::MAX; 2], high: [i64::MIN; 2], velocity, scale };
    for (generation, phase) in (0..).zip(phases) {
        let Track { low, high, .. } = Track::still(phase.bounds()?);
        for axis in 0..2 {
            track.low[axis] = track.low[axis].min(low[axis] * scale - generation * velocity[axis]);
            track.high[axis] =
                track.high[axis].max(high[axis] * scale - generation * velocity[axis]);
        }
    }
    Some(track)
}

/// The cells around a small change and their box, if empty space surrounds them.
fn lone_picture(bitmap: &Bitmap, change: Rect) -> Option<(Picture, Rect)> {
    if change.width > SIDE || change.height > SIDE {
        return None;
    }
    let (left, width) = (change.x - SURROUNDINGS, change.width + 2 * SURROUNDINGS);
    let rows = change.y - SURROUNDINGS..change.bottom() + SURROUNDINGS;
    let (mut columns, mut occupied) = (0_u32, 0_u32);
    for y in rows.clone() {
        let row = bitmap.row(left, y) & ((1 << width) - 1);
        columns |= row;
        occupied |= u32::from(row != 0) << (y - rows.start);
    }
    let inner = |bits: u32, length: i64| {
        let (start, end) = (i64::from(bits.trailing_zeros()), i64::from(bits.checked_ilog2()?) + 1);
        (start > 0 && end < length).then_some((start, end - start))
    };
    let ((x, width), (y, height)) =
        (inner(columns, width)?, inner(occupied, rows.end - rows.start)?);
    let area = Rect { x: left + x, y: rows.start + y, width, height };
    Some((Picture::of(bitmap, area)?, area))
}
