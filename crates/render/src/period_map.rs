//! A map of each cell's period.

use std::collections::BTreeMap;
use std::sync::Arc;

use ca_pattern::Pattern;
use ca_stepper::{Budget, Stepper, Universe, Viewport};
use num_bigint::BigUint;

use crate::board::Palette;
use crate::digits::group_digits;
use crate::framing::Framing;
use crate::picture::Font;
use crate::region::{Lattice, Region};
use crate::shot::Shot;
use crate::{Picture, RenderError, Style};

const PADDING: u32 = 20;
const LINE: u32 = 24;

/// Colours each cell by the least period of its own states, beside a key.
///
/// The pattern is at this generation, and the cells in view must repeat after `period` more. A map
/// is never shrunk: if the style's size cannot hold a pixel for each cell, it is larger.
pub fn period_map(
    stepper: &Stepper,
    pattern: &Pattern,
    generation: &BigUint,
    period: u64,
    style: &Style,
    budget: &Budget,
) -> Result<Picture, RenderError> {
    let run = OnePeriod { stepper, pattern, generation, period: period.max(1), budget };
    let (rule, lattice) = (stepper.rule(), Lattice::of(stepper.rule()));
    let mut live = None;
    let mut universe = run.at(0)?;
    for _ in 0..if style.region.is_none() { run.period } else { 0 } {
        live = live.into_iter().chain(Region::of_live(&universe, lattice)).reduce(Region::union);
        run.step(&mut universe)?;
    }
    let mut framing = Framing::new(live.clone(), rule, style)?;
    if framing.viewport.shrink > 0 {
        framing = Framing::new(live, rule, &Style { cell_size: Some(1), ..style.clone() })?;
    }

    // Three shots, and for each cell its period and a flag.
    let _held = budget.reserve(framing.shot_bytes() * 3 + framing.cells() * 9)?;
    let mut shot = run.shot(&run.at(0)?, &framing.viewport);
    if shot.values != run.shot(&run.at(run.period)?, &framing.viewport).values {
        return Err(RenderError::NotPeriodic(run.period));
    }
    let mut periods = run.cell_periods(&framing.viewport, shot.values.len())?;
    let mut counts = BTreeMap::<u64, u64>::new();
    for (period, &state) in periods.iter_mut().zip(&shot.values) {
        if (*period, state) == (1, 0) {
            *period = 0;
        } else {
            *counts.entry(*period).or_default() += 1;
        }
    }
    let found: Vec<u64> = counts.keys().copied().collect();
    let value = |period| found.binary_search(period).map_or(0, |rank| rank.min(254) as u8 + 1);
    shot.values = periods.iter().map(value).collect();
    with_key(&framing, shot, &counts, style)
}

/// One period of a pattern.
struct OnePeriod<'a> {
    stepper: &'a Stepper,
    pattern: &'a Pattern,
    generation: &'a BigUint,
    period: u64,
    budget: &'a Budget,
}

impl OnePeriod<'_> {
    fn at(&self, elapsed: u64) -> Result<Universe, RenderError> {
        let mut universe = self.stepper.universe(self.pattern, self.generation.clone())?;
        universe.advance(&elapsed.into(), &self.budget.quiet())?;
        Ok(universe)
    }

    fn step(&self, universe: &mut Universe) -> Result<(), RenderError> {
        self.budget.check()?;
        Ok(universe.advance(&1_u32.into(), &self.budget.quiet())?)
    }

    fn shot(&self, universe: &Universe, viewport: &Viewport) -> Shot {
        Shot::take(universe, self.stepper.rule(), viewport)
    }

    /// A cell's period divides the pattern's, P. It lacks a k-th factor of the prime q exactly if
    /// the cell repeats after P / q^k, which two runs that far apart can test without a history.
    fn cell_periods(&self, viewport: &Viewport, area: usize) -> Result<Vec<u64>, RenderError> {
        let mut periods = vec![self.period; area];
        let factors = prime_powers(self.period);
        for (done, &(prime, power)) in factors.iter().enumerate() {
            self.budget.report(done as f64 / factors.len() as f64);
            let lag = self.period / power;
            let (mut early, mut late) = (self.at(0)?, self.at(lag)?);
            let mut repeats = vec![true; area];
            for _ in lag..self.period {
                let (before, after) = (self.shot(&early, viewport), self.shot(&late, viewport));
                for (repeats, (a, b)) in
                    repeats.iter_mut().zip(before.values.iter().zip(&after.values))
                {
                    *repeats &= a == b;
                }
                self.step(&mut early)?;
                self.step(&mut late)?;
            }
            periods.iter_mut().zip(repeats).filter(|cell| cell.1).for_each(|cell| *cell.0 /= prime);
        }
        Ok(periods)
    }
}

/// Each power of a prime that divides the number, with its prime.
fn prime_powers(number: u64) -> Vec<(u64, u64)> {
    let powers = |prime: u64| {
        let all = std::iter::successors(Some(prime), move |power| power.checked_mul(prime));
        all.take_while(move |&power| number.is_multiple_of(power)).map(move |power| (prime, power))
    };
    ca_stepper::prime_factors(number).into_iter().flat_map(powers).collect()
}

/// The map beside a key to its periods, each with its number of cells.
fn with_key(
    framing: &Framing,
    shot: Shot,
    counts: &BTreeMap<u64, u64>,
    style: &Style,
) -> Result<Picture, RenderError> {
    let theme = &style.theme;
    let stable = usize::from(counts.contains_key(&1));
    let colour = |rank: usize| match rank.checked_sub(stable) {
        None => theme.foreground,
        Some(rank) => theme.period(rank, counts.len() - stable),
    };
    let plain = Font { size: 13.0, colour: theme.foreground };
    let faint = Font { colour: theme.muted, ..plain };
    let entries = counts.iter().map(|(period, cells)| [period, cells].map(group_digits));
    let entries: Vec<[String; 2]> =
        [["period", "cells"].map(String::from)].into_iter().chain(entries).collect();
    let widest =
        |column: usize| entries.iter().map(|entry| plain.width(&entry[column])).fold(0.0, f32::max);

    let left = (framing.width + PADDING) as f32;
    let period_end = left + 24.0 + widest(0);
    let cells_end = period_end + 20.0 + widest(1);
    let height = framing.height.max(entries.len() as u32 * LINE + 2 * PADDING);
    let mut picture = Picture::new(cells_end as u32 + PADDING, height, theme.surround)?;
    let palette = Palette::new(theme, (0..counts.len()).map(colour));
    let framing = Framing { height, viewport: framing.viewport.clone(), ..*framing };
    picture.board(0, 0, framing.board(shot, Arc::new(palette)));
    for (line, [period, cells]) in entries.iter().enumerate() {
        let baseline = (PADDING + line as u32 * LINE + 14) as f32;
        if line > 0 {
            picture.rectangle(left, baseline - 12.0, 14.0, 14.0, colour(line - 1));
        }
        let font = if line > 0 { plain } else { faint };
        picture.text(period_end - font.width(period), baseline, period, font);
        picture.text(cells_end - faint.width(cells), baseline, cells, faint);
    }
    Ok(picture)
}
