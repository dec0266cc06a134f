//! Guns, puffers and rakes: one engine whose output streams away for ever.

mod candidates;
mod output;
mod proof;

use ca_pattern::{Cells, Point};

use crate::cells::{Offset, difference, exclusive_sum};
use crate::effort::{Effort, Halt};
use crate::fate::Inquiry;
use crate::periods::{first_generation, least_small_period};
use crate::velocity::Velocity;
use crate::{Classification, Kind};
use output::Output;
use proof::Proof;

/// An engine's period is some multiple of its population's: twice, if it is glide-symmetric.
const MULTIPLES: [u64; 6] = [1, 2, 3, 4, 5, 6];
/// How many periods ahead the ends of the streams are given to draw apart.
const PATIENCE: u64 = 512;
/// What an attempt may spend, however little has been spent before.
const LEAST_ALLOWANCE: u64 = 1 << 18;

/// Tries to prove the fate of a pattern whose population rises evenly with this period.
pub(crate) fn prove(
    inquiry: &mut Inquiry,
    now: u64,
    period: u64,
) -> Result<Option<Classification>, Halt> {
    let allowance = (inquiry.effort.spent() + LEAST_ALLOWANCE).min(inquiry.effort.left() / 4 * 3);
    let found = inquiry.attempt(allowance, |inquiry| {
        for period in MULTIPLES.map(|multiple| multiple * period) {
            let (earlier, later) = (inquiry.cells_at(now)?, inquiry.cells_at(now + period)?);
            let shifts = candidates::shifts(inquiry, &earlier, &later, period)?;
            if let Some(proof) = find_proof(inquiry, now, period, shifts)? {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    })?;
    let Some(first) = found.flatten() else { return Ok(None) };
    let fate = inquiry.attempt(u64::MAX, |inquiry| {
        if let Some(fate) = describe(inquiry, &first)? {
            return Ok(Some(fate));
        }
        // A single stream looks the same from both ends. Only its motion tells which is the engine.
        let [drift] = first.growing_ends().collect::<Vec<_>>()[..] else { return Ok(None) };
        let other_end = vec![[0, 1].map(|axis| first.shift[axis] + drift[axis])];
        match find_proof(inquiry, first.time, first.period, other_end)? {
            Some(second) => describe(inquiry, &second),
            None => Ok(None),
        }
    })?;
    if let Some(fate) = fate.flatten() {
        return Ok(Some(fate));
    }
    let fate = inquiry.attempt(u64::MAX, |inquiry| inquiry.draft(first.time, first.time))?;
    Ok(fate.map(|draft| Classification {
        kind: Kind::Growing,
        proven: true,
        growth_exponent: Some(1.0),
        complete_by: Some(first.time + 2 * first.period),
        linear_period: Some(first.period),
        ..draft
    }))
}

/// A proof from one of these points of view, at this generation or a later one.
fn find_proof(
    inquiry: &mut Inquiry,
    now: u64,
    period: u64,
    mut shifts: Vec<Offset>,
) -> Result<Option<Proof>, Halt> {
    let mut time = now;
    while !shifts.is_empty() && time <= 4 * now + PATIENCE * period {
        let mut frame = |laps: u64| inquiry.cells_at(time + laps * period);
        let three = [frame(0)?, frame(1)?, frame(2)?];
        if three[2].population() <= three[1].population() {
            break;
        }
        inquiry.effort.spend(shifts.len() as u64 * three[2].words().len() as u64)?;
        // Seen from the right place only the ends of the streams change, and they do not grow.
        let changes = |lap: usize, shift| difference(&three[lap], &three[lap + 1], shift);
        shifts.retain(|&shift| changes(0, shift).population() == changes(1, shift).population());
        let check = |&shift: &Offset| Proof::check(inquiry.dynamics(), &three, time, period, shift);
        if let Some(proof) = shifts.iter().find_map(check) {
            return Ok(Some(proof));
        }
        time += (time / 2).max(4 * period).next_multiple_of(period);
    }
    Ok(None)
}

/// The fate, if the proof's point of view is that of the engine.
fn describe(inquiry: &mut Inquiry, proof: &Proof) -> Result<Option<Classification>, Halt> {
    let Some(output) = Output::of(inquiry, proof)? else { return Ok(None) };
    let period = least_engine_period(inquiry, proof, &output.bystanders)?;
    let [dx, dy] = Velocity::new(proof.shift, proof.period).after(period).unwrap_or(proof.shift);
    let preperiod = starting_generation(inquiry, proof)?;
    let draft = inquiry.draft(preperiod, output.generation)?;
    Ok(Some(Classification {
        emits: output.emitted_in(proof.period / period),
        objects: Some(output.objects),
        growth_exponent: Some(1.0),
        complete_by: Some(proof.time + 2 * proof.period),
        linear_period: Some(proof.period),
        ..draft.proven(output.kind, preperiod, period.into(), Point::new(dx, dy))
    }))
}

/// The least period of all that moves with the engine, its streams included.
fn least_engine_period(
    inquiry: &mut Inquiry,
    proof: &Proof,
    bystanders: &Cells,
) -> Result<u64, Halt> {
    let start = inquiry.cells_at(proof.time)?;
    least_small_period(proof.period, |period| {
        let shift = Velocity::new(proof.shift, proof.period).after(period);
        let Some(shift) = shift.filter(|_| inquiry.dynamics().allows_period(period)) else {
            return Ok(false);
        };
        let changes = difference(&start, &inquiry.cells_at(proof.time + period)?, shift);
        Ok(changes
            .iter()
            .all(|at| proof.is_near_end(at.x, at.y) || bystanders.get(at.x, at.y) != 0))
    })
}

/// The generation from which the pattern is the engine and its output, run backward.
///
/// One period back, the pattern is the same but for the changes at the ends of the streams, and
/// those too are one period further back.
fn starting_generation(inquiry: &mut Inquiry, proof: &Proof) -> Result<u64, Halt> {
    first_generation(0, proof.time, &[], |generation| {
        let laps = (proof.time - generation).div_ceil(proof.period);
        let later = generation + laps * proof.period;
        let cells = inquiry.cells_at(later)?;
        let changes = difference(&cells, &inquiry.cells_at(later + proof.period)?, proof.shift);
        let actual = inquiry.cells_at(generation)?;
        // Each lap takes cells from a stream, so a distant collision is ruled out by counting.
        if laps > cells.population() + actual.population() {
            return Ok(false);
        }
        inquiry.effort.spend(laps.saturating_mul(Effort::of(&changes)))?;
        let ends = proof.split_by_end(&changes);
        let laps = laps as i64;
        let undone = ends.iter().flat_map(|(changes, drift)| {
            (1..=laps).map(move |lap| (changes, drift.map(|along| -lap * along)))
        });
        let predicted = exclusive_sum(undone.chain([(&cells, [0, 0])]));
        let [dx, dy] = proof.shift.map(|along| laps * along);
        Ok(actual.translated(dx, dy) == predicted)
    })
}
