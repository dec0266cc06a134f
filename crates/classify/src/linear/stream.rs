//! What a stream is made of, and how much of it passes an observer.

use ca_pattern::{Cell, Cells, CellsBuilder};

use super::ends::project;
use super::proof::Proof;
use crate::analysis::Analysis;
use crate::ash::{Body, Finder, Kinship};
use crate::cells::{Offset, difference, union};
use crate::effort::{Effort, Halt};
use crate::velocity::Velocity;

/// One repeat of the stream behind an end, at the time of the proof.
#[derive(Default)]
pub(super) struct Stream {
    /// What is periodic alone: each body, and its cells.
    pub bodies: Vec<(Body, Cells)>,
    /// What does not come apart.
    pub wick: Cells,
    /// The velocity of the wick's substance. It has none if it is a wave, which both ends stretch.
    pub wick_velocity: Option<Velocity>,
    /// Whether its front flies on by itself, so that it is really a dense stream of ships.
    pub is_led_by_ships: bool,
}

impl Stream {
    pub fn behind(analysis: &mut Analysis, proof: &Proof, end: usize) -> Result<Self, Halt> {
        let slab = proof.slab_cells(end);
        let mut stream = Self { wick: slab.clone(), ..Self::default() };
        // Its objects have periods that divide the proof's, but mostly far shorter ones.
        let (mut horizon, mut kinship) =
            (Finder::QUICK_HORIZON.min(proof.period), Kinship::Contact);
        while !stream.wick.is_empty() {
            let bodies = take_apart(analysis, proof, end, &slab, horizon, kinship)?;
            let parts = fold(proof, end, &union(bodies.iter().map(|(_, cells)| cells)));
            let wick = difference(&slab, &parts, [0, 0]);
            if wick.population() < stream.wick.population() {
                (stream.bodies, stream.wick) = (bodies, wick);
            }
            (horizon, kinship) = match kinship {
                Kinship::Contact => (horizon, Kinship::Neighbours),
                _ if horizon == proof.period => break,
                _ => (proof.period.min(4 * horizon), Kinship::Contact),
            };
        }
        if !stream.wick.is_empty() {
            let ships = leading_ships(analysis, proof, end)?;
            let passes_rest = project(proof.ends[end].heading, proof.shift)[1] == 0;
            stream.is_led_by_ships = ships.is_some_and(|velocity| velocity != Velocity::REST);
            stream.wick_velocity = ships.or(passes_rest.then_some(Velocity::REST));
        }
        Ok(stream)
    }
}

/// How many of `count` things in each repeat of the stream behind `end` pass outward in one period,
/// for an observer who moves by `observer`. `None` if that is no whole number.
pub(super) fn flux(
    proof: &Proof,
    end: usize,
    count: u64,
    velocity: Velocity,
    observer: Offset,
) -> Option<i64> {
    let (end, own_period) = (&proof.ends[end], i128::from(velocity.period));
    let relative = project(end.heading, velocity.shift)[0] * i128::from(proof.period)
        - project(end.heading, observer)[0] * own_period;
    let (passing, repeat) = (i128::from(count) * relative, end.speed() * own_period);
    (passing % repeat == 0).then(|| i64::try_from(passing / repeat).ok())?
}

/// The bodies that the middle of a long copy of the stream falls into within this horizon. Each is
/// checked to be in the stream now and a period later, and so in every period.
fn take_apart(
    analysis: &mut Analysis,
    proof: &Proof,
    end: usize,
    slab: &Cells,
    horizon: u64,
    kinship: Kinship,
) -> Result<Vec<(Body, Cells)>, Halt> {
    let [dx, dy] = proof.ends[end].drift;
    let breadth = slab.bounds().map_or(0, |all| all.width.min(all.height));
    let damage = analysis.dynamics().contact() * (horizon as i64 + 1) + breadth;
    let copies = damage / dx.abs().max(dy.abs()) + 1;
    analysis.effort.spend(2 * copies as u64 * Effort::of(slab))?;
    let mut long = CellsBuilder::default();
    (-copies..=copies).for_each(|copy| long.add_cells(slab, copy * dx, copy * dy));

    let odd = analysis.parity(proof.time);
    let Analysis { classifier, effort, .. } = analysis;
    let finder = &mut classifier.catalogue.finder;
    let survey = finder.survey(&long.finish(), odd, horizon, kinship, effort)?;
    let is_in_stream = |cells: &Cells| {
        fold(proof, end, cells).iter().all(|cell| slab.get(cell.x, cell.y) == cell.state)
    };
    let middle = proof.slab(end);
    let place = |body: Body| {
        let at = |delay: u64| body.cells_at(&finder.dynamics, delay as i64 - horizon as i64);
        let cells = at(0);
        let first = cells.iter().next()?;
        let is_genuine = proof.is_in_lane(end, &middle, [first.x, first.y])
            && is_in_stream(&cells)
            && is_in_stream(&at(proof.period).translated(-proof.shift[0], -proof.shift[1]));
        is_genuine.then_some((body, cells))
    };
    Ok(survey.bodies.into_iter().filter_map(place).collect())
}

/// Each cell moved along the stream by whole repeats, into the slab.
fn fold(proof: &Proof, end: usize, cells: &Cells) -> Cells {
    let (start, end) = (proof.slab(end).start, &proof.ends[end]);
    let onto_slab = |cell: Cell| {
        let along = project(end.heading, [cell.x, cell.y])[0];
        let repeats = (along - start).div_euclid(end.speed()) as i64;
        Cell { x: cell.x - repeats * end.drift[0], y: cell.y - repeats * end.drift[1], ..cell }
    };
    cells.iter().map(onto_slab).collect()
}

/// The velocity of either end of a wick, if what arrives there in a period goes on by itself.
fn leading_ships(
    analysis: &mut Analysis,
    proof: &Proof,
    end: usize,
) -> Result<Option<Velocity>, Halt> {
    let next = analysis.cells_at(proof.time + proof.period)?;
    let outer = proof.ends[end].shift;
    let inner = proof.inner(end).map_or(proof.shift, |inner| proof.ends[inner].shift);
    let (slab, before) = (proof.slab(end), proof.inner(end).map(|inner| proof.threshold(inner)));
    let beyond = proof.outer(end).map(|outer| proof.threshold(outer));
    let sides = [
        (outer, inner, slab.end..beyond.unwrap_or(i128::MAX)),
        (inner, outer, before.unwrap_or(i128::MIN)..slab.start),
    ];
    for (front, source, stretch) in sides {
        let changes = difference(&proof.cells, &next, source);
        let arrival = |at: Cell| {
            let (x, y) = (at.x + source[0], at.y + source[1]);
            Cell { x, y, state: next.get(x, y) }
        };
        let is_at_front = |at: &Cell| proof.is_in_lane(end, &stretch, [at.x, at.y]);
        let arrivals: Cells = changes.iter().filter(is_at_front).map(arrival).collect();
        let body = analysis.body(&arrivals, proof.time, proof.period)?;
        let velocity = Velocity::new(front, proof.period);
        if body.is_some_and(|body| body.velocity() == velocity) {
            return Ok(Some(velocity));
        }
    }
    Ok(None)
}
