//! Rule strings to rules. The first few characters tell the notations apart.

mod birth_survival;
mod grid;
mod map;
mod ranged;
mod token;

use std::str::FromStr;

use nom::Parser;
use nom::character::complete::{digit1, one_of};
use nom::combinator::{eof, opt};

use crate::{Condition, Grid, Rule, RuleError, RuleErrorKind, Table, Topology};
use token::{Parsed, expect, fail, letter, number, refuse, starts_with};

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        // White space means nothing in any notation, and pasted rules often carry some.
        let packed: String = text.chars().filter(|c| !c.is_whitespace()).collect();
        let fault = match rule(&packed) {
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
}

fn rule(input: &str) -> Parsed<'_, Rule> {
    let (suffix, (condition, states)) = transition(input)?;
    let (rest, grid) = opt((letter(':'), grid::grid)).parse(suffix)?;
    let (rest, _) = expect("the end of the rule", eof)(rest)?;
    let grid = grid.map_or(Grid::UNBOUNDED, |(_, grid)| grid);
    let rule = Rule { condition, states, grid };
    if rule.has_b0() && states > 2 {
        return refuse(input, "B0 cannot be combined with more than two states");
    }
    if rule.range() > 1 && matches!(grid.topology(), Topology::CrossSurface | Topology::Sphere) {
        return refuse(suffix, "a cross-surface or a sphere takes only rules of range 1");
    }
    Ok((rest, rule))
}

fn transition(input: &str) -> Parsed<'_, (Condition, u16)> {
    if input.is_empty() {
        expect("a rule such as B3/S23", token::nothing)(input)
    } else if map::is_map(input) {
        map::map(input)
    } else if let Some(suffix) = input.to_ascii_lowercase().find("investigator") {
        refuse(&input[suffix..], "Investigator rules are not supported")
    } else if is_margolus(input) {
        refuse(input, "Margolus (block) rules are not supported")
    } else if ranged::is_ranged(input) {
        ranged::ranged(input)
    } else if starts_with((letter('w'), digit1), input) {
        wolfram(input)
    } else if birth_survival::is_birth_survival(input) {
        birth_survival::birth_survival(input)
    } else if input.starts_with(char::is_alphabetic) {
        let message = "this is no rule notation, and Golly rule tables are not supported";
        fail(RuleErrorKind::Name, input, message)
    } else {
        expect("a rule such as B3/S23", token::nothing)(input)
    }
}

fn is_margolus(input: &str) -> bool {
    starts_with((letter('m'), digit1, one_of(",;")), input)
        || starts_with((letter('m'), letter('s'), letter(','), letter('d')), input)
}

fn wolfram(input: &str) -> Parsed<'_, (Condition, u16)> {
    let digits = &input[1..];
    let (rest, number) = number("Wolfram's rule number", 0..=255)(digits)?;
    if number % 2 == 1 {
        return refuse(digits, "an odd Wolfram rule fills all of empty space; use an even number");
    }
    Ok((rest, (Condition::Table(Table::from_wolfram(number as u8)), 2)))
}
