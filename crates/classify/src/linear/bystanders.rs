//! Tells an engine from an oscillator or a ship that comes into contact with it to no effect.
//!
//! Such a bystander lengthens the period of the family. It is guessed from the cells that fail to
//! repeat in a shorter one, and the guess is right if the rest, run alone, does repeat.

use ca_pattern::Cells;
use rustc_hash::FxHashSet;

use super::site::Site;
use crate::analysis::Analysis;
use crate::cells::{Clusters, Pile, union};
use crate::effort::Halt;

/// A part of the family that repeats after `period` and has the same streams, if one is found. The
/// whole family repeats after `laps` times as long.
pub(super) fn leave_out(
    analysis: &mut Analysis,
    site: &Site,
    family: &Cells,
    period: u64,
    laps: u64,
) -> Result<Option<Cells>, Halt> {
    if site.shift_after(analysis.dynamics(), period).is_none() {
        return Ok(None);
    }
    let mut varying = Pile::default();
    analysis.sample(
        family,
        site.time(),
        (1..laps).map(|lap| lap * period),
        |_, delay, later| {
            varying.add(&site.changes(family, &later, delay));
            Ok(())
        },
    )?;
    let varying = varying.finish();
    let ground = union([family, &varying]);
    let (contact, free) = (analysis.dynamics().contact(), analysis.dynamics().free_axes());
    // Most stators are neighbours of the rotor. An induction coil is only in contact with it.
    for gap in [contact / 2, contact] {
        let clusters = Clusters::new(&ground, gap, free, analysis.effort.budget())?;
        let guessed: FxHashSet<usize> = clusters.label(&varying).map(|it| it.1).collect();
        let placed = clusters.label(family).filter(|(_, cluster)| guessed.contains(cluster));
        let bystanders: Cells = placed.map(|(cell, _)| cell).collect();
        if bystanders.iter().any(|cell| !site.holds(cell) || site.is_in_slab(cell)) {
            break;
        }
        let rest = family - &bystanders;
        if site.repeats(analysis, &rest, period, |_| true)? {
            return Ok(Some(rest));
        }
    }
    Ok(None)
}
