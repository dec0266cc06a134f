//! Any generation of a pattern, replayed from a few that are kept.

use std::rc::Rc;

use ca_pattern::{Cells, Pattern};
use ca_stepper::{EngineKind, Field, Stepper, Stop, Universe};
use num_bigint::BigUint;

use crate::effort::{Effort, Halt};

pub(crate) struct Timeline {
    stepper: Stepper,
    /// Whether the background is inverted at generation 0.
    pub odd: bool,
    /// Generation 0, then the others in the order of their last use.
    snapshots: Vec<(u64, Rc<Pattern>)>,
    /// For replays, and the generation that it holds.
    pub field: Option<Field>,
    cursor: Option<u64>,
}

impl Timeline {
    const WORKING_COPIES: usize = 6;
    const MAX_SNAPSHOTS: usize = 16;
    /// Fewer are kept once they hold this many cells between them.
    const MAX_KEPT_CELLS: u64 = 1 << 25;
    /// A longer replay is left to whichever engine proves faster.
    const LONGEST_TILE_REPLAY: u64 = 1 << 15;
    /// The most cells that a tree is flattened into.
    const MAX_FLAT_POPULATION: u64 = 1 << 20;
    const MAX_FLAT_BYTES: u64 = 1 << 26;

    pub fn new(stepper: &Stepper, start: Pattern, odd: bool) -> Self {
        let snapshots = vec![(0, Rc::new(start))];
        Self { stepper: stepper.clone(), odd, snapshots, field: None, cursor: None }
    }

    /// The cells one by one, unless the pattern is a tree that stands for too many.
    pub fn flatten(pattern: &Pattern) -> Option<Cells> {
        let is_huge = pattern.is_tree() && pattern.population() > Self::MAX_FLAT_POPULATION.into();
        if is_huge { None } else { pattern.to_cells().ok() }
    }

    /// The memory of what is kept flat, and of the copies that a proof makes of the largest.
    pub fn bytes(&self) -> usize {
        let flat = self.snapshots.iter().filter(|kept| !kept.1.is_tree());
        let sizes = flat.filter_map(|kept| Some(size_of_val(kept.1.flatten().ok()?.1.words())));
        let (all, largest) =
            sizes.fold((0, 0), |(all, largest), size| (all + size, size.max(largest)));
        all + Self::WORKING_COPIES * largest
    }

    /// The generations that cost nothing, the latest first.
    pub fn kept_generations(&self) -> Vec<u64> {
        let mut generations: Vec<u64> = self.snapshots.iter().map(|kept| kept.0).collect();
        generations.sort_unstable_by_key(|&generation| std::cmp::Reverse(generation));
        generations
    }

    pub fn kept(&self, generation: u64) -> Option<Rc<Pattern>> {
        self.snapshots.iter().find(|kept| kept.0 == generation).map(|kept| Rc::clone(&kept.1))
    }

    pub fn keep(&mut self, generation: u64, pattern: impl Into<Rc<Pattern>>) -> Rc<Pattern> {
        if let Some(kept) = self.kept(generation) {
            return kept;
        }
        let pattern = pattern.into();
        let flat = u64::try_from(pattern.population()).ok().filter(|_| !pattern.is_tree());
        let room = Self::MAX_KEPT_CELLS / flat.unwrap_or(0).max(1);
        let room = (room as usize).clamp(4, Self::MAX_SNAPSHOTS);
        self.snapshots.drain(1..1 + (self.snapshots.len() + 1).saturating_sub(room));
        self.snapshots.push((generation, Rc::clone(&pattern)));
        pattern
    }

    pub fn replay(&mut self, generation: u64, effort: &mut Effort) -> Result<Rc<Pattern>, Halt> {
        let earlier = self.snapshots.iter().enumerate().filter(|(_, kept)| kept.0 <= generation);
        let index = earlier.max_by_key(|(_, kept)| kept.0).map_or(0, |(index, _)| index);
        let (from, pattern) = self.snapshots[index].clone();
        if index > 0 {
            self.snapshots[index..].rotate_left(1);
        }
        let is_short = generation - from <= Self::LONGEST_TILE_REPLAY
            || self.stepper.options().engine == EngineKind::Tiles;
        let cells = is_short.then(|| Self::flatten(&pattern)).flatten();
        let (Some(field), Some(cells)) = (&mut self.field, cells) else {
            let mut universe = self.universe(&self.stepper, &pattern, from)?;
            universe.advance(&(generation - from).into(), effort.budget())?;
            effort.spend(Self::LONGEST_TILE_REPLAY)?;
            // Which engine ran must not decide whether the result can be looked at.
            let later = universe.pattern();
            let stays_flat = !pattern.is_tree() && later.bytes_to_flatten() <= Self::MAX_FLAT_BYTES;
            let flat = stays_flat.then(|| later.to_cells().ok()).flatten();
            return Ok(self.keep(generation, flat.map_or(later, Pattern::from)));
        };

        let resumed = self.cursor.take().filter(|at| (from..=generation).contains(at));
        if resumed.is_none() {
            field.load(&cells, from + u64::from(self.odd))?;
        }
        let cells = advance(field, generation - resumed.unwrap_or(from), effort)?;
        self.cursor = Some(generation);
        Ok(self.keep(generation, Pattern::from(cells)))
    }

    /// A universe that holds a pattern of this timeline. Its count of generations is one ahead if
    /// the timeline starts at an odd one.
    pub fn universe(
        &self,
        stepper: &Stepper,
        pattern: &Pattern,
        at: u64,
    ) -> Result<Universe, Stop> {
        // The pattern suits the rule, so only its size can be at fault.
        stepper.universe(pattern, BigUint::from(at) + u8::from(self.odd)).map_err(|_| Stop::Memory)
    }
}

/// The cells of the field this much later.
pub(super) fn advance(
    field: &mut Field,
    mut generations: u64,
    effort: &mut Effort,
) -> Result<Cells, Halt> {
    while generations > 0 {
        let (stride, before) = (generations.min(256), field.work());
        field.advance(stride, effort.budget())?;
        effort.spend(1 + field.work() - before)?;
        generations -= stride;
    }
    let cells = field.cells();
    effort.spend(Effort::of(&cells))?;
    Ok(cells)
}
