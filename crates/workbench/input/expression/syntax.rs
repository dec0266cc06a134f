//! An expression's text, as instructions for a stack machine.

use ca_pattern::{Bounds, SetOperation};
use num_bigint::{BigInt, BigUint};

use crate::{Error, Place, Result, names, parse_count};

/// The most parentheses that may be open at once.
const MAX_DEPTH: usize = 64;
/// The most atoms, operators and methods together.
const MAX_INSTRUCTIONS: usize = 10_000;

/// Each method with its parameters.
pub(super) const METHODS: [(&str, &[&str]); 8] = [
    ("move", &["dx", "dy"]),
    ("at", &["x", "y"]),
    ("rotate", &["degrees"]),
    ("flip_x", &[]),
    ("flip_y", &[]),
    ("step", &["generations"]),
    ("crop", &["x", "y", "width", "height"]),
    ("tile", &["nx", "ny", "dx", "dy"]),
];

pub(super) const OPERATORS: [(char, SetOperation); 4] = [
    ('+', SetOperation::Union),
    ('-', SetOperation::Difference),
    ('&', SetOperation::Intersection),
    ('^', SetOperation::ExclusiveOr),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Atom<'a> {
    /// A built-in's name or an apgcode.
    Word(&'a str),
    Rle(&'a str),
    File(&'a str),
}

pub(super) enum Method {
    Move(BigInt, BigInt),
    At(BigInt, BigInt),
    Rotate(BigInt),
    FlipX,
    FlipY,
    Step(BigInt),
    Crop(Bounds),
    Tile(u64, u64, BigInt, BigInt),
}

pub(super) enum Instruction<'a> {
    Push(Atom<'a>),
    Apply(Method),
    Combine(SetOperation),
}

/// Instructions in postfix order, each with the byte at which its text starts.
pub(super) type Program<'a> = Vec<(usize, Instruction<'a>)>;

pub(super) fn place(text: &str, offset: usize) -> Place {
    Place::at_offset("expression", text, offset)
}

pub(super) fn parse(text: &str) -> Result<Program<'_>> {
    let mut parser = Parser { text, rest: text, program: Vec::new() };
    parser.expression(0)?;
    match parser.rest.chars().next() {
        None => Ok(parser.program),
        Some(')') => Err(parser.error("this parenthesis closes nothing")),
        Some('(' | '[') => {
            Err(parser.error("expected a method: .move(dx,dy) moves, and .step(n) advances"))
        }
        Some(_) => Err(parser.error("expected +, -, &, ^ or a method such as .move(1,0)")),
    }
}

/// The name or inline RLE at the start of the text, and what follows it.
pub(super) fn split_atom(text: &str) -> Option<(Atom<'_>, &str)> {
    let (runs, rest) = split_while(text, |c| c.is_ascii_alphanumeric() || "$.".contains(c));
    if let Some(rest) = rest.strip_prefix('!') {
        return Some((Atom::Rle(&text[..=runs.len()]), rest));
    }
    let (word, rest) = split_while(text, |c| c.is_alphanumeric() || "-_'’".contains(c));
    word.starts_with(char::is_alphanumeric).then_some((Atom::Word(word), rest))
}

pub(super) fn split_name(text: &str) -> (&str, &str) {
    split_while(text, |c| c.is_alphanumeric() || c == '_')
}

fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    program: Program<'a>,
}

impl<'a> Parser<'a> {
    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn error(&self, message: impl std::fmt::Display) -> Error {
        self.error_at(self.offset(), message)
    }

    fn error_at(&self, offset: usize, message: impl std::fmt::Display) -> Error {
        Error::input(message).at(place(self.text, offset))
    }

