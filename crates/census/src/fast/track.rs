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
    fn still(area: Rect) -> Self {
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

    /// The fence, drawn in on one side so that at least `gap` rows or columns lie between it and
    /// the track, now and for ever. It stays as far from `cells` as it can, or else there is none.
    pub fn fence_off(&self, cells: Rect, fence: Rect, generation: u64, gap: i64) -> Option<Rect> {
        let (cells, Self { mut low, mut high, .. }) = (Self::still(cells), Self::still(fence));
        // The widest margin so far, its axis, and whether the track lies on its high side.
        let mut best = (-1, 0, false);
        for axis in 0..2 {
            let moved = self.velocity[axis] * generation as i64;
            // The arena is small and a soup's time in it short, and 32 bits divide much faster.
            let round_down = |edge: i64| i64::from((edge as i32).div_euclid(self.scale as i32));
            if self.velocity[axis] >= 0 {
                best = best.max((
                    round_down(self.low[axis] + moved) - gap - cells.high[axis],
                    axis,
                    true,
                ));
            }
            if self.velocity[axis] <= 0 {
                best = best.max((
                    cells.low[axis] - gap + round_down(-self.high[axis] - moved),
                    axis,
                    false,
                ));
            }
        }
        match best {
            (..0, ..) => return None,
            (margin, axis, true) => high[axis] = high[axis].min(cells.high[axis] + margin),
            (margin, axis, false) => low[axis] = low[axis].max(cells.low[axis] - margin),
        }
        Some(Rect { x: low[0], y: low[1], width: high[0] - low[0], height: high[1] - low[1] })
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
