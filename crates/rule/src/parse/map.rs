//! `MAP` and a transition table in base64, perhaps followed by a number of states.

use nom::Parser;
use nom::bytes::complete::{tag, take_till};
use nom::combinator::opt;
use nom::sequence::preceded;

use super::token::{Parsed, letter, reject, state_count};
use crate::spell::BASE64;
use crate::{Family, Table};

/// The cells that make up a position in the stream, from its high bit to its low one.
type Order = &'static [(i8, i8)];

const MOORE: Order =
    &[(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
const VON_NEUMANN: Order = &[(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)];
// Golly reads a hexagonal table one way with two states, and another way with more.
const HEXAGONAL: Order = &[(0, 1), (1, 1), (-1, 0), (0, 0), (1, 0), (-1, -1), (0, -1)];
const HEXAGONAL_GENERATIONS: Order = &[(-1, -1), (0, -1), (-1, 0), (0, 0), (1, 0), (0, 1), (1, 1)];

pub fn is_map(input: &str) -> bool {
    // A short word that merely starts with "map" is a name.
    input.starts_with("MAP")
        || input.len() >= 9 && input.get(..3).is_some_and(|head| head.eq_ignore_ascii_case("map"))
}

pub fn map(input: &str) -> Parsed<'_, (Family, u16)> {
    let data = &input[3..];
    let (_, body) = take_till(|c| ":=|".contains(c))(data)?;
    if let Some((place, c)) = body.char_indices().find(|&(_, c)| !BASE64.contains(c)) {
        let message = format!("expected a base64 character, found '{}'", c.escape_debug());
        return reject(&data[place..], message);
    }
    // A slash is also a base64 digit, so only the length tells where the table ends.
    let ends_at = |&length: &usize| match body.get(length..) {
        Some(tail) => tail.is_empty() || tail.starts_with('/') && tail.len() <= 4,
        None => false,
    };
    let Some(length) = [86, 22, 6].into_iter().find(ends_at) else {
        let message = format!("expected 86, 22 or 6 characters after MAP, found {}", body.len());
        return reject(&data[body.len().min(86)..], message);
    };
    let (rest, states) =
        preceded(opt(tag("==")), opt(preceded(letter('/'), state_count))).parse(&data[length..])?;
    let order = match length {
        86 => MOORE,
        22 if states.is_some() => HEXAGONAL_GENERATIONS,
        22 => HEXAGONAL,
        _ => VON_NEUMANN,
    };
    let digits: Vec<usize> = body[..length].chars().filter_map(|c| BASE64.find(c)).collect();
    let table = Table::from_fn(|index| {
        let cells = order.iter().map(|&(dx, dy)| usize::from(index & Table::bit(dx, dy) != 0));
        let position = cells.fold(0, |position, cell| position << 1 | cell);
        digits[position / 6] >> (5 - position % 6) & 1 == 1
    });
    Ok((rest, (Family::Table(table), states.unwrap_or(2))))
}