    /// Passes over spaces, and then over this character if it is next.
    fn take(&mut self, wanted: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn emit(&mut self, offset: usize, instruction: Instruction<'a>) -> Result<()> {
        if self.program.len() == MAX_INSTRUCTIONS {
            let message = format!("an expression has at most {MAX_INSTRUCTIONS} parts");
            return Err(self.error_at(offset, message));
        }
        self.program.push((offset, instruction));
        Ok(())
    }

    fn expression(&mut self, depth: usize) -> Result<()> {
        self.term(depth)?;
        while let Some((sign, operation)) = OPERATORS.into_iter().find(|it| self.take(it.0)) {
            let offset = self.offset() - 1;
            let is_spaced = self.text[..offset].ends_with(char::is_whitespace)
                && self.rest.chars().next().is_none_or(char::is_whitespace);
            if !is_spaced {
                return Err(self.error_at(offset, format!("`{sign}` needs a space on each side")));
            }
            self.term(depth)?;
            self.emit(offset, Instruction::Combine(operation))?;
        }
        Ok(())
    }

    fn term(&mut self, depth: usize) -> Result<()> {
        self.rest = self.rest.trim_start();
        let start = self.offset();
        if self.take('(') {
            if depth == MAX_DEPTH {
                let message = format!("parentheses nest at most {MAX_DEPTH} deep");
                return Err(self.error_at(start, message));
            }
            self.expression(depth + 1)?;
            match self.take(')') {
                true => {}
                false if self.rest.is_empty() => {
                    return Err(self.error_at(start, "this parenthesis is never closed"));
                }
                false => return Err(self.error("expected an operator, a method or `)`")),
            }
        } else {
            let atom = self.atom()?;
            self.emit(start, Instruction::Push(atom))?;
        }
        while self.take('.') {
            let start = self.offset();
            let method = self.method()?;
            self.emit(start, Instruction::Apply(method))?;
        }
        Ok(())
    }

    fn atom(&mut self) -> Result<Atom<'a>> {
        let start = self.offset();
        let (atom, rest) = if self.take('"') {
            let unclosed = || self.error_at(start, "this quote is never closed");
            let (name, rest) = self.rest.split_once('"').ok_or_else(unclosed)?;
            (Atom::File(name), rest)
        } else {
            let expected =
                "expected a built-in, an apgcode, RLE, a file name in double quotes or `(`";
            split_atom(self.rest).ok_or_else(|| self.error(expected))?
        };
        if matches!(atom, Atom::Word(_)) && rest.starts_with(['/', '\\']) {
            return Err(self.error("a file name goes in double quotes"));
        }
        self.rest = rest;
        Ok(atom)
    }

    fn method(&mut self) -> Result<Method> {
        let (name, rest) = split_name(self.rest);
        let Some((_, parameters)) = METHODS.into_iter().find(|(known, _)| *known == name) else {
            let known = METHODS.map(|(name, _)| name);
            let is_extension = ca_pattern::Format::from_file_name(&format!("a.{name}")).is_some();
            let help = is_extension.then(|| "a file name goes in double quotes".into());
            let help = help.or_else(|| names::suggest(name, known));
            let error = self.error(format!("there is no method `{}`", names::abridge(name)));
            return Err(error.with_help(help.unwrap_or(format!("there are {}", known.join(", ")))));
        };
        let start = self.offset();
        self.rest = rest;
        let numbers = if rest.starts_with('(') { self.arguments()? } else { Vec::new() };
        let count = |index: usize| {
            let (offset, number): &(usize, BigInt) = &numbers[index];
            let message = format!("{} cannot be negative", parameters[index]);
            number.to_biguint().ok_or_else(|| self.error_at(*offset, message))
        };
        let copies = |index: usize| {
            let too_many = |_| self.error_at(numbers[index].0, "there are at most 2^64 - 1 copies");
            count(index).and_then(|count: BigUint| u64::try_from(count).map_err(too_many))
        };
        let number = |index: usize| numbers[index].1.clone();
        Ok(match name {
            _ if numbers.len() != parameters.len() => {
                return Err(
                    self.error_at(start, format!("expected {name}({})", parameters.join(",")))
                );
            }
            "move" => Method::Move(number(0), number(1)),
            "at" => Method::At(number(0), number(1)),
            "rotate" => Method::Rotate(number(0)),
            "flip_x" => Method::FlipX,
            "flip_y" => Method::FlipY,
            "step" => Method::Step(number(0)),
            "crop" => Method::Crop(Bounds {
                x: number(0),
                y: number(1),
                width: count(2)?,
                height: count(3)?,
            }),
            _ => Method::Tile(copies(0)?, copies(1)?, number(2), number(3)),
        })
    }

    /// Whole numbers in parentheses, each with its offset.
    fn arguments(&mut self) -> Result<Vec<(usize, BigInt)>> {
        let mut numbers = Vec::new();
        self.take('(');
        while !self.take(')') {
            if !numbers.is_empty() && !self.take(',') {
                return Err(self.error("expected `,` or `)`"));
            }
            self.rest = self.rest.trim_start();
            let start = self.offset();
            let is_negative = !self.take('+') && self.take('-');
            let (digits, rest) =
                split_while(self.rest, |c| !",)".contains(c) && !c.is_whitespace());
            let size: BigInt = parse_count(digits).map_err(|it| self.error(it.message()))?;
            numbers.push((start, if is_negative { -size } else { size }));
            self.rest = rest;
        }
        Ok(numbers)
    }
}
