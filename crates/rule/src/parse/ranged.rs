//! Larger than Life in Golly's, Evans's and Catagolue's notations, and HROT.

use std::ops::RangeInclusive;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::digit1;
use nom::combinator::{opt, peek};
use nom::multi::separated_list0;
use nom::sequence::preceded;

use super::token::{Parsed, expect, letter, number, refuse, reject, starts_with, state_count};
use crate::{Condition, Neighbourhood, Ranged, Shape, Table};

/// Counts as written, with their place: the shape that limits them comes later.
struct Interval<'a> {
    at: &'a str,
    counts: RangeInclusive<u32>,
}

struct Written<'a> {
    range: u32,
    states: u16,
    counts_centre: bool,
    birth: Vec<Interval<'a>>,
    survival: Vec<Interval<'a>>,
    shape: Shape,
}

pub fn is_ranged(input: &str) -> bool {
    starts_with((opt((letter('g'), digit1)), letter('r'), digit1), input)
        || starts_with((digit1, letter(',')), input)
}

pub fn ranged(input: &str) -> Parsed<'_, (Condition, u16)> {
    let (rest, written) = if starts_with(digit1, input) {
        evans(input)?
    } else if starts_with((opt((letter('g'), digit1)), letter('r'), digit1, letter('b')), input) {
        catagolue(input)?
    } else {
        golly(input)?
    };
    let Written { range, states, counts_centre, birth, survival, shape } = written;
    let centre = u32::from(counts_centre);
    let most = shape.size(range) + centre;
    if let Some(over) = birth.iter().chain(&survival).find(|i| *i.counts.end() > most) {
        let found = over.counts.end();
        return reject(over.at, format!("expected counts from 0 to {most}, found {found}"));
    }
    if let Some(zero) = birth.iter().find(|interval| interval.counts.contains(&0)) {
        return refuse(zero.at, "B0 is not supported in Larger than Life and HROT rules");
    }
    let birth = birth.into_iter().map(|interval| interval.counts).collect();
    let survival = survival.into_iter().filter_map(|Interval { counts, .. }| {
        Some(counts.start().saturating_sub(centre)..=counts.end().checked_sub(centre)?)
    });
    Ok((rest, (simplest(Ranged::new(range, shape, birth, survival.collect())), states)))
}

/// Range 1 is an ordinary table, and runs as one.
fn simplest(ranged: Ranged) -> Condition {
    let neighbourhood = match ranged.shape() {
        _ if ranged.range() > 1 => return Condition::Ranged(ranged),
        Shape::Diamond => Neighbourhood::VonNeumann,
        Shape::Square | Shape::Disc => Neighbourhood::Moore,
    };
    let holds = |index| ranged.holds(index & Table::CENTRE != 0, neighbourhood.count(index));
    Condition::Table(Table::from_fn(holds))
}

/// `R5,C0,M1,S34..58,B34..45,NM`, or HROT's `R2,C2,S2-3,5,B3`.
fn golly(input: &str) -> Parsed<'_, Written<'_>> {
    let field = |name| (letter(','), letter(name));
    let list = || separated_list0(letter(','), preceded(peek(digit1), listed_interval));
    let (rest, range) = preceded(expect("R", letter('r')), range).parse(input)?;
    let (rest, _) = expect("',C' and the number of states", field('c'))(rest)?;
    let (rest, states) = number("a number of states", 0..=256)(rest)?;
    let (rest, middle) = opt(preceded(field('m'), number("M's value", 0..=1))).parse(rest)?;
    let (rest, survival) =
        preceded(expect("',S' and the survival counts", field('s')), list()).parse(rest)?;
    let (rest, birth) =
        preceded(expect("',B' and the birth counts", field('b')), list()).parse(rest)?;
    let (rest, shape) = opt(preceded(field('n'), shape)).parse(rest)?;
    let (states, shape) = (states.max(2) as u16, shape.unwrap_or(Shape::Square));
    Ok((rest, Written { range, states, counts_centre: middle == Some(1), birth, survival, shape }))
}

/// `5,34,45,34,58`: the range, the birth limits and the survival limits.
fn evans(input: &str) -> Parsed<'_, Written<'_>> {
    let limits = || preceded(expect("','", letter(',')), |rest| limits(',', rest));
    let (rest, (range, birth, survival)) = (range, limits(), limits()).parse(input)?;
    Ok((rest, square_with_centre(range, 2, birth, survival)))
}

/// `r5b34t45s34t58`, after `g` and the number of states if there are more than two.
fn catagolue(input: &str) -> Parsed<'_, Written<'_>> {
    let (rest, states) = opt(preceded(letter('g'), state_count)).parse(input)?;
    let (rest, range) = preceded(letter('r'), range).parse(rest)?;
    let (rest, birth) = preceded(letter('b'), |rest| limits('t', rest)).parse(rest)?;
    let (rest, survival) =
        preceded(expect("'s'", letter('s')), |rest| limits('t', rest)).parse(rest)?;
    Ok((rest, square_with_centre(range, states.unwrap_or(2), birth, survival)))
}

fn square_with_centre<'a>(
    range: u32,
    states: u16,
    birth: Interval<'a>,
    survival: Interval<'a>,
) -> Written<'a> {
    let (birth, survival) = (vec![birth], vec![survival]);
    Written { range, states, counts_centre: true, birth, survival, shape: Shape::Square }
}

fn range(input: &str) -> Parsed<'_, u32> {
    number("a range", 1..=Ranged::MAX_RANGE)(input)
}

fn count(input: &str) -> Parsed<'_, u32> {
    number("a neighbour count", 0..=(2 * Ranged::MAX_RANGE + 1).pow(2))(input)
}

fn limits(separator: char, at: &str) -> Parsed<'_, Interval<'_>> {
    let wanted = format!("'{separator}' and the upper limit");
    let (rest, (low, _, high)) = (count, expect(&wanted, letter(separator)), count).parse(at)?;
    interval(at, low, high, rest)
}

fn listed_interval(at: &str) -> Parsed<'_, Interval<'_>> {
    let (rest, (low, high)) =
        (count, opt(preceded(alt((tag(".."), tag("-"))), count))).parse(at)?;
    interval(at, low, high.unwrap_or(low), rest)
}

fn interval<'a>(at: &'a str, low: u32, high: u32, rest: &'a str) -> Parsed<'a, Interval<'a>> {
    if low > high {
        return reject(at, format!("expected the lower limit first, found {low} before {high}"));
    }
    Ok((rest, Interval { at, counts: low..=high }))
}

fn shape(input: &str) -> Parsed<'_, Shape> {
    let shapes = [Shape::Square, Shape::Diamond, Shape::Disc];
    match shapes.into_iter().find(|shape| starts_with(letter(shape.letter()), input)) {
        Some(shape) => Ok((&input[1..], shape)),
        None => refuse(
            input,
            "expected NM (Moore), NN (von Neumann) or NC (circular); other neighbourhoods are not supported",
        ),
    }
}
