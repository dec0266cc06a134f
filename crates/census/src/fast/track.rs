//! Where a spaceship can be at any generation.

use ca_pattern::{Cells, Rect};

/// A box in uniform motion. At generation t its edges are at (edge + t × velocity) / scale.
#[derive(Clone, Copy)]
pub struct Track {
    low: [i64; 2],
    high: [i64; 2],
    pub velocity: [i64; 2],
    pub scale: i64,
}

impl Track {
    pub fn still(area: Rect) -> Self {
        let (low, high) = ([area.x, area.y], [area.right(), area.bottom()]);
        Self { low, high, velocity: [0; 2], scale: 1 }
    }

    /// The narrowest track that holds every phase of a period. Its scale is the period.
    pub fn around(phases: &[Cells], velocity: [i64; 2]) -> Option<Self> {
        let scale = phases.len() as i64;
        let mut track = Self { low: [i64::MAX; 2], high: [i64::MIN; 2], velocity, scale };
        for (generation, phase) in (0..).zip(phases) {
            let Self { low, high, .. } = Self::still(phase.bounds()?);
            for axis in 0..2 {
                track.low[axis] =
                    track.low[axis].min(low[axis] * scale - generation * velocity[axis]);
                track.high[axis] =
                    track.high[axis].max(high[axis] * scale - generation * velocity[axis]);
            }
        }
        Some(track)
    }

    /// The track that is at `corner` at this generation, where this one is at (0, 0) at 0.
    pub fn starting(self, corner: [i64; 2], generation: u64) -> Self {
        let shift =
            |axis: usize| corner[axis] * self.scale - generation as i64 * self.velocity[axis];
        let moved = |edges: [i64; 2]| [0, 1].map(|axis| edges[axis] + shift(axis));
        Self { low: moved(self.low), high: moved(self.high), ..self }
    }

    /// Whether at least `gap` rows or columns lie between the two, now and for ever.
    pub fn has_parted(&self, other: &Self, generation: u64, gap: i64) -> bool {
        let leads = |a: &Self, b: &Self, axis: usize| {
            let speed = a.velocity[axis] * b.scale - b.velocity[axis] * a.scale;
            let lead = a.low[axis] * b.scale - b.high[axis] * a.scale + speed * generation as i64;
            speed >= 0 && lead >= gap * a.scale * b.scale
        };
        (0..2).any(|axis| leads(self, other, axis) || leads(other, self, axis))
    }
}
