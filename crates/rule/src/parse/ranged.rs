//! Larger than Life in Golly's, Evans's and Catagolue's notations, and HROT.

use std::ops::RangeInclusive;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::digit1;
use nom::combinator::{opt, peek};
use nom::multi::separated_list0;
use nom::sequence::preceded;

use super::stencil::{Outline, outline};
use super::token::{Parsed, expect, hex_digits, letter, number, reject, starts_with, state_count};
use crate::ranged::merged;
use crate::{Family, Ranged, Shape, Table, Weighted};

const SQUARE: Outline = Outline::Plain(Shape::Square);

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
    outline: Outline,
}

pub fn is_ranged(input: &str) -> bool {
    starts_with((opt((letter('g'), digit1)), letter('r'), digit1), input)
        || starts_with((digit1, letter(',')), input)
}

pub fn ranged(input: &str) -> Parsed<'_, (Family, u16)> {
    let (rest, written) = if starts_with(digit1, input) {
        evans(input)?
    } else if starts_with((opt((letter('g'), digit1)), letter('r'), digit1, letter('b')), input) {
        catagolue(input)?
    } else {
        golly(input)?
    };
    let Written { range, states, counts_centre, birth, survival, outline } = written;
    // Explicit weights say for themselves whether the centre counts.
    let centre = u32::from(counts_centre && !outline.has_own_weights());
    let size = outline.most(range);
    let most = size + u32::from(counts_centre);
    if let Some(over) = birth.iter().chain(&survival).find(|i| *i.counts.end() > most) {
        let found = over.counts.end();
        return reject(over.at, format!("expected counts from 0 to {most}, found {found}"));
    }
    let birth = merged(birth.into_iter().map(|interval| interval.counts).collect(), size);
    let survival = survival.into_iter().filter_map(|Interval { counts, .. }| {
        Some(counts.start().saturating_sub(centre)..=counts.end().checked_sub(centre)?)
    });
    let survival = merged(survival.collect(), size);
    let family = match outline {
        Outline::Plain(shape) if range > 1 && !birth.iter().any(|counts| counts.contains(&0)) => {
            Family::Ranged(Ranged::new(range, shape, birth, survival))
        }
        _ => simplest(Weighted { stencil: outline.into_stencil(range), birth, survival }),
    };
    Ok((rest, (family, states)))
}

/// Range 1 is an ordinary table, and runs as one, if it looks only at state 1 and has squares or
/// hexagons.
fn simplest(weighted: Weighted) -> Family {
    if weighted.range() > 1 || weighted.is_triangular() || weighted.stencil.state_weights != [0, 1]
    {
        return Family::Weighted(weighted.into());
    }
    Family::Table(Table::from_fn(|index| {
        let sum: i32 = Table::offsets(index).map(|(dx, dy)| weighted.weight(dx, dy)).sum();
        let side = if index & Table::CENTRE == 0 { &weighted.birth } else { &weighted.survival };
        crate::weighted::lists(side, sum)
    }))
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
    let states = states.max(2) as u16;
    let (rest, outline) =
        opt(preceded(field('n'), |rest| outline(range, states, rest))).parse(rest)?;
    let (counts_centre, outline) = (middle == Some(1), outline.unwrap_or(SQUARE));
    Ok((rest, Written { range, states, counts_centre, birth, survival, outline }))
}

/// `5,34,45,34,58`: the range, the birth limits and the survival limits.
fn evans(input: &str) -> Parsed<'_, Written<'_>> {
    let limits = || preceded(expect("','", letter(',')), |rest| limits(',', rest));
    let (rest, (range, birth, survival)) = (range, limits(), limits()).parse(input)?;
    Ok((rest, square_with_centre(range, 2, birth, survival)))
}

/// `r5b34t45s34t58`, after `g` and the number of states if there are more than two; or
/// `r2b000040s0000c0`, with a bit for each count from 1, and then `z` for survival on none.
fn catagolue(input: &str) -> Parsed<'_, Written<'_>> {
    let (rest, states) = opt(preceded(letter('g'), state_count)).parse(input)?;
    let (rest, range) = preceded(letter('r'), range).parse(rest)?;
    if !starts_with((letter('b'), digit1, letter('t')), rest) {
        let (rest, birth) = preceded(letter('b'), |rest| mask(range, rest)).parse(rest)?;
        let (at, mut survival) =
            preceded(expect("'s'", letter('s')), |rest| mask(range, rest)).parse(rest)?;
        let (rest, zero) = opt(letter('z')).parse(at)?;
        survival.extend(zero.map(|_| Interval { at, counts: 0..=0 }));
        let (states, outline) = (states.unwrap_or(2), SQUARE);
        return Ok((
            rest,
            Written { range, states, counts_centre: false, birth, survival, outline },
        ));
    }
    let (rest, birth) = preceded(letter('b'), |rest| limits('t', rest)).parse(rest)?;
    let (rest, survival) =
        preceded(expect("'s'", letter('s')), |rest| limits('t', rest)).parse(rest)?;
    Ok((rest, square_with_centre(range, states.unwrap_or(2), birth, survival)))
}

fn mask(range: u32, at: &str) -> Parsed<'_, Vec<Interval<'_>>> {
    let (rest, digits) = hex_digits(&[(range * (range + 1)) as usize], at)?;
    let bits = digits.into_iter().rev().flat_map(|digit| (0..4).map(move |bit| digit >> bit & 1));
    let counts = (1..).zip(bits).filter(|&(_, bit)| bit == 1);
    Ok((rest, counts.map(|(count, _)| Interval { at, counts: count..=count }).collect()))
}

fn square_with_centre<'a>(
    range: u32,
    states: u16,
    birth: Interval<'a>,
    survival: Interval<'a>,
) -> Written<'a> {
    let (birth, survival) = (vec![birth], vec![survival]);
    Written { range, states, counts_centre: true, birth, survival, outline: SQUARE }
}

fn range(input: &str) -> Parsed<'_, u32> {
    number("a range", 1..=Ranged::MAX_RANGE)(input)
}

fn count(input: &str) -> Parsed<'_, u32> {
    number("a neighbour count", 0..=i32::MAX as u32)(input)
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
