//! Takes a collection apart, and proves each part at its own period.
//!
//! The parts are only a guess. Each is followed alone, to a proof that bounds where its cells can
//! ever be. If at some generation the pattern is the union of the parts, and from then on no two of
//! those bounds come into contact, then it is their union for ever.

use ca_pattern::{Cells, Rect};
use num_traits::ToPrimitive;

use super::{envelope, settling};
use crate::analysis::{Analysis, Course};
use crate::ash::{Ash, Body, Finder, Outlook};
use crate::cells::union;
use crate::effort::Halt;
use crate::engine::common_period;
use crate::periods::first_generation;
use crate::track::Track;
use crate::{Classification, Engine, ObjectCounts};

/// How many times the generation is doubled for strays to get past the other parts.
const DOUBLINGS: u32 = 6;

/// A part that grows faster than this power of time will never be proven.
const EXPLOSIVE: f64 = 1.5;

/// Follows one part to its fate.
pub(super) type Decide = fn(&mut Analysis) -> Classification;

pub(super) enum Division {
    Proven(Box<Classification>),
    /// It may work later, when more has been seen of the pattern.
    Unproven,
    /// There is only one part, or a part explodes.
    Futile,
}

/// A part that grows.
struct Growing {
    start: Cells,
    fate: Classification,
    tracks: Vec<Track>,
}

/// A part that ends as bodies, which count from generation `at`.
struct Settled {
    start: Cells,
    bodies: Vec<Body>,
    at: u64,
    preperiod: u64,
}

pub(super) fn prove(analysis: &mut Analysis, now: u64, decide: Decide) -> Result<Division, Halt> {
    let Some(mut parts) = envelope::separate(analysis, now)? else { return Ok(Division::Unproven) };
    if parts.len() <= 1 {
        return Ok(Division::Futile);
    }
    let (mut growing, mut settled, mut restless) = (Vec::new(), Vec::new(), Vec::new());
    // The largest is the likeliest to fail.
    parts.sort_by_key(|part| std::cmp::Reverse(part.words().len()));
    for start in parts {
        match analysis.body(&start, 0, Finder::QUICK_HORIZON)? {
            Some(body) => settled.push(Settled { start, bodies: vec![body], at: 0, preperiod: 0 }),
            None => restless.push(start),
        }
    }
    for start in restless {
        let mut part = analysis.part(start.clone());
        let (fate, course, spent) = (decide(&mut part), part.course, part.effort.spent());
        fate.stopped.map_or(Ok(()), Err)?;
        analysis.effort.spend(spent)?;
        let (preperiod, period) =
            (fate.preperiod.unwrap_or(0), fate.period.as_ref().and_then(ToPrimitive::to_u64));
        // What happened later than the guess looked may have lacked a neighbour.
        if preperiod > now {
            return Ok(Division::Unproven);
        }
        match (course.filter(|_| fate.proven), period, fate.pattern.to_cells()) {
            (Some(Course::Tracks(tracks)), ..) => growing.push(Growing { start, fate, tracks }),
            (Some(Course::Bodies(bodies, at)), ..) => {
                settled.push(Settled { start, bodies, at, preperiod })
            }
            (None, Some(period), Ok(cells)) => {
                let bodies = Vec::from_iter(analysis.body(&cells, preperiod, period)?);
                if bodies.is_empty() != cells.is_empty() {
                    return Ok(Division::Unproven);
                }
                settled.push(Settled { start, bodies, at: preperiod, preperiod });
            }
            _ if fate.growth_exponent > Some(EXPLOSIVE) => return Ok(Division::Futile),
            _ => return Ok(Division::Unproven),
        }
    }

    let Some((ash, at, clear_after)) = gather(analysis, &settled)? else {
        return Ok(Division::Unproven);
    };
    let fate = match growing.is_empty() {
        true if analysis.cells_at(at)? == ash.cells_at(analysis.dynamics(), 0) => {
            settling::describe(analysis, &ash, at, clear_after)?
        }
        true => None,
        false => describe_growth(analysis, growing, &settled, &ash, at + clear_after, at)?,
    };
    Ok(fate.map_or(Division::Unproven, |fate| Division::Proven(fate.into())))
}

/// Whether these parts of generation 0, each run alone, make up this generation.
fn is_union<'a>(
    analysis: &mut Analysis,
    starts: impl IntoIterator<Item = &'a Cells>,
    generation: u64,
) -> Result<bool, Halt> {
    let later = starts.into_iter().map(|start| analysis.advance(start, 0, generation));
    let later: Vec<Cells> = later.collect::<Result<_, _>>()?;
    Ok(union(&later) == analysis.cells_at(generation)?)
}

