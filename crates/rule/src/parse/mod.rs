//! Rule strings to rules. The first few characters tell the notations apart.

mod birth_survival;
mod grid;
mod map;
mod margolus;
mod ranged;
mod stencil;
mod token;

use std::str::FromStr;

use nom::Parser;
use nom::character::complete::digit1;
use nom::combinator::{eof, opt};

use crate::{Family, Grid, Markings, Rule, RuleError, RuleErrorKind, Table, Topology};
use token::{Parsed, expect, fail, letter, number, refuse, reject, starts_with};

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse(text, |packed| marked(packed).map_or_else(|| rule(packed), |rule| Ok(("", rule))))
    }
}

impl Rule {
    /// The same rule on the grid of this suffix, such as `:T64,64`. No suffix is the plane.
    pub fn on_grid(&self, suffix: &str) -> Result<Self, RuleError> {
        parse(suffix, |packed| placed(self.family.clone(), self.states, packed))
    }
}

fn parse(text: &str, parser: impl Fn(&str) -> Parsed<'_, Rule>) -> Result<Rule, RuleError> {
    // White space means nothing in any notation, and pasted rules often carry some.
    let packed: String = text.chars().filter(|c| !c.is_whitespace()).collect();
    let fault = match parser(&packed) {
        Ok((_, rule)) => return Ok(rule),
        Err(nom::Err::Error(fault) | nom::Err::Failure(fault)) => fault,
        Err(nom::Err::Incomplete(_)) => unreachable!("only complete parsers are used"),
    };
    let before = packed[..packed.len() - fault.rest.len()].chars().count();
    let offset = (text.chars().enumerate())
        .filter(|(_, c)| !c.is_whitespace())
        .nth(before)
        .map_or(text.trim_end().chars().count(), |(offset, _)| offset);
    Err(RuleError { kind: fault.kind, offset, message: fault.message })
}

/// A rule that ends in `History`, `Super` or `Investigator`, if it can take them.
fn marked(input: &str) -> Option<Rule> {
    let (underlying, markings) = Markings::strip(input)?;
    let (name, grid) = underlying.split_at(underlying.find(':').unwrap_or(underlying.len()));
    let is_life = name.eq_ignore_ascii_case("Life")
        || markings == Markings::Investigator && name.eq_ignore_ascii_case("State");
    let plain = if is_life { Rule::life().on_grid(grid).ok()? } else { rule(&underlying).ok()?.1 };
    plain.with_markings(markings)
}

fn rule(input: &str) -> Parsed<'_, Rule> {
    let (rest, (mut family, states)) = transition(input)?;
    let mut suffix = rest;
    if let Some(second) = rest.strip_prefix('|') {
        let (rest, (other, other_states)) = transition(second)?;
        (suffix, family) = (rest, alternating(input, family, other)?.1);
        if states != other_states {
            return reject(second, "alternating rules must have the same number of states");
        }
    }
    let (rest, rule) = placed(family, states, suffix)?;
    if rule.has_b0() && states > 2 {
        return refuse(input, "B0 cannot be combined with more than two states");
    }
    Ok((rest, rule))
}

fn alternating(input: &str, even: Family, odd: Family) -> Parsed<'_, Family> {
    match (even, odd) {
        (even, odd) if even == odd => Ok(("", even)),
        (Family::Table(even), Family::Table(odd)) if !even.get(0) && !odd.get(0) => {
            Ok(("", Family::Alternating([even, odd])))
        }
        _ => refuse(input, "only birth/survival rules of range 1 without B0 can alternate"),
    }
}

fn placed(family: Family, states: u16, suffix: &str) -> Parsed<'_, Rule> {
    let (rest, grid) = opt((letter(':'), grid::grid)).parse(suffix)?;
    let (rest, _) = expect("the end of the rule", eof)(rest)?;
    let grid = grid.map_or(Grid::UNBOUNDED, |(_, grid)| grid);
    let rule = Rule { family, states, grid };
    let is_wide = matches!(rule.family, Family::Ranged(_) | Family::Weighted(_));
    if is_wide && matches!(grid.topology(), Topology::CrossSurface | Topology::Sphere) {
        return refuse(suffix, "a cross-surface or a sphere takes only rules of range 1");
    }
    let (width, height) = (grid.width, grid.height);
    let is_in_step = rule.allows_shift(width.length, height.shift)
        && rule.allows_shift(width.shift, height.length);
    let fits = match grid.topology() {
        Topology::Plane => true,
        Topology::Torus => is_in_step,
        _ => rule.spatial_period() == 1,
    };
    if !fits {
        return refuse(suffix, "blocks and triangles need a plane, or a torus with even sides");
    }
    Ok((rest, rule))
}

fn transition(input: &str) -> Parsed<'_, (Family, u16)> {
    if input.is_empty() {
        expect("a rule such as B3/S23", token::nothing)(input)
    } else if map::is_map(input) {
        map::map(input)
    } else if margolus::is_margolus(input) {
        margolus::margolus(input)
    } else if ranged::is_ranged(input) {
        ranged::ranged(input)
    } else if starts_with((letter('w'), digit1), input) {
        wolfram(input)
    } else if birth_survival::is_birth_survival(input) {
        birth_survival::birth_survival(input)
    } else if input.starts_with(char::is_alphabetic) {
        fail(RuleErrorKind::Name, input, "this is a name, not a rule notation")
    } else {
        expect("a rule such as B3/S23", token::nothing)(input)
    }
}

fn wolfram(input: &str) -> Parsed<'_, (Family, u16)> {
    let digits = &input[1..];
    let (rest, number) = number("Wolfram's rule number", 0..=255)(digits)?;
    if number % 2 == 1 {
        return refuse(digits, "an odd Wolfram rule fills all of empty space; use an even number");
    }
    Ok((rest, (Family::Table(Table::from_wolfram(number as u8)), 2)))
}
