//! Guesses which cells of a pattern never have anything to do with each other.

use ca_pattern::{Cells, CellsBuilder, Rect};

use crate::analysis::Analysis;
use crate::cells::{Clusters, Pile, union};
use crate::effort::Halt;

/// The generations that are looked at in each doubling of time.
const SAMPLES: u64 = 128;
/// How many times the distance of contact a part may have reached unseen.
const UNSEEN_REACH: i64 = 6;

/// Cells that were not seen near the ground of any others.
struct Part {
    start: Cells,
    /// What lies on their ground at the last generation seen.
    end: Cells,
    ground: Rect,
}

/// Generation 0, cut into parts that keep off each other's ground up to about generation `until`.
/// `None` if some part, run alone, turns out not to.
pub(super) fn separate(analysis: &mut Analysis, until: u64) -> Result<Option<Vec<Cells>>, Halt> {
    let start = analysis.cells_at(0)?;
    // An odd stride sees every phase of the commonest periods.
    let (parts, seen) = watch(analysis, &start, until, |now| (now / SAMPLES) | 1)?;
    let failed = failed_grounds(analysis, &parts, seen)?;

    // A brief touch falls between the samples, so those parts and their neighbours are watched closely.
    let reach = UNSEEN_REACH * analysis.dynamics().contact();
    analysis.effort.spend((parts.len() * failed.len() / 64) as u64)?;
    let (doubtful, mut parts): (Vec<Part>, Vec<Part>) = parts
        .into_iter()
        .partition(|part| failed.iter().any(|&ground| part.ground.is_near(ground, reach)));
    if !failed.is_empty() {
        let rest = union(doubtful.iter().map(|part| &part.start));
        if 2 * rest.population() > start.population() {
            return Ok(None);
        }
        let (closer, seen) = watch(analysis, &rest, seen, |_| 1)?;
        if !failed_grounds(analysis, &closer, seen)?.is_empty() {
            return Ok(None);
        }
        parts.extend(closer);
    }
    Ok(Some(parts.into_iter().map(|part| part.start).filter(|start| !start.is_empty()).collect()))
}

/// The parts of some cells of generation 0, and the last generation seen. It ends early with one part.
fn watch(
    analysis: &mut Analysis,
    start: &Cells,
    until: u64,
    stride_at: impl Fn(u64) -> u64,
) -> Result<(Vec<Part>, u64), Halt> {
    let (gap, free) = (analysis.dynamics().contact(), analysis.dynamics().free_axes());
    let (mut envelope, mut cells, mut now) = (start.clone(), start.clone(), 0);
    loop {
        analysis.effort.spend(start.population() / 4)?;
        let clusters = Clusters::new(&envelope, gap, free, analysis.effort.budget())?;
        let first = clusters.label(start).next().map(|(_, ground)| ground);
        if now >= until || clusters.label(start).all(|(_, ground)| Some(ground) == first) {
            let [starts, ends] = [start, &cells].map(|cells| {
                let mut parts = vec![CellsBuilder::default(); clusters.len()];
                clusters.label(cells).for_each(|(at, part)| parts[part].add(at.x, at.y, at.state));
                parts.into_iter().map(CellsBuilder::finish)
            });
            let part = |(index, (start, end))| Part { start, end, ground: clusters.bounds(index) };
            return Ok((starts.zip(ends).enumerate().map(part).collect(), now));
        }

        let (stride, mut pile) = (stride_at(now), Pile::default());
        pile.add(&envelope);
        let samples = (now / stride).max(SAMPLES).min((until - now).div_ceil(stride));
        let delays = (1..=samples).map(|index| index * stride);
        analysis.sample(&std::mem::take(&mut cells), now, delays, |_, _, later| {
            pile.add(&later);
            cells = later;
            Ok(())
        })?;
        (envelope, now) = (pile.finish(), now + samples * stride);
    }
}

/// The grounds of the parts that do not become alone what they became in company.
fn failed_grounds(
    analysis: &mut Analysis,
    parts: &[Part],
    generation: u64,
) -> Result<Vec<Rect>, Halt> {
    let (whole, mut failed) = (union(parts.iter().map(|part| &part.end)), Vec::new());
    let founded = || parts.iter().filter(|part| !part.start.is_empty());
    if founded().nth(1).is_none() {
        return Ok(failed);
    }
    for part in founded() {
        // A fast ship is seen only here and there, so not all of a part need be on its ground.
        let alone = analysis.advance(&part.start, 0, generation)?;
        let holds = (&part.end - &alone).is_empty()
            && alone.iter().all(|cell| whole.get(cell.x, cell.y) == cell.state);
        failed.extend((!holds).then_some(part.ground));
    }
    Ok(failed)
}
