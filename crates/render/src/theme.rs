//! The colours of a picture.

use ca_rule::Rule;

use crate::Colour;

/// The colours of a picture. Start from [`Theme::light`] or [`Theme::dark`] and set fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theme {
    /// Dead cells.
    pub background: Colour,
    /// Live cells, and the main text.
    pub foreground: Colour,
    /// What is not cells: the page behind cards, and the space beyond a bounded grid.
    pub surround: Colour,
    /// Lesser text.
    pub muted: Colour,
    /// A plot's line.
    pub accent: Colour,
    /// Colours for states from 0 on, which replace the theme's own as far as they go.
    pub states: Vec<Colour>,
    /// The gradient that dying states pass along.
    dying: [Colour; 4],
    /// The gradient that a period map's colours are spread along, the longest period last.
    periods: [Colour; 6],
}

impl Theme {
    /// Ink on paper.
    pub fn light() -> Self {
        Self {
            background: Colour::hex(0xffffff),
            foreground: Colour::hex(0x1b2a41),
            surround: Colour::hex(0xeef1f5),
            muted: Colour::hex(0x5f6b7c),
            accent: Colour::hex(0x1f6feb),
            states: Vec::new(),
            dying: [0x2f7de1, 0x35b6c4, 0x9bdcb0, 0xf2e8b8].map(Colour::hex),
            periods: [0x9b59d0, 0x2f7de1, 0x14b8a6, 0x8cc63f, 0xf5b81c, 0xe5484d].map(Colour::hex),
        }
    }

    /// Light on slate.
    pub fn dark() -> Self {
        Self {
            background: Colour::hex(0x10161f),
            foreground: Colour::hex(0xf4ead2),
            surround: Colour::hex(0x1d2633),
            muted: Colour::hex(0x93a1b5),
            accent: Colour::hex(0xffb347),
            states: Vec::new(),
            dying: [0xff9f40, 0xe5536b, 0x8e44ad, 0x2e2f6b].map(Colour::hex),
            periods: [0xb07cf0, 0x4c9aff, 0x2dd4bf, 0xa3e05a, 0xffcf40, 0xff6b6b].map(Colour::hex),
        }
    }

    /// The theme with the rule's own colours, if it has any, for the states that were given none.
    ///
    /// That includes the background, which a rule's author chose the others to stand out from.
    pub fn for_rule(&self, rule: &Rule) -> Self {
        let mut theme = self.clone();
        let own = rule.colours().into_iter().flatten().map(Colour);
        theme.states.extend(own.skip(self.states.len()));
        theme
    }

    /// The colour of a state, in a rule with this many states.
    pub fn state(&self, state: u8, states: u16) -> Colour {
        match (self.states.get(usize::from(state)), state) {
            (Some(&chosen), _) => chosen,
            (None, 0) => self.background,
            (None, 1) => self.foreground,
            (None, _) => Colour::along(&self.dying, age(state, states)),
        }
    }

    /// The colour of a shrunk pixel, whose share of live cells is from 0 to 255.
    ///
    /// The least share stands well clear of the background, so that a lone glider shows.
    pub fn density(&self, share: u8) -> Colour {
        let strength = if share == 0 { 0.0 } else { 0.55 + 0.45 * fullness(share) };
        self.state(0, 2).mix(self.state(1, 2), strength)
    }

    /// The colour of one of a map's periods above 1, which are ranked from the shortest at 0.
    pub(crate) fn period(&self, rank: usize, count: usize) -> Colour {
        let from_longest = (count - 1 - rank) as f32 / (count - 1).max(1) as f32;
        // Two or three periods keep off the gradient's first stop, which is close to its last.
        Colour::along(&self.periods, 1.0 - from_longest * if count < 4 { 0.8 } else { 1.0 })
    }

    /// The lines between cells.
    pub fn grid(&self) -> Colour {
        self.state(0, 2).mix(self.muted, 0.2)
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::light()
    }
}

/// How far a dying state has come, from 0 to 1. Few states use only the gradient's bright end.
pub(crate) fn age(state: u8, states: u16) -> f32 {
    f32::from(state.saturating_sub(2)) / f32::from(states.saturating_sub(3).max(3))
}

/// How full a share of live cells looks, from 0 to 1. Most patterns stay well below half full.
pub(crate) fn fullness(share: u8) -> f32 {
    (f32::from(share) / 160.0).min(1.0).powf(0.75)
}
