//! The small parsers that the notations share, and faults that remember their place.

use std::ops::RangeInclusive;

use nom::Parser;
use nom::character::complete::{digit1, satisfy};
use nom::error::{ErrorKind, ParseError};

use crate::RuleErrorKind;

pub struct Fault<'a> {
    /// The input from the offending character on.
    pub rest: &'a str,
    pub kind: RuleErrorKind,
    pub message: String,
}

impl<'a> ParseError<&'a str> for Fault<'a> {
    fn from_error_kind(rest: &'a str, _: ErrorKind) -> Self {
        Self { rest, kind: RuleErrorKind::Syntax, message: format!("unexpected {}", found(rest)) }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub type Parsed<'a, T> = nom::IResult<&'a str, T, Fault<'a>>;

pub fn fail<T>(kind: RuleErrorKind, rest: &str, message: impl Into<String>) -> Parsed<'_, T> {
    Err(nom::Err::Failure(Fault { rest, kind, message: message.into() }))
}

/// Stops at a mistake in the notation.
pub fn reject<T>(rest: &str, message: impl Into<String>) -> Parsed<'_, T> {
    fail(RuleErrorKind::Syntax, rest, message)
}

/// Stops at something well written that is not implemented.
pub fn refuse<T>(rest: &str, message: impl Into<String>) -> Parsed<'_, T> {
    fail(RuleErrorKind::Unsupported, rest, message)
}

fn found(rest: &str) -> String {
    rest.chars().next().map_or("the end of the rule".into(), |c| format!("'{}'", c.escape_debug()))
}

/// Commits to a parser: if it does not match, says what was wanted.
pub fn expect<'a, T>(
    wanted: &str,
    mut parser: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    move |input| match parser.parse(input) {
        Err(nom::Err::Error(Fault { rest, .. })) => {
            reject(rest, format!("expected {wanted}, found {}", found(rest)))
        }
        result => result,
    }
}

/// Matches no input at all, for [`expect`] to report.
pub fn nothing<T>(input: &str) -> Parsed<'_, T> {
    nom::combinator::fail().parse(input)
}

/// One character, in either case.
pub fn letter<'a>(wanted: char) -> impl Parser<&'a str, Output = char, Error = Fault<'a>> {
    satisfy(move |c| c.eq_ignore_ascii_case(&wanted))
}

pub fn starts_with<'a>(
    mut parser: impl Parser<&'a str, Error = Fault<'a>>,
    input: &'a str,
) -> bool {
    parser.parse(input).is_ok()
}

/// A decimal number that must be there and within its limits.
pub fn number<'a>(
    what: &str,
    limits: RangeInclusive<u32>,
) -> impl FnMut(&'a str) -> Parsed<'a, u32> {
    move |input| {
        let (rest, digits) = expect(what, digit1)(input)?;
        match digits.parse() {
            Ok(value) if limits.contains(&value) => Ok((rest, value)),
            _ => {
                let (low, high) = (limits.start(), limits.end());
                reject(input, format!("expected {what} from {low} to {high}, found {digits}"))
            }
        }
    }
}

pub fn state_count(input: &str) -> Parsed<'_, u16> {
    number("a number of states", 2..=256).map(|states| states as u16).parse(input)
}

/// Hexadecimal digits, of which there must be one of these numbers.
pub fn hex_digits<'a>(lengths: &[usize], input: &'a str) -> Parsed<'a, Vec<u8>> {
    let digits: Vec<u8> = input.chars().map_while(|c| Some(c.to_digit(16)? as u8)).collect();
    if !lengths.contains(&digits.len()) {
        let wanted: Vec<_> = lengths.iter().map(usize::to_string).collect();
        let (wanted, found) = (wanted.join(" or "), digits.len());
        return reject(input, format!("expected {wanted} hexadecimal digits, found {found}"));
    }
    Ok((&input[digits.len()..], digits))
}
