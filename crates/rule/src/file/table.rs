//! `@TABLE`: settings, variables and transitions, of which the first that matches decides.

use std::collections::BTreeMap;

use super::compile::{Compiler, StateSet};
use super::layout::{Layout, Rearrangements};
use super::lines::{Line, Result, quoted};
use crate::diagram::ORDER;
use crate::{CellShape, Diagram};

/// The most transitions that variables and symmetries may expand to.
const MAX_TRANSITIONS: usize = 1_000_000;

#[derive(Default)]
struct Reader<'a> {
    states: Option<usize>,
    layout: Option<&'static Layout>,
    symmetries: Option<Line<'a>>,
    /// In the order of their names, which is how Golly nests the values of bound ones.
    variables: BTreeMap<&'a str, Vec<u8>>,
    centre_first: bool,
    compiler: Option<Compiler>,
    transitions: usize,
}

pub fn read(heading: Line, body: &[Line]) -> Result<(Diagram, CellShape)> {
    // Golly's trees end with the centre. But where it says which neighbour to copy, a diagram that
    // does so must remember them all.
    for centre_first in [false, true] {
        let mut reader = Reader { centre_first, ..Reader::default() };
        for line in body.iter().filter_map(|line| line.code()) {
            reader.line(line)?;
        }
        let (states, layout, _) = reader.settings(heading)?;
        let neighbours =
            Vec::from_iter(order(layout, centre_first).iter().map(|&at| layout.ring[at]));
        let compiler = reader.compiler.unwrap_or_else(|| Compiler::new(states, centre_first));
        if let Some(diagram) = compiler.finish(&neighbours) {
            return Ok((diagram, layout.shape));
        }
    }
    heading.fault("the table's transitions overlap in too many ways to be compiled")
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: Line<'a>) -> Result<()> {
        let is_early = self.transitions == 0 && self.variables.is_empty();
        let value = |name| line.setting(name).and_then(|value| value.split_whitespace().next());
        let (states, layout) = (value("n_states"), value("neighborhood"));
        if (states.is_some() && !is_early) || (layout.is_some() && self.transitions > 0) {
            line.fault("this setting must come before the variables and transitions")
        } else if let Some(states) = states {
            self.states = Some(line.number("a number of states", states, 2..=256)?);
            Ok(())
        } else if let Some(layout) = layout {
            self.layout = Some(Layout::named(line, layout)?);
            Ok(())
        } else if let Some(text) = value("symmetries") {
            if self.transitions > 0 {
                return line.fault("this setting must come before the transitions");
            }
            self.symmetries = Some(Line { text, ..line });
            Ok(())
        } else if words(line.text).next().is_some_and(|word| word.eq_ignore_ascii_case("var")) {
            self.variable(line)
        } else {
            self.transition(line)
        }
    }

    fn settings(&self, line: Line) -> Result<(usize, &'static Layout, Rearrangements)> {
        let (Some(states), Some(layout), Some(named)) = (self.states, self.layout, self.symmetries)
        else {
            return line.fault("a table must start with n_states, neighborhood and symmetries");
        };
        Ok((states, layout, layout.rearrangements(named, named.text)?))
    }

    fn variable(&mut self, line: Line<'a>) -> Result<()> {
        let mut words = words(line.text).skip(1);
        let name = words.next();
        let mut values = Vec::new();
        for word in words {
            for value in self.values(line, word)? {
                if !values.contains(&value) {
                    values.push(value);
                }
            }
        }
        match name {
            Some(name) if !values.is_empty() => self.variables.insert(name, values),
            _ => return line.fault("expected a name and some states, as in var a={0,1}"),
        };
        Ok(())
    }

    fn values(&self, line: Line, word: &str) -> Result<Vec<u8>> {
        match (self.variables.get(word), self.states) {
            (Some(values), _) => Ok(values.clone()),
            (_, None) => line.fault("n_states must come first"),
            _ if !word.starts_with(|c: char| c.is_ascii_digit()) => {
                line.fault(format!("no variable is called {}", quoted(word)))
            }
            (_, Some(states)) => Ok(vec![line.number("a state", word, 0..=states - 1)? as u8]),
        }
    }

    fn transition(&mut self, line: Line) -> Result<()> {
        let (states, layout, rearrangements) = self.settings(line)?;
        let length = layout.ring.len() + 2;
        let mut words: Vec<&str> = words(line.text).collect();
        if let [digits] = words[..]
            && states <= 10
            && digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            words = (0..digits.len()).map(|place| &digits[place..=place]).collect();
        }
        if words.len() != length {
            return line.fault(format!("expected {length} entries, found {}", words.len()));
        }
        let values =
            words.iter().map(|word| self.values(line, word)).collect::<Result<Vec<_>>>()?;
        let is_bound = |name: &&str| words.iter().filter(|&word| word == name).count() > 1;
        let mut bound: Vec<&str> = words.iter().copied().filter(is_bound).collect();
        bound.retain(|name| self.variables.contains_key(name));
        bound.sort_unstable();
        bound.dedup();
        let output = words[length - 1];
        if values[length - 1].len() > 1 && !bound.contains(&output) {
            let output = quoted(output);
            return line.fault(format!("the new state {output} must also be one of the inputs"));
        }
        let sizes: Vec<usize> = bound.iter().map(|name| self.variables[name].len()).collect();
        let choices = sizes.iter().fold(1, |product: usize, &size| product.saturating_mul(size));
        let images = match &rearrangements {
            Rearrangements::Listed(images) => images.len(),
            Rearrangements::Any => 1,
        };
        self.transitions = self.transitions.saturating_add(choices.saturating_mul(images));
        if self.transitions > MAX_TRANSITIONS {
            return line.fault(format!("the table expands to over {MAX_TRANSITIONS} transitions"));
        }
        let whole: Vec<StateSet> = values.iter().map(|values| StateSet::of(values)).collect();
        let order = order(layout, self.centre_first);
        for choice in 0..choices {
            let chosen = |place: usize| {
                let variable = bound.iter().position(|name| *name == words[place])?;
                let stride: usize = sizes[..variable].iter().product();
                Some(values[place][choice / stride % sizes[variable]])
            };
            let set = |place| chosen(place).map_or(whole[place], |state| StateSet::of(&[state]));
            let output = chosen(length - 1).unwrap_or(values[length - 1][0]);
            let ring: Vec<StateSet> = (1..length - 1).map(set).collect();
            let compiler =
                self.compiler.get_or_insert_with(|| Compiler::new(states, self.centre_first));
            match &rearrangements {
                Rearrangements::Any => compiler.add_unordered(&ring, set(0), output),
                Rearrangements::Listed(images) => {
                    for image in images {
                        let neighbours = Vec::from_iter(order.iter().map(|&at| ring[image[at]]));
                        compiler.add(&neighbours, set(0), output);
                    }
                }
            }
        }
        Ok(())
    }
}

/// The places in the ring, as the diagram reads them. Going round keeps related cells together.
fn order(layout: &Layout, centre_first: bool) -> Vec<usize> {
    let place = |cell| layout.ring.iter().position(|other| other == cell);
    match centre_first {
        true => (0..layout.ring.len()).collect(),
        false => ORDER.iter().filter_map(place).collect(),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",={}".contains(c)).filter(|word| !word.is_empty())
}
