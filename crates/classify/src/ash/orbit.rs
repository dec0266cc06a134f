//! The cycle of a set of cells that recurs when it is alone.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use ca_pattern::{Cells, Rect};
use num_integer::Integer;

use crate::Object;
use crate::cells::{Dynamics, Offset, Pile};
use crate::effort::{Effort, Halt};
use crate::velocity::Velocity;

pub(crate) struct Orbit {
    /// The least one.
    pub period: u64,
    pub shift: Offset,
    pub velocity: Velocity,
    /// Whether the background is inverted in phase 0.
    pub odd: bool,
    /// The least and greatest coordinate on each axis, for an observer who moves along.
    pub reach: [(i64, i64); 2],
    /// The work that finding it took, which a cache charges again.
    pub cost: u64,
    /// The whole as one object, and the objects that it divides into.
    pub whole: OnceLock<Arc<Object>>,
    pub objects: OnceLock<Vec<Arc<Object>>>,
    /// Every `spacing`-th phase, so that memory stays bounded whatever the period.
    keyframes: Vec<Cells>,
    spacing: u64,
    envelope: OnceLock<Cells>,
}

impl Orbit {
    /// Longer periods would overflow the products in the trajectory equations.
    pub const MAX_PERIOD: u64 = 1 << 24;
    const MAX_STORED_WORDS: usize = 1 << 16;

    /// Steps the cells until they recur, for at most `horizon` generations.
    pub fn find(
        dynamics: &Dynamics,
        start: Cells,
        odd: bool,
        horizon: u64,
        effort: &mut Effort,
    ) -> Result<Option<Self>, Halt> {
        let Some(first_box) = start.bounds() else { return Ok(None) };
        let spent_before = effort.spent();
        let (mut boxes, mut stored) = (vec![first_box], 0);
        let (mut keyframes, mut spacing) = (vec![start.clone()], 1);
        // A later phase that recurs shows that the start never will.
        let mut anchor = (0, start.clone());
        let mut cells = start;
        for generation in 1..=horizon.min(Self::MAX_PERIOD) {
            cells = dynamics.step_within(&cells, dynamics.parity(odd, generation - 1), effort)?;
            let Some(bounds) = cells.bounds() else { break };
            let offset_from = |earlier: u64, then: &Cells| {
                let old = boxes[earlier as usize];
                let may_be_copy = (old.width, old.height) == (bounds.width, bounds.height)
                    && dynamics.allows_period(generation - earlier);
                may_be_copy.then(|| dynamics.displacement(then, &cells))?
            };
            if let Some(shift) = offset_from(0, &keyframes[0]) {
                let velocity = Velocity::new(shift, generation);
                return Ok(Some(Self {
                    period: generation,
                    shift,
                    velocity,
                    odd,
                    reach: reach(&boxes, velocity),
                    cost: effort.spent() - spent_before,
                    whole: OnceLock::new(),
                    objects: OnceLock::new(),
                    keyframes,
                    spacing,
                    envelope: OnceLock::new(),
                }));
            }
            if anchor.0 > 0 && offset_from(anchor.0, &anchor.1).is_some() {
                break;
            }
            if generation.is_power_of_two() {
                anchor = (generation, cells.clone());
            }
            boxes.push(bounds);
            if generation % spacing == 0 {
                stored += cells.words().len();
                keyframes.push(cells.clone());
            }
            if stored > Self::MAX_STORED_WORDS {
                keyframes = keyframes.into_iter().step_by(2).collect();
                stored = keyframes[1..].iter().map(|frame| frame.words().len()).sum();
                spacing *= 2;
            }
        }
        Ok(None)
    }

    pub fn start(&self) -> &Cells {
        &self.keyframes[0]
    }

    pub fn stored_words(&self) -> usize {
        self.keyframes.iter().map(|frame| frame.words().len()).sum()
    }

    /// One phase, from 0 to the period less one.
    pub fn phase(&self, dynamics: &Dynamics, phase: u64) -> Cow<'_, Cells> {
        let keyframe = Cow::Borrowed(&self.keyframes[(phase / self.spacing) as usize]);
        (phase - phase % self.spacing..phase).fold(keyframe, |cells, from| {
            Cow::Owned(dynamics.step(&cells, dynamics.parity(self.odd, from)))
        })
    }

    /// Every phase in turn.
    pub fn phases(&self, dynamics: &Dynamics) -> impl Iterator<Item = Cells> {
        let mut last = Cells::default();
        (0..self.period).map(move |phase| {
            if self.spacing == 1 {
                return self.keyframes[phase as usize].clone();
            }
            last = match phase {
                0 => self.start().clone(),
                _ => dynamics.step(&last, dynamics.parity(self.odd, phase - 1)),
            };
            last.clone()
        })
    }

    /// The cells that are occupied in some phase.
    pub fn envelope(&self, dynamics: &Dynamics) -> &Cells {
        self.envelope.get_or_init(|| {
            let mut pile = Pile::default();
            self.phases(dynamics).for_each(|phase| pile.add(&phase));
            pile.finish()
        })
    }
}

fn reach(boxes: &[Rect], velocity: Velocity) -> [(i64, i64); 2] {
    let period = velocity.period as i64;
    [0, 1].map(|axis| {
        (0..).zip(boxes).fold((i64::MAX, i64::MIN), |(least, most), (phase, rect): (i64, _)| {
            let (low, high) = [(rect.x, rect.right()), (rect.y, rect.bottom())][axis];
            let moved = velocity.shift[axis] * phase;
            let low = low - Integer::div_ceil(&moved, &period);
            let high = high - 1 - Integer::div_floor(&moved, &period);
            (least.min(low), most.max(high))
        })
    })
}
