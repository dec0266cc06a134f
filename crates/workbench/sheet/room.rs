//! The space that a pattern needs on a sheet.

use ca_classify::{Classifier, Limits};
use ca_pattern::{Cells, Rect};
use ca_stepper::Budget;
use num_traits::ToPrimitive;

use crate::Result;

/// A pattern that does not recur gets the room of this many generations.
pub const HORIZON: u64 = 512;
/// The work that may go into seeing a pattern recur, and the generations until it has.
const WORK: u64 = 1 << 20;
const MAX_GENERATIONS: u64 = 1 << 20;

/// A box in uniform motion, rounded down to whole cells, that holds a pattern at every generation.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// The box at generation 0.
    pub area: Rect,
    /// How far it moves in `period` generations.
    pub shift: [i64; 2],
    pub period: i64,
    /// Whether that holds beyond [`HORIZON`].
    pub is_lasting: bool,
}

impl Room {
    pub fn at_rest(area: Rect) -> Self {
        Self { area, shift: [0, 0], period: 1, is_lasting: true }
    }

    /// `None` if there are no cells.
    pub fn of(cells: &Cells, classifier: &mut Classifier, budget: &Budget) -> Result<Option<Self>> {
        let Some(area) = cells.bounds() else { return Ok(None) };
        let (limits, budget) = (Limits::default().with_work(WORK), &budget.quiet());
        let fate = classifier.classify(&cells.clone().into(), false, limits, budget)?;
        fate.stopped.map_or(Ok(()), Err)?;
        let cycle = || {
            let (moved, period) = (fate.displacement.as_ref()?, fate.period.as_ref()?.to_i64()?);
            let generations = fate.preperiod?.checked_add(period as u64)?;
            let room = Self {
                shift: [moved.x.to_i64()?, moved.y.to_i64()?],
                period,
                ..Self::at_rest(area)
            };
            (fate.proven && fate.kind.recurs() && generations <= MAX_GENERATIONS)
                .then_some((room, generations))
        };
        let spreading = (Self { is_lasting: false, ..Self::at_rest(area) }, HORIZON);
        let (mut room, generations) = cycle().unwrap_or(spreading);
        let mut field = classifier.stepper().field();
        field.load(cells, 0)?;
        for generation in 1..=generations as i64 {
            field.advance(1, budget)?;
            let Some(now) = field.bounds() else { break };
            let [dx, dy] = room.shift.map(|by| (by * generation).div_euclid(room.period));
            room.area = room.area.union(Rect { x: now.x - dx, y: now.y - dy, ..now });
        }
        Ok(Some(room))
    }
}
