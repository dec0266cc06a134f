//! What follows N in a Larger than Life rule: Golly's neighbourhoods.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::satisfy;
use nom::combinator::{opt, value};
use nom::sequence::preceded;

use super::token::{Parsed, expect, hex_digits, letter, reject};
use crate::weighted::Stencil;
use crate::{CellShape, Ranged, Shape};

const LETTERS: &str = "MNC2BD+X*#HA3LGW@";
const MAX_GAUSSIAN_RANGE: u32 = 50;

pub enum Outline {
    Plain(Shape),
    Other(Stencil),
}

impl Outline {
    /// The greatest count.
    pub fn most(&self, range: u32) -> u32 {
        match self {
            Self::Plain(shape) => shape.size(range),
            Self::Other(stencil) => stencil.most(),
        }
    }

    pub fn has_own_weights(&self) -> bool {
        matches!(self, Self::Other(stencil) if stencil.written.1.starts_with('W'))
    }

    pub fn into_stencil(self, range: u32) -> Stencil {
        let shape = match self {
            Self::Plain(shape) => shape,
            Self::Other(stencil) => return stencil,
        };
        let contains =
            |x: i64, y: i64| x.abs() <= shape.half_width(range, y.unsigned_abs() as u32).into();
        let written = (range, shape.letter().to_string());
        Stencil { written, ..cells(range, CellShape::Square, contains) }
    }
}

pub fn outline(range: u32, states: u16, input: &str) -> Parsed<'_, Outline> {
    let known = satisfy(|c| LETTERS.contains(c.to_ascii_uppercase()));
    let (after, name) = expect(&format!("a neighbourhood, one of {LETTERS}"), known)(input)?;
    let name = name.to_ascii_uppercase();
    let plain = [Shape::Square, Shape::Diamond, Shape::Disc];
    if let Some(shape) = plain.into_iter().find(|shape| shape.letter() == name) {
        return Ok((after, Outline::Plain(shape)));
    }
    let most = match name {
        'G' => MAX_GAUSSIAN_RANGE,
        'L' => Ranged::MAX_RANGE / 2,
        _ => Ranged::MAX_RANGE,
    };
    if range > most {
        return reject(input, format!("N{name} takes a range of at most {most}"));
    }
    let (rest, stencil) = match name {
        '@' => custom(range, after)?,
        'W' => weighted(range, states, after)?,
        _ => (after, named(name, range)),
    };
    let written = (range, input[..input.len() - rest.len()].to_ascii_uppercase());
    Ok((rest, Outline::Other(Stencil { written, ..stencil })))
}

/// Each of these cells weighs 1, and the centre nothing.
fn cells(range: u32, shape: CellShape, contains: impl Fn(i64, i64) -> bool) -> Stencil {
    Stencil::from_fn(range, shape, |x, y| ((x, y) != (0, 0) && contains(x, y)).into())
}

fn named(name: char, range: u32) -> Stencil {
    let r = i64::from(range);
    let square = |contains: &dyn Fn(i64, i64) -> bool| cells(range, CellShape::Square, contains);
    let hexagon = |contains: &dyn Fn(i64, i64) -> bool| cells(range, CellShape::Hexagon, contains);
    match name {
        '2' => square(&|x, y| x * x + y * y <= r * r),
        'B' => square(&|x, y| (x ^ y) & 1 == 1),
        'D' => square(&|x, y| (x ^ y) & 1 == 0),
        '+' => square(&|x, y| x * y == 0),
        'X' => square(&|x, y| x.abs() == y.abs()),
        '*' => square(&|x, y| x * y == 0 || x.abs() == y.abs()),
        '#' => square(&|x, y| x.abs() == 1 || y.abs() == 1),
        'H' => hexagon(&|x, y| (x - y).abs() <= r),
        'A' => hexagon(&|x, y| x * y == 0 || x == y),
        '3' => hexagon(&|x, y| x * y == 0 && x + y < 0 || x == y && x > 0),
        'L' => cells(2 * range, CellShape::Triangle, |x, y| {
            y.abs() <= r && x.abs() <= 2 * r - y.abs() + i64::from(y < 0)
        }),
        _ => Stencil::from_fn(range, CellShape::Square, |x, y| {
            ((r + 1 - x.abs()) * (r + 1 - y.abs())) as i16
        }),
    }
}

/// A bit for each cell but the centre.
fn custom(range: u32, input: &str) -> Parsed<'_, Stencil> {
    let (rest, digits) = hex_digits(&[(range * (range + 1)) as usize], input)?;
    let (rest, shape) = cell_shape(rest)?;
    let bits = |digit: &u8| [3, 2, 1, 0].map(|bit| i16::from(digit >> bit & 1));
    let mut weights: Vec<i16> = digits.iter().flat_map(bits).collect();
    weights.insert(weights.len() / 2, 0);
    Ok((rest, Stencil { weights, ..Stencil::from_fn(range, shape, |_, _| 0) }))
}

/// One or two digits for each cell, whose top bit is the sign, and perhaps one for each state.
fn weighted(range: u32, states: u16, input: &str) -> Parsed<'_, Stencil> {
    let count = (2 * range as usize + 1).pow(2);
    let (rest, digits) = hex_digits(&[count, 2 * count], input)?;
    let weight = |digits: &[u8]| {
        let size = digits[1..].iter().fold(digits[0] & 7, |size, digit| size << 4 | digit);
        if digits[0] < 8 { i16::from(size) } else { -i16::from(size) }
    };
    let weights = digits.chunks(digits.len() / count).map(weight).collect();
    let (rest, state_weights) =
        opt(preceded(letter(','), |rest| hex_digits(&[states.into()], rest))).parse(rest)?;
    let (rest, shape) = cell_shape(rest)?;
    let blank = Stencil::from_fn(range, shape, |_, _| 0);
    let state_weights = state_weights.unwrap_or_else(|| blank.state_weights.clone());
    Ok((rest, Stencil { weights, state_weights, ..blank }))
}

fn cell_shape(input: &str) -> Parsed<'_, CellShape> {
    let suffix =
        alt((value(CellShape::Hexagon, letter('h')), value(CellShape::Triangle, letter('l'))));
    opt(suffix).map(|shape| shape.unwrap_or(CellShape::Square)).parse(input)
}
