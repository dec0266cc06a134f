//! `B3/S23` and its kin: either order, Hensel's letters, `H` and `V`, and Generations.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{digit1, one_of, satisfy};
use nom::combinator::{cond, eof, opt, peek, value};
use nom::multi::many0;
use nom::sequence::preceded;

use super::token::{Parsed, expect, letter, refuse, reject, starts_with, state_count};
use crate::{Counts, Family, IsotropicClass, Neighbourhood, Table, hexagonal};

/// A neighbour count with its letters, such as `2-ak`. The slices run to the end of the input,
/// so that a fault can be placed once the neighbourhood is known.
struct Term<'a> {
    at: &'a str,
    count: u32,
    negated: bool,
    letters_at: &'a str,
    letters: &'a str,
}

pub fn is_birth_survival(input: &str) -> bool {
    let marker = || one_of("bBsS");
    let after_marker = alt((value((), one_of("0123456789/_:")), value((), eof)));
    starts_with(one_of("0123456789/"), input)
        || starts_with((letter('g'), digit1, marker()), input)
        || starts_with((marker(), opt(marker()), after_marker), input)
}

pub fn birth_survival(input: &str) -> Parsed<'_, (Family, u16)> {
    let (rest, leading_states) = opt(preceded(letter('g'), state_count)).parse(input)?;
    let (rest, (birth, survival)) = sides(rest)?;
    let (rest, early_suffix) = opt(neighbourhood).parse(rest)?;
    let decay = preceded((one_of("/_"), opt(one_of("cCgG"))), state_count);
    let (rest, trailing_states) = cond(leading_states.is_none(), opt(decay)).parse(rest)?;
    let (rest, late_suffix) = cond(early_suffix.is_none(), opt(neighbourhood)).parse(rest)?;
    let ends = alt((value((), eof), value((), one_of(":|"))));
    expect("a neighbour count, H, V, a grid such as :T64,64, or the end", peek(ends))(rest)?;

    let table = match early_suffix.or(late_suffix.flatten()) {
        None => Table::from_classes(classes(&birth, false)?.1 | classes(&survival, true)?.1),
        Some(Neighbourhood::Hexagonal) => {
            let sides = [hexagons(&birth)?.1, hexagons(&survival)?.1];
            Table::from_fn(|index| {
                sides[usize::from(index & Table::CENTRE != 0)].contains(&hexagonal::class(index))
            })
        }
        Some(smaller) => {
            let (birth, survival) = (counts(&birth, smaller)?.1, counts(&survival, smaller)?.1);
            Table::from_counts(Counts { birth, survival }, smaller)
        }
    };
    let states = leading_states.or(trailing_states.flatten()).unwrap_or(2);
    Ok((rest, (Family::Table(table), states)))
}

/// The birth terms and the survival terms. Without a B or an S, survival comes first.
fn sides(input: &str) -> Parsed<'_, (Vec<Term<'_>>, Vec<Term<'_>>)> {
    let is_birth = || alt((value(true, letter('b')), value(false, letter('s'))));
    let (rest, (first_marker, first)) = (opt(is_birth()), many0(term)).parse(input)?;
    let (second_at, slash) = opt(one_of("/_")).parse(rest)?;
    let (rest, (second_marker, second)) = (opt(is_birth()), many0(term)).parse(second_at)?;
    let birth_first = match (first_marker, second_marker) {
        (None, None) if slash.is_none() => {
            return expect("'/' between survival and birth, as in 23/3", super::token::nothing)(
                rest,
            );
        }
        (Some(first), Some(second)) if first == second => {
            let (wanted, found) = if first { ('S', 'B') } else { ('B', 'S') };
            return reject(second_at, format!("expected {wanted}, found a second {found}"));
        }
        (Some(first), _) => first,
        (None, second) => second == Some(false),
    };
    Ok((rest, if birth_first { (first, second) } else { (second, first) }))
}

