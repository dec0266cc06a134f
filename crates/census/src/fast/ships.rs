//! Finds the spaceships that are leaving an arena.

use std::sync::Arc;

use ca_pattern::{Cells, Rect};
use ca_stepper::Stepper;
use rustc_hash::FxHashMap;

use super::Overflow;
use super::arena::Arena;
use super::bitmap::CENTRE;
use super::cluster::Cluster;
use super::fleet::{Fleet, Ship};
use super::picture::{self, Picture, SIDE, make_room};
use super::stepping::STRIDE;
use super::track::Track;
use super::trial::Trial;
use crate::soup_classifier::SoupClassifier;

/// How long a picture is followed. Even at light speed it stays within the room.
const MAX_STEPS: usize = 48;
/// The empty space around a cluster that makes it worth a look.
const MOAT: i64 = 6;
/// In a pattern wider or taller than this, crowded clusters get a look too, now and then.
const SPRAWL: i64 = 128;
const SPRAWL_INTERVAL: u64 = 256;

pub struct ShipFinder {
    /// Boxes around the changes that may be ships.
    pub candidates: Vec<Rect>,
    picture: Vec<u16>,
    known: FxHashMap<Box<Picture>, Option<Arc<Ship>>>,
    trial: Trial,
    spatial_period: i64,
}

impl ShipFinder {
    pub fn new(stepper: &Stepper) -> Self {
        let (trial, spatial_period) = (Trial::new(stepper), stepper.rule().spatial_period().into());
        let (candidates, picture, known) = Default::default();
        Self { candidates, picture, known, trial, spatial_period }
    }

    /// Moves the candidates that are leaving from the arena to the fleet, and says if there were any.
    pub fn remove_escaping(
        &mut self,
        arena: &mut Arena,
        fleet: &mut Fleet,
        generation: u64,
        classifier: &mut SoupClassifier,
    ) -> Result<bool, Overflow> {
        if !generation.is_multiple_of(SPRAWL_INTERVAL) && !self.candidates.iter().any(is_small) {
            return Ok(false);
        }
        let (before, mut bounds) = (fleet.len(), arena.cells.trim());
        let is_thorough = bounds.is_some_and(|bounds| is_thorough(bounds, generation));
        self.candidates.retain(|change| is_thorough || is_small(change));
        // Ships that travel together shield each other, so all come out before any is judged.
        let mut index = 0;
        while let Some((&change, all)) = self.candidates.get(index).zip(bounds) {
            let cells = frontiers(change, all).filter_map(|edge| arena.cells.any_cell(edge));
            // A small change is one thing, whichever edge it is found from.
            let mut cells = cells.take(if is_small(&change) { 1 } else { 4 }).peekable();
            if cells.peek().is_none() {
                index += 1;
                continue;
            }
            let admitted = cells.find_map(|cell| {
                let (cluster, ship) = self.ship_at(arena, cell, is_thorough, classifier)?;
                fleet.admit(ship, [cluster.area.x, cluster.area.y], generation).then_some(cluster)
            });
            if let Some(cluster) = admitted {
                cluster.remove_from(&mut arena.cells);
                arena.stir(cluster.area);
                (bounds, index) = (arena.cells.trim(), 0);
            } else {
                self.candidates.swap_remove(index);
            }
        }
        if let Some(bounds) = bounds.filter(|_| fleet.len() > before) {
            fleet.restore_threatened(arena, bounds, generation)?;
        }
        Ok(fleet.len() > before)
    }

    fn ship_at(
        &mut self,
        arena: &Arena,
        (x, y): (i64, i64),
        may_be_crowded: bool,
        classifier: &mut SoupClassifier,
    ) -> Option<(Cluster, Arc<Ship>)> {
        let mut ship = |cluster: Option<Cluster>| {
            let cluster = cluster?.aligned(self.spatial_period)?;
            (may_be_crowded || cluster.has_moat(&arena.cells, MOAT)).then_some(())?;
            self.picture.clear();
            cluster.draw(&arena.cells, &mut self.picture);
            Some((cluster, self.identify(classifier)?))
        };
        // Ships in close formation are too near each other to leave one by one.
        let flotilla = may_be_crowded.then(|| ship(Cluster::around::<4>(&arena.cells, x, y)));
        flotilla.flatten().or_else(|| ship(Cluster::around::<2>(&arena.cells, x, y)))
    }

    fn identify(&mut self, classifier: &mut SoupClassifier) -> Option<Arc<Ship>> {
        if let Some(known) = self.known.get(&self.picture[..]) {
            return known.clone();
        }
        let cells = picture::cells(&self.picture, self.trial.bitmap().planes.len());
        let ship = self.recurrence(&cells).and_then(|(period, velocity)| {
            let objects = classifier.objects_of(&cells, period as u64)?;
            self.trial.start(&cells);
            let later = (1..period).map(|_| self.trial.step().map(|_| self.trial.cells()));
            let phases = [Some(cells)].into_iter().chain(later).collect::<Option<Vec<_>>>()?;
            Some(Arc::new(Ship { track: Track::around(&phases, velocity)?, phases, objects }))
        });
        make_room(&mut self.known);
        self.known.insert(self.picture[..].into(), ship.clone());
        ship
    }

    /// A multiple of the period and the displacement in that time, if the picture soon recurs
    /// elsewhere and stays small.
    fn recurrence(&mut self, cells: &Cells) -> Option<(usize, [i64; 2])> {
        self.trial.start(cells);
        let mut seen = Vec::new();
        for step in 1..=MAX_STEPS {
            let area = picture::frame(self.trial.leap()?, self.spatial_period)?;
            let masks = &[u16::MAX; SIDE as usize][..area.height as usize];
            let mut now = Vec::new();
            picture::append(&mut now, self.trial.bitmap(), [area.x, area.y], masks);
            if now == self.picture {
                let displacement = [area.x - CENTRE.0, area.y - CENTRE.1];
                return (displacement != [0, 0]).then_some((step * STRIDE as usize, displacement));
            } else if seen.contains(&now) {
                return None;
            }
            seen.push(now);
        }
        None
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
