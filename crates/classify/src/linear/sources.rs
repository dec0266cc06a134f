//! Finds the engines of a proof, whichever point of view that happened to take.
//!
//! Around each site the pattern repeats, so contact in one period settles which of its cells ever
//! come into contact. Each such *family* evolves as it would alone. Its streams carry a whole number
//! of each object past the site in a period, and it is an engine if more of something leaves than
//! arrives. A ship that merely flies beside a trail, an oscillator beside a gun, and the end of a
//! stream that only seems to stand still all fail that test.

use std::collections::BTreeMap;
use std::sync::Arc;

use ca_pattern::{Cell, Cells};
use rustc_hash::FxHashSet;

use super::bystanders;
use super::proof::Proof;
use super::site::Site;
use super::stream::{Stream, flux};
use crate::analysis::Analysis;
use crate::ash::{Body, Families};
use crate::cells::Offset;
use crate::effort::Halt;
use crate::periods::least_small_period;
use crate::velocity::Velocity;
use crate::{Engine, Kind, Object, ObjectCounts};

pub(super) struct Sources {
    pub engines: Vec<Engine>,
    /// What is no part of an engine's workings, at the time of the proof.
    pub objects: Option<ObjectCounts>,
}

/// What leaves a family in each period, less what arrives.
#[derive(Default)]
struct Balance {
    objects: BTreeMap<(Velocity, String), (Arc<Object>, i64)>,
    /// In cells.
    wick: i64,
    wick_is_debris: bool,
}

impl Sources {
    /// `None` if what passes some site cannot be counted.
    pub fn of(analysis: &mut Analysis, proof: &Proof) -> Result<Option<Self>, Halt> {
        let streams = (0..proof.ends.len()).map(|end| Stream::behind(analysis, proof, end));
        let streams: Vec<Stream> = streams.collect::<Result<_, _>>()?;
        let lineage = analysis.lineage(&proof.cells, proof.time, proof.period)?;
        // Named here, where a limit is reported as one. `balances` finds the names in the orbits.
        analysis.objects_of(streams.iter().flat_map(|it| &it.bodies).map(|(body, _)| body))?;

        let (mut engines, mut free) = (Vec::new(), FreeBodies::default());
        for site in Site::all(proof) {
            analysis.effort.spend(proof.cells.population() / 4)?;
            let families = lineage.closed(site.shift, |cell| site.holds(cell));
            let Some(balances) = balances(analysis, proof, &site, &streams, &families) else {
                return Ok(None);
            };
            let parts = families.parts();
            for (family, cells) in parts.iter().enumerate() {
                match balances.get(&family) {
                    Some(balance) if balance.amounts().any(|amount| amount > 0) => {
                        // What it takes in comes from beyond the family, so all must be run.
                        let is_fed = balance.amounts().any(|amount| amount < 0);
                        let is_foreign =
                            |cell: Cell| site.holds(cell) && cells.get(cell.x, cell.y) == 0;
                        if is_fed && proof.cells.iter().any(is_foreign) {
                            return Ok(None);
                        }
                        let cells = if is_fed { &proof.cells } else { cells };
                        engines.push(balance.engine(analysis, proof, &site, cells, &mut free)?);
                    }
                    None if cells.iter().all(|cell| site.holds(cell)) => {
                        free.add_family(analysis, proof, cells)?
                    }
                    _ => {}
                }
            }
        }
        for (end, stream) in proof.ends.iter().zip(&streams) {
            stream
                .bodies
                .iter()
                .for_each(|(body, cells)| free.add_stream(proof, body, cells, end.drift));
        }
        let objects = (!free.has_gaps).then(|| analysis.objects_of(&free.bodies)).transpose()?;
        Ok((!engines.is_empty()).then_some(Self { engines, objects }))
    }
}

/// By family, for those whose streams move past the site.
fn balances(
    analysis: &mut Analysis,
    proof: &Proof,
    site: &Site,
    streams: &[Stream],
    families: &Families,
) -> Option<BTreeMap<usize, Balance>> {
    let own = site.velocity();
    let mut balances: BTreeMap<usize, Balance> = BTreeMap::new();
    for &(end, outward) in &site.streams {
        let stream = &streams[end];
        let mut counts: BTreeMap<_, (Arc<Object>, u64)> = BTreeMap::new();
        for (body, cells) in stream.bodies.iter().filter(|(body, _)| body.velocity() != own) {
            let family = cells.iter().next().and_then(|cell| families.at(cell.x, cell.y))?;
            for (object, count) in analysis.objects_of([body]).ok()?.times(1) {
                let key = (family, body.velocity(), object.apgcode().to_owned());
                counts.entry(key).or_insert((object, 0)).1 += count;
            }
        }
        for ((family, velocity, apgcode), (object, count)) in counts {
            let objects = &mut balances.entry(family).or_default().objects;
            objects.entry((velocity, apgcode)).or_insert((object, 0)).1 +=
                outward * flux(proof, end, count, velocity, site.shift)?;
        }

        let mut wicks: BTreeMap<usize, u64> = BTreeMap::new();
        for cell in stream.wick.iter() {
            *wicks.entry(families.at(cell.x, cell.y)?).or_default() += 1;
        }
        for (family, cells) in wicks {
            let balance = balances.entry(family).or_default();
            balance.wick_is_debris |= !stream.is_led_by_ships;
            balance.wick += match stream.wick_velocity {
                Some(velocity) => outward * flux(proof, end, cells, velocity, site.shift)?,
                // Who stretches a wave that passes a third site cannot be told.
                None if proof.inner(end).or(proof.outer(end)).is_some() => return None,
                None => cells as i64,
            };
        }
    }
    Some(balances)
}

