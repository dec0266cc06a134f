//! Linear growth: guns, puffers and rakes, whose output streams away for ever.

mod bystanders;
mod ends;
mod proof;
mod shifts;
mod site;
mod sources;
mod stream;

use ca_pattern::Cells;

use crate::analysis::{Analysis, Course};
use crate::cells::{Offset, Pile, difference, exclusive_sum};
use crate::effort::{Effort, Halt};
use crate::periods::first_generation;
use crate::track::Track;
use crate::velocity::Velocity;
use crate::{Classification, Engine};
use ends::moved;
use proof::{Proof, Verdict};
use sources::Sources;

/// An engine's period is some multiple of its population's: twice, if it is glide-symmetric.
const MULTIPLES: [u64; 6] = [1, 2, 3, 4, 5, 6];
/// From this period on, half of it is tried first, in case only the sampling doubled it.
const LONG_PERIOD: u64 = 1 << 10;
/// The greatest multiple that is tried to bring a stream into step with an end.
const MAX_MULTIPLE: u64 = 64;
/// How many periods ahead the ends of the streams are given to draw apart.
const PATIENCE: u64 = 512;
/// What describing the engines may spend, however low the limit is.
const LEAST_DESCRIPTION: u64 = 1 << 24;
/// The most generations of a period that go into a part's tracks.
const TRACK_SAMPLES: u64 = 256;

