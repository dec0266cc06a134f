//! Set operations on patterns of any size, anywhere.

use std::ops::{Add, BitAnd, BitXor, Sub};

use num_bigint::BigInt;

use crate::limits::MAX_WORDS;
use crate::pattern::{Body, shifted};
use crate::{Bounds, Cells, Pattern, Point, Rect, SetOperation, TooLarge, Tree};

impl Pattern {
    /// The two combined. The operators `+`, `-`, `&` and `^` on references do the same.
    ///
    /// ```
    /// use ca_pattern::{Cells, Pattern};
    ///
    /// let domino = Pattern::from(Cells::from_iter([(0, 0), (1, 0)]));
    /// let block = (&domino + &domino.r#move(0, 1))?;
    /// assert_eq!(block.tile(1000, 1000, 3, 3)?.population(), 4_000_000_u32.into());
    /// # Ok::<(), ca_pattern::TooLarge>(())
    /// ```
    pub fn combine(&self, operation: SetOperation, other: &Self) -> Result<Self, TooLarge> {
        if other.is_empty() || self.is_empty() {
            let (kept, stays) = match other.is_empty() {
                true => (self, operation.keeps_left(0)),
                false => (other, operation.keeps_right(0)),
            };
            return Ok(if stays == 0 { Self::default() } else { kept.clone() });
        }
        if let Some(flat) = self.combine_flat(operation, other) {
            return Ok(flat);
        }
        let (left, right) = (self.to_tree(), other.to_tree());
        let (corner, tree) = Tree::combine((&left.0, &left.1), operation, (&right.0, &right.1))
            .ok_or(TooLarge::Tree)?;
        Ok(Self::from(tree).translated(&corner))
    }

    /// `None` unless both are flat and the result can be. Only the smaller is moved.
    fn combine_flat(&self, operation: SetOperation, other: &Self) -> Option<Self> {
        let (Body::Flat(left), Body::Flat(right)) = (&self.body, &other.body) else { return None };
        if left.words.len() + right.words.len() > MAX_WORDS {
            return None;
        }
        let moved = |cells: &Cells, from: &Point, to: &Point| {
            shifted(cells, &Point { x: &from.x - &to.x, y: &from.y - &to.y }).ok()
        };
        let (cells, origin) = if left.words.len() >= right.words.len() {
            (left.combine(operation, &moved(right, &other.origin, &self.origin)?), &self.origin)
        } else {
            (moved(left, &self.origin, &other.origin)?.combine(operation, right), &other.origin)
        };
        Some(Self::from(cells).translated(origin))
    }

    /// Whether both have the same states in the same places, however each is held.
    pub fn same_cells(&self, other: &Self) -> Result<bool, TooLarge> {
        let highest = self.max_state();
        if (highest, self.bounds()) != (other.max_state(), other.bounds()) {
            return Ok(false);
        }
        for bit in 0..u8::BITS - highest.leading_zeros() {
            let [own, others] = [self, other].map(|it| it.map_states(|state| state >> bit & 1));
            if !(&own ^ &others)?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The cells inside the box.
    pub fn crop(&self, area: &Bounds) -> Self {
        let (left, top) = (&area.x - &self.origin.x, &area.y - &self.origin.y);
        let right = &left + BigInt::from(area.width.clone());
        let bottom = &top + BigInt::from(area.height.clone());
        let body = match &self.body {
            Body::Tree(tree) => Body::Tree(tree.crop([left, top], [right, bottom])),
            Body::Flat(cells) => {
                let reach = BigInt::from(2 * Cells::COORDINATE_LIMIT);
                let [x, y, right, bottom] = [left, top, right, bottom]
                    .map(|edge| i64::try_from(edge.clamp(-&reach, reach.clone())).unwrap_or(0));
                Body::Flat(cells.crop(Rect { x, y, width: right - x, height: bottom - y }))
            }
        };
        Self { origin: self.origin.clone(), body }
    }

    /// `nx` by `ny` copies, `dx` columns and `dy` rows apart, of which the first is this one.
    pub fn tile(
        &self,
        nx: u64,
        ny: u64,
        dx: impl Into<BigInt>,
        dy: impl Into<BigInt>,
    ) -> Result<Self, TooLarge> {
        // A lattice repeats itself, so past this size a tree holds it in less.
        const MAX_FLAT_WORDS: u64 = 1 << 22;
        let words =
            |cells: &Cells| (cells.words.len() as u64).saturating_mul(nx).saturating_mul(ny);
        let unit = match &self.body {
            Body::Flat(cells) if words(cells) > MAX_FLAT_WORDS => {
                let (corner, tree) = self.to_tree();
                &Self::from(tree.into_owned()).translated(&corner)
            }
            _ => self,
        };
        unit.repeat(nx, &Point::new(dx, 0))?.repeat(ny, &Point::new(0, dy))
    }

    /// Copies along a line, by doubling.
    fn repeat(&self, count: u64, step: &Point) -> Result<Self, TooLarge> {
        let Some(highest) = count.checked_ilog2() else { return Ok(Self::default()) };
        let after = |part: &Self, copies: u64| part.r#move(&step.x * copies, &step.y * copies);
        let mut line = self.clone();
        for bit in (0..highest).rev() {
            let copies = count >> (bit + 1);
            line = (&line + &after(&line, copies))?;
            if count >> bit & 1 == 1 {
                line = (&line + &after(self, 2 * copies))?;
            }
        }
        Ok(line)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $operation:ident) => {
        impl $name for &Pattern {
            type Output = Result<Pattern, TooLarge>;

            fn $method(self, other: Self) -> Self::Output {
                self.combine(SetOperation::$operation, other)
            }
        }
    };
}

operator!(Add, add, Union);
operator!(Sub, sub, Difference);
operator!(BitAnd, bitand, Intersection);
operator!(BitXor, bitxor, ExclusiveOr);