impl Balance {
    fn amounts(&self) -> impl Iterator<Item = i64> {
        self.objects.values().map(|&(_, count)| count).chain([self.wick])
    }

    /// Describes a family that sends something out, and gives its bystanders to `free`.
    fn engine(
        &self,
        analysis: &mut Analysis,
        proof: &Proof,
        site: &Site,
        family: &Cells,
        free: &mut FreeBodies,
    ) -> Result<Engine, Halt> {
        let velocity = site.velocity();
        let mut period = least_small_period(proof.period, |part| {
            site.repeats(analysis, family, part, |_| true)
        })?;
        let output_period = least_small_period(period, |part| {
            site.repeats(analysis, family, part, |cell| site.is_in_slab(cell))
        })?;
        let mut workings = family.clone();
        least_small_period(period / output_period, |laps| {
            let shorter = laps * output_period;
            let rest = bystanders::leave_out(analysis, site, &workings, shorter, period / shorter)?;
            Ok::<_, Halt>(rest.map(|rest| (workings, period) = (rest, shorter)).is_some())
        })?;
        free.add_family(analysis, proof, &(family - &workings))?;

        let emitted = || self.objects.iter().filter(|(_, (_, count))| *count > 0);
        let has_debris = emitted().any(|((velocity, _), _)| *velocity == Velocity::REST)
            || (self.wick > 0 && self.wick_is_debris);
        let kind = match velocity {
            Velocity::REST => Kind::Gun,
            _ if has_debris => Kind::Puffer,
            _ => Kind::Rake,
        };
        let laps = proof.period / period;
        let shares = emitted().map(|(_, (object, count))| {
            count
                .unsigned_abs()
                .is_multiple_of(laps)
                .then(|| (Arc::clone(object), count.unsigned_abs() / laps))
        });
        let emits =
            shares.collect::<Option<Vec<_>>>().filter(|_| self.wick <= 0).map(ObjectCounts::of);
        let displacement = velocity.after(period).unwrap_or(site.shift).into();
        Ok(Engine { kind, period, displacement, output_period, emits })
    }
}

/// The bodies outside the engines, each counted once.
#[derive(Default)]
struct FreeBodies {
    bodies: Vec<Body>,
    taken: FxHashSet<Offset>,
    /// Whether something outside the engines could not be made a body.
    has_gaps: bool,
}

impl FreeBodies {
    /// Takes cells that keep their place at a site.
    fn add_family(
        &mut self,
        analysis: &mut Analysis,
        proof: &Proof,
        cells: &Cells,
    ) -> Result<(), Halt> {
        let body = analysis.body(cells, proof.time, proof.period)?;
        self.has_gaps |= body.is_none() && !cells.is_empty();
        body.iter().for_each(|body| self.add(body, cells.iter()));
        Ok(())
    }

    /// Takes a body of a stream and its copies in both directions, as far as they go on.
    fn add_stream(&mut self, proof: &Proof, body: &Body, cells: &Cells, [dx, dy]: Offset) {
        let copy = |at: i64| {
            cells.iter().map(move |cell| Cell { x: cell.x + at * dx, y: cell.y + at * dy, ..cell })
        };
        let is_there =
            |&at: &i64| copy(at).all(|cell| proof.cells.get(cell.x, cell.y) == cell.state);
        let (outward, inward) =
            ((0..).take_while(is_there), (1..).map(|at| -at).take_while(is_there));
        outward.chain(inward).for_each(|at| self.add(body, copy(at)));
    }

    fn add(&mut self, body: &Body, cells: impl Iterator<Item = Cell> + Clone) {
        let places = cells.map(|cell| [cell.x, cell.y]);
        if !places.clone().any(|place| self.taken.contains(&place)) {
            self.taken.extend(places);
            self.bodies.push(body.clone());
        }
    }
}
