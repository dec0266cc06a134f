//! `@COLORS` and `@NAMES`. As in Golly, a line that makes no sense there is passed over.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::lines::{Line, section};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Legend {
    pub colours: Vec<[u8; 3]>,
    pub names: BTreeMap<u8, String>,
}

impl Legend {
    pub fn read(lines: &[Line], states: usize) -> Self {
        let body = |name| section(lines, name).map_or(&[][..], |(_, body)| body);
        let mut colours = vec![[48; 3]; states];
        shade(&mut colours[1..], [255, 0, 0], [255, 255, 0]);
        for line in body("@COLORS") {
            let numbers: Vec<u8> =
                line.text.split_whitespace().map_while(|word| word.parse().ok()).collect();
            match numbers[..] {
                [r, g, b, to_r, to_g, to_b, ..] => {
                    shade(&mut colours[1..], [r, g, b], [to_r, to_g, to_b]);
                }
                [state, r, g, b, ..] if usize::from(state) < states => {
                    colours[usize::from(state)] = [r, g, b];
                }
                _ => {}
            }
        }
        let name = |line: &Line| {
            let (state, name) = line.text.split_once(char::is_whitespace)?;
            let state = state.parse().ok().filter(|&state| usize::from(state) < states)?;
            Some((state, name.trim().replace(char::is_control, " ")))
        };
        Self { colours, names: body("@NAMES").iter().filter_map(name).collect() }
    }

    pub fn to_sections(&self) -> String {
        let mut text = String::new();
        if !self.colours.is_empty() {
            text += "\n@COLORS\n";
        }
        for (state, [r, g, b]) in self.colours.iter().enumerate() {
            let _ = writeln!(text, "{state} {r} {g} {b}");
        }
        if !self.names.is_empty() {
            text += "\n@NAMES\n";
        }
        for (state, name) in &self.names {
            let _ = writeln!(text, "{state} {name}");
        }
        text
    }
}

fn shade(colours: &mut [[u8; 3]], first: [u8; 3], last: [u8; 3]) {
    let steps = (colours.len() - 1).max(1);
    for (step, colour) in colours.iter_mut().enumerate() {
        *colour = std::array::from_fn(|channel| {
            let [first, last] = [first, last].map(|end| usize::from(end[channel]));
            ((first * (steps - step) + last * step + steps / 2) / steps) as u8
        });
    }
}