/// All the bodies at one generation, that generation, and how much later they are all apart.
fn gather(analysis: &mut Analysis, settled: &[Settled]) -> Result<Option<(Ash, u64, u64)>, Halt> {
    let at = settled.iter().map(|part| part.at).max().unwrap_or(0);
    let mut bodies = Vec::new();
    for part in settled {
        for earlier in &part.bodies {
            bodies.extend(match part.at == at {
                true => Some(earlier.clone()),
                false => {
                    let cells = earlier.cells_at(analysis.dynamics(), (at - part.at) as i64);
                    analysis.body(&cells, at, earlier.orbit.period)?
                }
            });
        }
    }
    let odd = analysis.parity(at);
    let Analysis { classifier, effort, .. } = analysis;
    let finder = &mut classifier.catalogue.finder;
    let Some(ash) = finder.join_neighbours(bodies, odd, Finder::QUICK_HORIZON, effort)? else {
        return Ok(None);
    };
    Ok(match ash.outlook(&finder.dynamics, effort)? {
        Outlook::Clear(after) => Some((ash, at, after)),
        Outlook::Clash(_) => None,
    })
}

/// `ash` is the settled parts at generation `at`, and its bodies are apart from `clear_from` on.
fn describe_growth(
    analysis: &mut Analysis,
    mut growing: Vec<Growing>,
    settled: &[Settled],
    ash: &Ash,
    clear_from: u64,
    at: u64,
) -> Result<Option<Classification>, Halt> {
    let mut tracks: Vec<Vec<Track>> =
        growing.iter_mut().map(|part| std::mem::take(&mut part.tracks)).collect();
    tracks.push(ash_tracks(ash, at));
    let first = tracks.iter().flatten().map(Track::since).max().unwrap_or(at);
    let Some(apart_from) = first_apart(analysis, &mut tracks, first)? else { return Ok(None) };
    let mut later = vec![ash.cells_at(analysis.dynamics(), (apart_from - at) as i64)];
    for part in &growing {
        later.push(analysis.advance(&part.start, 0, apart_from)?);
    }
    if union(&later) != analysis.cells_at(apart_from)? {
        return Ok(None);
    }

    let fates = || growing.iter().map(|part| &part.fate);
    let engines: Option<Vec<Vec<Engine>>> = fates().map(|fate| fate.engines.clone()).collect();
    let engines = engines.map(|each| each.concat());
    let mut preperiod = None;
    if engines.as_deref().and_then(Engine::combined).is_some() {
        let each = fates()
            .filter_map(|fate| fate.preperiod)
            .chain(settled.iter().map(|part| part.preperiod));
        let starts =
            || growing.iter().map(|part| &part.start).chain(settled.iter().map(|part| &part.start));
        preperiod =
            Some(first_generation(each.max().unwrap_or(0), apart_from, &[], |generation| {
                is_union(analysis, starts(), generation)
            })?);
    }
    // The output of several parts was counted at different generations.
    let (mut objects, mut followed) = (None, apart_from);
    if let [Growing { fate: Classification { objects: Some(own), generations, .. }, .. }] =
        &growing[..]
        && settled.iter().all(|part| *generations >= part.preperiod.into())
    {
        let others = analysis.objects_of(&ash.bodies)?;
        objects = Some(ObjectCounts::of(own.times(1).chain(others.times(1))));
        followed = generations.to_u64().unwrap_or(apart_from);
    }
    let periods = || fates().filter_map(|fate| fate.linear_period);
    let longest = periods().chain(ash.bodies.iter().map(|body| body.orbit.period)).max();
    let shown = preperiod.unwrap_or(followed);
    Ok(Some(Classification {
        objects,
        complete_by: longest.map(|longest| apart_from.max(clear_from) + 2 * longest),
        linear_period: common_period(periods()),
        ..analysis.draft(shown, followed)?.with_engines(engines, shown)
    }))
}

fn ash_tracks(ash: &Ash, at: u64) -> Vec<Track> {
    let reach = |body: &Body| {
        let ((x, right), (y, bottom)) = (body.reach(0), body.reach(1));
        Rect { x, y, width: right - x + 1, height: bottom - y + 1 }
    };
    let convoys = ash.bodies.chunk_by(|a, b| a.velocity() == b.velocity());
    let track = |convoy: &[Body]| {
        Track::new(convoy.iter().map(reach).collect(), [convoy[0].velocity(); 2], at, 0)
    };
    convoys.map(track).collect()
}

/// A generation, from `first` on, after which no two parts are ever in contact.
fn first_apart(
    analysis: &mut Analysis,
    parts: &mut [Vec<Track>],
    first: u64,
) -> Result<Option<u64>, Halt> {
    let (gap, mut from, mut doublings) = (analysis.dynamics().contact(), first, 0);
    for later in 1..parts.len() {
        let (earlier, rest) = parts.split_at_mut(later);
        for own in earlier.iter_mut().flatten() {
            for other in &mut rest[0] {
                while !own.stays_apart(other, from, gap, &mut analysis.effort)? {
                    if doublings == DOUBLINGS {
                        return Ok(None);
                    }
                    (from, doublings) = (2 * from + 1, doublings + 1);
                }
            }
        }
    }
    Ok(Some(from))
}
