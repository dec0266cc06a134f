//! Choosing the character for each part of a shot.

use ca_rule::Rule;

use super::{Glyph, TextArea};
use crate::Colour;
use crate::shot::Shot;
use crate::theme::{age, fullness};

/// Middling tones, which show on a light terminal and on a dark one.
const DYING: [Colour; 4] =
    [Colour::hex(0xff8700), Colour::hex(0xd75f87), Colour::hex(0x875fd7), Colour::hex(0x5f5f87)];
const GREY: u8 = 244;

/// The shot as lines of characters, cut to the area.
pub(super) fn lines(shot: &Shot, zoom: i32, rule: &Rule, area: TextArea) -> Vec<Vec<Glyph>> {
    let colours = rule.colours();
    let white = colours.iter().flatten().skip(1).position(|&own| own == [255; 3]);
    let plain = white.map_or(1, |index| index as u8 + 1);
    let painter = Painter { shot, rule, colours, plain, colour: area.colour };
    let fill = |columns: u32, rows: u32, glyph: &dyn Fn(i64, i64) -> Glyph| {
        let line = |row| (0..columns.min(area.columns)).map(|at| glyph(at.into(), row)).collect();
        (0..rows.min(area.rows).into()).map(line).collect()
    };
    if let Ok(zoom) = u32::try_from(zoom) {
        let columns = (shot.columns << zoom) + (shot.lattice.shear() << zoom) / 2;
        return fill(columns, (shot.rows << zoom).div_ceil(2), &|x, y| painter.blocks(x, y, zoom));
    }
    let (columns, rows) = (shot.columns.div_ceil(2), shot.rows.div_ceil(4));
    if shot.shrunk && painter.is_blur(columns, rows) {
        fill(columns, rows, &|x, y| painter.shade(x, y))
    } else {
        fill(columns, rows, &|x, y| painter.braille(x, y))
    }
}

struct Painter<'a> {
    shot: &'a Shot,
    rule: &'a Rule,
    colours: Option<Vec<[u8; 3]>>,
    /// The state in the terminal's text colour: one that is white, which a light terminal would
    /// hide and a dark one confuse with its text, or else state 1.
    plain: u8,
    colour: bool,
}

impl Painter<'_> {
    fn tint(&self, state: u8) -> Option<u8> {
        let own = self.colours.as_ref().and_then(|colours| colours.get(usize::from(state)));
        let dying = || Colour::along(&DYING, age(state, self.rule.states()));
        let is_tinted = self.colour && state != 0 && state != self.plain;
        is_tinted.then(|| own.map_or_else(dying, |&own| Colour(own)).ansi())
    }

    fn beyond_grid(&self) -> Glyph {
        Glyph { symbol: '·', foreground: self.colour.then_some(GREY), background: None }
    }

    fn blocks(&self, column: i64, row: i64, zoom: u32) -> Glyph {
        let [top, bottom] = [2 * row, 2 * row + 1].map(|y| {
            let stagger = (y >> zoom & 1) * i64::from(self.shot.lattice.shear() << zoom >> 1);
            self.shot.get((column - stagger) >> zoom, y >> zoom)
        });
        if (top, bottom) == (None, None) {
            return self.beyond_grid();
        }
        let (symbol, front, back) = match (top.unwrap_or(0), bottom.unwrap_or(0)) {
            (0, 0) => return Glyph::BLANK,
            (top, 0) => ('▀', top, 0),
            (0, bottom) => ('▄', bottom, 0),
            (2.., _) if zoom > 0 && !self.colour => ('░', 0, 0),
            (top, bottom) if self.tint(top) == self.tint(bottom) => ('█', top, 0),
            // The terminal's own text colour cannot be a background.
            (top, bottom) if bottom == self.plain => ('▄', bottom, top),
            (top, bottom) => ('▀', top, bottom),
        };
        Glyph { symbol, foreground: self.tint(front), background: self.tint(back) }
    }

    /// The values under a character, in the order of Unicode's braille bits.
    fn dots(&self, column: i64, row: i64) -> [Option<u8>; 8] {
        [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
            .map(|(x, y)| self.shot.get(2 * column + x, 4 * row + y))
    }

    fn braille(&self, column: i64, row: i64) -> Glyph {
        let dots = self.dots(column, row);
        let bits = dots.iter().rev().fold(0, |bits, dot| bits << 1 | u32::from(*dot > Some(0)));
        let lit = dots.into_iter().flatten().filter(|&value| value > 0);
        let Some(youngest) = lit.min_by_key(|&state| (!self.rule.is_alive(state), state)) else {
            return if dots == [None; 8] { self.beyond_grid() } else { Glyph::BLANK };
        };
        let symbol = char::from_u32(0x2800 + bits).expect("braille fills 256 code points");
        let foreground = self.tint(youngest).filter(|_| !self.shot.shrunk);
        Glyph { symbol, foreground, background: None }
    }

    /// Whether most characters in use would have every dot, so that braille would show nothing.
    fn is_blur(&self, columns: u32, rows: u32) -> bool {
        let (mut used, mut full) = (0, 0);
        for row in 0..rows.into() {
            for column in 0..columns.into() {
                let lit = self.dots(column, row).iter().filter(|dot| **dot > Some(0)).count();
                used += u32::from(lit > 0);
                full += u32::from(lit == 8);
            }
        }
        2 * full > used
    }

    fn shade(&self, column: i64, row: i64) -> Glyph {
        let total: u32 = self.dots(column, row).into_iter().flatten().map(u32::from).sum();
        if total == 0 {
            return self.braille(column, row);
        }
        let level = (fullness(total.div_ceil(8) as u8) * 3.1) as usize;
        Glyph { symbol: ['░', '▒', '▓', '█'][level], ..Glyph::BLANK }
    }
}