/// Tries to prove the fate of a pattern whose population rises evenly with this period.
pub(crate) fn prove(
    analysis: &mut Analysis,
    now: u64,
    period: u64,
    allowance: u64,
) -> Result<Option<Classification>, Halt> {
    let half = Some(period / 2).filter(|_| period >= LONG_PERIOD);
    let found = analysis.attempt(allowance, |analysis| {
        for period in half.into_iter().chain(MULTIPLES.map(|multiple| multiple * period)) {
            let (earlier, later) = (analysis.cells_at(now)?, analysis.cells_at(now + period)?);
            let shifts = shifts::guess(analysis, &earlier, &later, period)?;
            if let Some(proof) = find_proof(analysis, now, period, shifts)? {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    })?;
    let Some(proof) = found.flatten() else { return Ok(None) };
    let allowance = analysis.limits.extended_work.saturating_mul(2).max(LEAST_DESCRIPTION);
    let sources = analysis.attempt(allowance, |analysis| Sources::of(analysis, &proof))?.flatten();
    analysis.effort.budget().check()?;
    Ok(analysis.attempt(u64::MAX, |analysis| describe(analysis, &proof, sources))?)
}

/// A proof from one of these points of view, at this generation or a later one.
fn find_proof(
    analysis: &mut Analysis,
    now: u64,
    mut period: u64,
    mut shifts: Vec<Offset>,
) -> Result<Option<Proof>, Halt> {
    let (mut time, mut may_multiply) = (now, true);
    while time <= 4 * now + PATIENCE * period {
        let mut lap = |laps: u64| analysis.cells_at(time + laps * period);
        let (first, second, third) = (lap(0)?, lap(1)?, lap(2)?);
        if second.population() <= first.population() {
            break;
        }
        analysis.effort.spend(shifts.len() as u64 * third.words().len() as u64)?;
        // Seen from the right place only the ends of the streams change, and they do not grow.
        let changes = |from, to, shift| difference(from, to, shift).population();
        shifts.retain(|&shift| changes(&first, &second, shift) == changes(&second, &third, shift));
        if shifts.is_empty() {
            break;
        }
        let laps = [first, second, third, analysis.cells_at(time + 3 * period)?];
        let mut wanted = None;
        for &shift in &shifts {
            match Proof::check(analysis, &laps, time, period, shift)? {
                Verdict::Holds(proof) => return Ok(Some(proof)),
                Verdict::NeedsMultiple(multiple) => {
                    wanted = Some(multiple.min(wanted.unwrap_or(multiple)))
                }
                Verdict::Fails => {}
            }
        }
        time += (time / 2).max(3 * period).next_multiple_of(period);
        if let Some(multiple) = wanted.filter(|&multiple| may_multiply && multiple <= MAX_MULTIPLE)
        {
            (period, may_multiply) = (period * multiple, false);
            shifts.iter_mut().for_each(|shift| *shift = shift.map(|along| along * multiple as i64));
        }
    }
    Ok(None)
}

fn describe(
    analysis: &mut Analysis,
    proof: &Proof,
    sources: Option<Sources>,
) -> Result<Classification, Halt> {
    let (engines, objects) = sources.map(|found| (found.engines, found.objects)).unzip();
    let preperiod = match engines.as_deref().and_then(Engine::combined) {
        Some(_) => starting_generation(analysis, proof)?,
        None => proof.time,
    };
    if analysis.is_part {
        analysis.course = Some(Course::Tracks(tracks(analysis, proof)?));
    }
    Ok(Classification {
        objects: objects.flatten(),
        complete_by: Some(proof.time + 2 * proof.period),
        linear_period: Some(proof.period),
        ..analysis.draft(preperiod, proof.time)?.with_engines(engines, preperiod)
    })
}

/// The generation from which the pattern is the engine and its output, run backward.
///
/// One period back, the pattern is the same but for the changes at the ends of the streams, and
/// those too are one period further back.
fn starting_generation(analysis: &mut Analysis, proof: &Proof) -> Result<u64, Halt> {
    first_generation(0, proof.time, &[], |generation| {
        let laps = (proof.time - generation).div_ceil(proof.period);
        let later = generation + laps * proof.period;
        let cells = analysis.cells_at(later)?;
        let changes = difference(&cells, &analysis.cells_at(later + proof.period)?, proof.shift);
        let actual = analysis.cells_at(generation)?;
        // Each lap takes cells from a stream, so a distant collision is ruled out by counting.
        if laps > cells.population() + actual.population() {
            return Ok(false);
        }
        analysis.effort.spend(laps.saturating_mul(Effort::of(&changes)))?;
        let shares = ends::deal(&proof.ends, &changes, later - proof.time, proof.period);
        let laps = laps as i64;
        let undone = shares.iter().zip(&proof.ends).flat_map(|(share, end)| {
            (1..=laps).map(move |lap| (share, end.drift.map(|along| -lap * along)))
        });
        let predicted = exclusive_sum(undone.chain([(&cells, [0, 0])]));
        let [dx, dy] = proof.shift.map(|along| laps * along);
        Ok(actual.translated(dx, dy) == predicted)
    })
}

/// Where cells can ever be. Those near an end move with it, and the rest with the hub. The repeat
/// that an end has just left behind is also copied all the way between the two.
fn tracks(analysis: &mut Analysis, proof: &Proof) -> Result<Vec<Track>, Halt> {
    let spacing = proof.period.div_ceil(TRACK_SAMPLES);
    let slack = analysis.dynamics().contact() * (spacing as i64 - 1) + 1;
    let mut courses = vec![[proof.shift; 2]];
    courses.extend(proof.ends.iter().flat_map(|end| [[end.shift; 2], [proof.shift, end.shift]]));
    let mut piles: Vec<Pile> = courses.iter().map(|_| Pile::default()).collect();
    let delays = (0..proof.period).step_by(spacing as usize);
    analysis.sample(&proof.cells, proof.time, delays, |effort, delay, cells| {
        effort.spend(cells.population() / 4)?;
        let offsets: Vec<Offset> =
            courses.iter().map(|course| moved(course[0], delay, proof.period)).collect();
        let mut shares = vec![Vec::new(); courses.len()];
        for cell in cells.iter() {
            let seen = |course: usize| [cell.x - offsets[course][0], cell.y - offsets[course][1]];
            let mut ends = 0..proof.ends.len();
            let near = ends.clone().find(|&end| proof.is_near_end(end, seen(1 + 2 * end)));
            let behind =
                ends.find(|&end| proof.is_in_lane(end, &proof.slab(end), seen(1 + 2 * end)));
            let owners = behind
                .map(|end| 2 + 2 * end)
                .into_iter()
                .chain([near.map_or(0, |end| 1 + 2 * end)]);
            owners.for_each(|course| shares[course].push(<(i64, i64)>::from(seen(course))));
        }
        piles.iter_mut().zip(shares).for_each(|(pile, share)| pile.add(&Cells::from_iter(share)));
        Ok(())
    })?;
    let track = |(pile, course): (Pile, [Offset; 2])| {
        let velocities = course.map(|shift| Velocity::new(shift, proof.period));
        Track::of_cells(&pile.finish(), velocities, proof.time, slack)
    };
    Ok(piles.into_iter().zip(courses).map(track).collect())
}
