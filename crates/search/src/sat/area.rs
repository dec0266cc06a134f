//! The box that is searched, and the direction in which it is crossed.

use ca_pattern::{Rect, Transform};

use crate::Symmetry;

pub(super) type Position = (i64, i64);

/// The box, with its top-left cell at (0, 0).
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub width: i64,
    pub height: i64,
    pub symmetry: Symmetry,
    pub front: Side,
}

/// A side of the box. The search starts at one, its *front*, and works towards the opposite one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    pub fn is_row(self) -> bool {
        matches!(self, Self::Top | Self::Bottom)
    }
}

impl Area {
    /// The front is one of the shorter sides, after halving those that a mirror crosses. Of these
    /// it is the one that a spaceship heads for, whose leading edge leaves the fewest choices.
    pub fn new(width: i64, height: i64, symmetry: Symmetry, (dx, dy): (i64, i64)) -> Self {
        let free =
            |side: i64, mirror| side / (1 + i64::from(symmetry.transforms().contains(&mirror)));
        let by_rows = (free(height, Transform::FLIP_Y), dy.abs())
            > (free(width, Transform::FLIP_X), dx.abs());
        let front = match by_rows {
            true if dy > 0 => Side::Bottom,
            true => Side::Top,
            false if dx > 0 => Side::Right,
            false => Side::Left,
        };
        Self { width, height, symmetry, front }
    }

    pub fn rect(&self) -> Rect {
        Rect { x: 0, y: 0, width: self.width, height: self.height }
    }

    /// The distance from the front to the back.
    pub fn depth(&self) -> i64 {
        if self.front.is_row() { self.height } else { self.width }
    }

    /// The box made longer by a displacement, if that heads straight for the front.
    pub fn lengthened_for(self, (dx, dy): Position) -> Option<Self> {
        let (along, across) = if self.front.is_row() { (dy, dx) } else { (dx, dy) };
        let longer = Self { width: self.width + dx.abs(), height: self.height + dy.abs(), ..self };
        (across == 0 && (1..self.depth()).contains(&along.abs())).then_some(longer)
    }

    /// The cells of the box and `margin` around it, slice by slice from the front.
    pub fn positions(self, margin: i64) -> impl Iterator<Item = Position> {
        (-margin..self.depth() + margin)
            .flat_map(move |depth| self.slice(self.front, depth, margin))
    }

    /// The row or column this far from a side, from its top or left end.
    pub fn slice(
        self,
        side: Side,
        depth: i64,
        margin: i64,
    ) -> impl Iterator<Item = Position> + Clone {
        let length = if side.is_row() { self.width } else { self.height };
        (-margin..length + margin).map(move |across| match side {
            Side::Left => (depth, across),
            Side::Right => (self.width - 1 - depth, across),
            Side::Top => (across, depth),
            Side::Bottom => (across, self.height - 1 - depth),
        })
    }

    /// What moves a rectangle, if it fits, to the top or left end of the front.
    pub fn shift_to_corner(&self, rect: Rect) -> Option<Position> {
        let x = if self.front == Side::Right { self.width - rect.right() } else { -rect.x };
        let y = if self.front == Side::Bottom { self.height - rect.bottom() } else { -rect.y };
        (rect.width <= self.width && rect.height <= self.height).then_some((x, y))
    }

    /// The cell that stands for all those that the symmetry ties to this one.
    pub fn representative(&self, (x, y): Position) -> Position {
        // Doubled coordinates put the centre of any box on a whole number.
        let (right, bottom) = (self.width - 1, self.height - 1);
        let image = |transform: &Transform| {
            let (x, y) = transform.apply(2 * x - right, 2 * y - bottom);
            ((x + right) / 2, (y + bottom) / 2)
        };
        self.symmetry.transforms().iter().map(image).fold((x, y), Position::min)
    }
}
