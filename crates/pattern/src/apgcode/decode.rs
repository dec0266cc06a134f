//! From an apgcode to cells.

use rustc_hash::FxHashMap;

use super::{BAND, state};
use crate::text::after;
use crate::{Cell, Cells};

/// Why an apgcode gives no cells.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ApgcodeError {
    /// The code names a kind of object or soup, not a shape.
    #[error("this apgcode holds no cells: Catagolue uses it for {0}")]
    NoShape(&'static str),
    /// A character does not belong.
    #[error("expected {expected} at character {} of the apgcode", .offset + 1)]
    Syntax {
        /// How many characters come before it.
        offset: usize,
        /// What could stand there.
        expected: &'static str,
    },
    /// The layers spell a state that a rule with this many states lacks.
    #[error("the apgcode's layers do not fit a rule with {0} states; give its Generations rule")]
    States(u16),
    /// A still life's prefix disagrees with its shape.
    #[error("the apgcode's prefix says {claimed} cells, but its shape has {found}")]
    Population {
        /// The number after `xs`.
        claimed: u64,
        /// The cells in the shape.
        found: u64,
    },
}

/// The codes that hold no shape, by how they start.
const SHAPELESS: &[(&str, &str)] = &[
    ("ov_", "objects too large to encode"),
    ("zz_", "growth that apgsearch could not describe"),
    ("pathological", "objects that apgsearch could not classify"),
    ("methuselah_", "long-lived soups"),
    ("messless_", "soups that vanish"),
    ("megasized_", "soups that leave much ash"),
];

/// The number in the prefix and the text after it, for a code that starts with these letters.
fn numbered<'a>(code: &'a str, letters: &str) -> Option<(&'a str, &'a str)> {
    let (number, rest) = after(code, letters)?.split_once('_')?;
    (!number.is_empty() && number.bytes().all(|it| it.is_ascii_digit())).then_some((number, rest))
}

fn shape(code: &str) -> Option<&str> {
    ["xs", "xp", "xq"].iter().find_map(|letters| Some(numbered(code, letters)?.1))
}

fn shapeless(code: &str) -> Option<&'static str> {
    let named = SHAPELESS.iter().find(|(start, _)| after(code, start).is_some());
    named.map(|&(_, what)| what).or(numbered(code, "yl").map(|_| "patterns that grow linearly"))
}

/// Whether the text starts as an apgcode does, be it one that holds cells or not.
pub fn is_apgcode(text: &str) -> bool {
    shape(text.trim()).is_some() || shapeless(text.trim()).is_some()
}

impl Cells {
    /// The cells of an apgcode such as `xq4_153`, from (0, 0), in a rule with this many states.
    pub fn from_apgcode(code: &str, states: u16) -> Result<Self, ApgcodeError> {
        let code = code.trim();
        if let Some(what) = shapeless(code) {
            return Err(ApgcodeError::NoShape(what));
        }
        let expected = "a prefix such as xs4_, xp2_ or xq4_";
        let shape = shape(code).ok_or(ApgcodeError::Syntax { offset: 0, expected })?;
        let mut layers = FxHashMap::<(i64, i64), u16>::default();
        let mut offset = code.len() - shape.len();
        for (index, layer) in (0..).zip(shape.split('_')) {
            let bit = 1_u16.checked_shl(index).ok_or(ApgcodeError::States(states))?;
            read_layer(layer, offset, |x, y| *layers.entry((x, y)).or_default() |= bit)?;
            offset += layer.len() + 1;
        }
        let cell = |((x, y), layers)| Some(Cell { x, y, state: state(layers, states)? });
        let cells: Option<Self> = layers.into_iter().map(cell).collect();
        let cells = cells.ok_or(ApgcodeError::States(states))?;
        match numbered(code, "xs").map(|(number, _)| number.parse().unwrap_or(u64::MAX)) {
            Some(claimed) if claimed != cells.population() => {
                Err(ApgcodeError::Population { claimed, found: cells.population() })
            }
            _ => Ok(cells),
        }
    }
}

/// Calls `live` with each cell of a layer that starts `start` characters into its code.
fn read_layer(
    layer: &str,
    start: usize,
    mut live: impl FnMut(i64, i64),
) -> Result<(), ApgcodeError> {
    let error = |at, expected| ApgcodeError::Syntax { offset: start + at, expected };
    let digit = |(at, it): (usize, char)| it.to_digit(36).ok_or(error(at, "a letter or a digit"));
    if layer.is_empty() {
        return Err(error(0, "a shape"));
    }
    let mut digits = layer.chars().enumerate().map(digit);
    let (mut x, mut y) = (0, 0);
    while let Some(digit) = digits.next() {
        match i64::from(digit?) {
            column @ ..32 => {
                (0..BAND).filter(|row| column >> row & 1 == 1).for_each(|row| live(x, y + row));
                x += 1;
            }
            32 => x += 2,
            33 => x += 3,
            34 => x += 4 + i64::from(digits.next().ok_or(error(layer.len(), "a count after y"))??),
            _ => (x, y) = (0, y + BAND),
        }
    }
    Ok(())
}
