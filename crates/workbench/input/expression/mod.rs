//! A PATTERN that is put together from others: `glider + block.at(9,9)`.
//!
//! Only an argument is ever an expression. What a file or standard input holds is not.

mod recognise;
mod syntax;

use std::collections::HashMap;
use std::path::Path;

use ca_pattern::{ApgcodeError, Cells, is_apgcode};
use ca_rule::Rule;
use ca_stepper::Options;
use num_bigint::BigInt;

use super::{Input, Resolver};
use crate::{Error, Result, names};
use syntax::{Atom, Instruction, Method, Program, place};

impl Resolver {
    /// The argument's value, or `None` if it is another form of PATTERN.
    pub(super) fn expression(&self, argument: &str) -> Option<Result<Input>> {
        let is_path = self.may_open_files && Path::new(argument).exists();
        (!is_path && recognise::is_expression(argument)).then(|| {
            let program = syntax::parse(argument)?;
            Evaluation { resolver: self, text: argument }.run(&program)
        })
    }
}

struct Evaluation<'a> {
    resolver: &'a Resolver,
    text: &'a str,
}

impl Evaluation<'_> {
    fn run(&self, program: &Program) -> Result<Input> {
        let (atoms, rule, notes) = self.load(program)?;
        let mut stack: Vec<Input> = Vec::new();
        for (offset, instruction) in program {
            self.resolver.budget.check()?;
            let mut pop = || stack.pop().expect("the parser emits operands first");
            let value = match instruction {
                Instruction::Push(Atom::Word(code)) if is_apgcode(code) => {
                    self.decode(code, *offset, &rule)
                }
                Instruction::Push(atom) => Ok(Input { rule: rule.clone(), ..atoms[atom].clone() }),
                Instruction::Apply(method) => self.apply(method, pop()),
                Instruction::Combine(operation) => {
                    let right = pop();
                    pop().combine(*operation, &right)
                }
            };
            let value = value.map_err(|error| self.locate(error, *offset))?;
            stack.push(Input { label: "the pattern".into(), ..value });
        }
        let value = stack.pop().expect("an expression has a value");
        Ok(Input { label: self.text.to_owned(), notes, ..value })
    }

    /// Reads each atom once, and settles the rule: the chosen one, or else the one that is not Life.
    fn load<'a>(
        &self,
        program: &Program<'a>,
    ) -> Result<(HashMap<Atom<'a>, Input>, Rule, Vec<String>)> {
        let mut rule = self.resolver.chosen_rule().map(|chosen| chosen.rule.clone());
        let (mut atoms, mut notes) = (HashMap::new(), Vec::new());
        let mut life_files = Vec::new();
        for &(offset, ref instruction) in program {
            let &Instruction::Push(atom) = instruction else { continue };
            if atoms.contains_key(&atom) || matches!(atom, Atom::Word(code) if is_apgcode(code)) {
                continue;
            }
            let mut input = self.read(atom, offset).map_err(|error| self.locate(error, offset))?;
            notes.append(&mut input.notes);
            match (&rule, atom) {
                (_, Atom::File(name)) if input.rule == Rule::life() => life_files.push(name),
                _ if input.rule == Rule::life() => {}
                // One part may keep its markings, and another have none.
                (Some(earlier), _) if earlier.without_markings() == input.rule => {}
                (Some(earlier), _)
                    if ![input.rule.clone(), input.rule.without_markings()].contains(earlier) =>
                {
                    let message = format!(
                        "this runs under {}, and an earlier part under {earlier}",
                        input.rule
                    );
                    let error = Error::input(message).with_help("choose one rule for all of them");
                    return Err(self.locate(error, offset));
                }
                _ => rule = Some(input.rule.clone()),
            }
            atoms.insert(atom, input);
        }
        let rule = rule.unwrap_or_else(Rule::life);
        if rule != Rule::life() {
            notes.extend(
                life_files.iter().map(|name| format!("{name} runs as {rule}, like the rest")),
            );
        }
        Ok((atoms, rule, notes))
    }

    fn read(&self, atom: Atom, offset: usize) -> Result<Input> {
        match atom {
            Atom::Word(name) => {
                Resolver { may_open_files: false, ..self.resolver.clone() }.pattern(name)
            }
            Atom::Rle(runs) => {
                // Without a header, one row of states would not be known for RLE.
                let file = format!("x = 0, y = 0\n{runs}");
                self.resolver.pattern_from_bytes(runs, file.as_bytes()).map_err(|error| {
                    let column = error.place().map_or(0, |place| place.column.saturating_sub(1));
                    error.at(place(self.text, offset + column))
                })
            }
            Atom::File(_) if !self.resolver.may_open_files => {
                Err(Error::input("files cannot be opened from here"))
            }
            Atom::File(name) => match Path::new(name).metadata() {
                Ok(_) if name == "-" => self.resolver.pattern("./-"),
                Ok(_) => self.resolver.pattern(name),
                Err(cause) => Err(Error::io("read", Path::new(&names::abridge(name)), &cause)),
            },
        }
    }

    /// An apgcode's cells depend on the number of states, so it waits for the rule.
    fn decode(&self, code: &str, start: usize, rule: &Rule) -> Result<Input> {
        let cells = Cells::from_apgcode(code, rule.states()).map_err(|cause| match cause {
            ApgcodeError::Syntax { offset, expected } => {
                Error::input(format!("expected {expected}")).at(place(self.text, start + offset))
            }
            _ => Error::input(cause),
        })?;
        // Alone, it would be centred on a bounded grid.
        let input = Input::new(code, cells.into(), rule.clone());
        Ok(if rule.grid().is_bounded() { input.centred_on(&Default::default()) } else { input })
    }

    fn apply(&self, method: &Method, input: Input) -> Result<Input> {
        let pattern = &input.pattern;
        Ok(input.with_pattern(match method {
            Method::Move(dx, dy) => pattern.r#move(dx.clone(), dy.clone()),
            Method::At(x, y) => pattern.at(x.clone(), y.clone()),
            Method::Rotate(degrees) => i64::try_from(degrees % BigInt::from(360))
                .ok()
                .and_then(|degrees| pattern.rotate(degrees))
                .ok_or_else(|| Error::input("a pattern turns by a multiple of 90 degrees"))?,
            Method::FlipX => pattern.flip_x(),
            Method::FlipY => pattern.flip_y(),
            Method::Crop(area) => pattern.crop(area),
            Method::Tile(nx, ny, dx, dy) => pattern.tile(*nx, *ny, dx.clone(), dy.clone())?,
            Method::Step(generations) => {
                let mut options = Options::default();
                options.max_memory = self.resolver.max_memory.unwrap_or(options.max_memory);
                return input.step(generations, options, &self.resolver.budget);
            }
        }))
    }

    /// An error within a file keeps its own place.
    fn locate(&self, error: Error, offset: usize) -> Error {
        if error.place().is_some() { error } else { error.at(place(self.text, offset)) }
    }
}
