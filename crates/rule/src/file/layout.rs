//! The neighbourhoods and symmetries that a `@TABLE` can declare.

use super::lines::{Line, Result, quoted};
use crate::{CellShape, hensel, hexagonal};

pub struct Layout {
    name: &'static str,
    /// The neighbours in the order of a transition, which is clockwise.
    pub ring: &'static [(i8, i8)],
    pub shape: CellShape,
    symmetries: &'static [&'static str],
}

/// How a transition's neighbours may be rearranged.
pub enum Rearrangements {
    /// For each, the place in the ring that each neighbour is taken from.
    Listed(Vec<Vec<usize>>),
    Any,
}

#[rustfmt::skip]
static LAYOUTS: [Layout; 4] = [
    Layout {
        name: "Moore",
        ring: &hensel::RING,
        shape: CellShape::Square,
        symmetries: &["none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal", "permute"],
    },
    Layout {
        name: "vonNeumann",
        ring: &[(0, -1), (1, 0), (0, 1), (-1, 0)],
        shape: CellShape::Square,
        symmetries: &["none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"],
    },
    Layout {
        name: "hexagonal",
        ring: &hexagonal::RING,
        shape: CellShape::Hexagon,
        symmetries: &["none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"],
    },
    Layout {
        name: "oneDimensional",
        ring: &[(-1, 0), (1, 0)],
        shape: CellShape::Square,
        symmetries: &["none", "reflect", "permute"],
    },
];

impl Layout {
    pub fn named(line: Line, name: &str) -> Result<&'static Self> {
        match LAYOUTS.iter().find(|layout| layout.name.eq_ignore_ascii_case(name)) {
            Some(layout) => Ok(layout),
            None => expected(line, &LAYOUTS.each_ref().map(|layout| layout.name), name),
        }
    }

    pub fn rearrangements(&self, line: Line, name: &str) -> Result<Rearrangements> {
        let Some(name) = self.symmetries.iter().find(|it| it.eq_ignore_ascii_case(name)) else {
            return expected(line, self.symmetries, name);
        };
        if matches!(*name, "permute" | "reflect") {
            return Ok(Rearrangements::Any);
        }
        let size = self.ring.len();
        let turns = name.chars().find_map(|c| c.to_digit(10)).unwrap_or(1) as usize;
        let directions = if name.contains("reflect") { vec![1, size - 1] } else { vec![1] };
        let image = |direction: usize, turn: usize| {
            (0..size).map(|place| (direction * place + turn * size / turns) % size).collect()
        };
        let images = directions.iter().flat_map(|&it| (0..turns).map(move |turn| image(it, turn)));
        Ok(Rearrangements::Listed(images.collect()))
    }
}

fn expected<T>(line: Line, names: &[&str], found: &str) -> Result<T> {
    line.fault(format!("expected one of {}, found {}", names.join(", "), quoted(found)))
}