fn term(at: &str) -> Parsed<'_, Term<'_>> {
    let (rest, digit) = satisfy(|c| c.is_ascii_digit())(at)?;
    let (letters_at, minus) = opt(letter('-')).parse(rest)?;
    let is_letter = |c: char| c.is_ascii_alphabetic() && !"bshvBSHV".contains(c);
    let (rest, letters) = take_while(is_letter)(letters_at)?;
    if rest.starts_with('-') {
        return reject(rest, "a '-' must come straight after the neighbour count, as in B2-a");
    }
    let count = u32::from(digit) - u32::from('0');
    Ok((rest, Term { at, count, negated: minus.is_some(), letters_at, letters }))
}

fn neighbourhood(input: &str) -> Parsed<'_, Neighbourhood> {
    alt((
        value(Neighbourhood::Hexagonal, letter('h')),
        value(Neighbourhood::VonNeumann, letter('v')),
    ))
    .parse(input)
}

fn check_count<'a>(term: &Term<'a>, neighbourhood: Neighbourhood) -> Parsed<'a, ()> {
    let (count, most) = (term.count, neighbourhood.size());
    if count > most {
        return reject(
            term.at,
            format!("expected a neighbour count from 0 to {most}, found '{count}'"),
        );
    }
    Ok((term.at, ()))
}

fn counts<'a>(terms: &[Term<'a>], neighbourhood: Neighbourhood) -> Parsed<'a, u16> {
    let mut set = 0;
    for term in terms {
        check_count(term, neighbourhood)?;
        if !term.letters.is_empty() {
            let message = "letters are not supported with V; write the rule in MAP notation";
            return refuse(term.letters_at, message);
        }
        set |= 1 << term.count;
    }
    Ok(("", set))
}

fn hexagons<'a>(terms: &[Term<'a>]) -> Parsed<'a, Vec<hexagonal::Class>> {
    select(terms, Neighbourhood::Hexagonal, hexagonal::letters)
}

fn classes<'a>(terms: &[Term<'a>], survival: bool) -> Parsed<'a, u128> {
    let letters =
        |count| IsotropicClass::with_count(survival, count).map(IsotropicClass::letter).collect();
    let (rest, chosen) = select(terms, Neighbourhood::Moore, letters)?;
    let is_chosen = |class: &IsotropicClass| {
        class.is_survival() == survival && chosen.contains(&(class.count(), class.letter()))
    };
    Ok((rest, IsotropicClass::all().filter(is_chosen).map(|class| 1 << class.number()).sum()))
}

/// The counts and letters that the terms choose. As in Golly, the terms for one count pool their
/// letters: `2-a2-e` is `2-ae`, `2a2` is `2a`, and `22a` is `2`, although Golly shows it as `2a`.
fn select<'a>(
    terms: &[Term<'a>],
    neighbourhood: Neighbourhood,
    letters_of: impl Fn(u32) -> Vec<Option<char>>,
) -> Parsed<'a, Vec<(u32, Option<char>)>> {
    let mut chosen = Vec::new();
    for (index, term) in terms.iter().enumerate() {
        check_count(term, neighbourhood)?;
        let (count, candidates) = (term.count, letters_of(term.count));
        let valid: String = candidates.iter().flatten().collect();
        let letters = term.letters.to_ascii_lowercase();
        if let Some(place) = letters.find(|c| !valid.contains(c)) {
            let found = &term.letters[place..=place];
            let message = match valid.is_empty() {
                true => format!("the count {count} takes no letters, found '{found}'"),
                false => {
                    format!("expected one of the letters {valid} after {count}, found '{found}'")
                }
            };
            return reject(&term.letters_at[place..], message);
        }
        if terms[..index].iter().rev().any(|earlier| earlier.count == count) {
            continue;
        }
        let pooled = |negated: bool| -> String {
            let alike = terms.iter().filter(|it| (it.count, it.negated) == (count, negated));
            alike.map(|it| it.letters.to_ascii_lowercase()).collect()
        };
        let (kept, struck) = (pooled(false), pooled(true));
        let starts_full = letters.is_empty() || !struck.is_empty();
        let is_chosen =
            |letter: char| kept.contains(letter) || starts_full && !struck.contains(letter);
        let letters = candidates.into_iter().filter(|letter| letter.is_none_or(is_chosen));
        chosen.extend(letters.map(|letter| (count, letter)));
    }
    Ok(("", chosen))
}
