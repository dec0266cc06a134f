//! How a rule's cells are shown: their shape, and each state's colour and name.

use crate::{CellShape, Family, Markings, Neighbourhood, Rule, Table};

/// Golly's colours, which people know these states by.
#[rustfmt::skip]
const SUPER: [(u32, &str); 26] = [
    (0x303030, "dead"), (0x00ff00, "on"), (0x0000a0, "history"), (0xffd8ff, "marked on"),
    (0xff0000, "marked off"), (0xffff00, "start on"), (0x606060, "boundary"),
    (0xff69b4, "marked on 2"), (0x800080, "marked off 2"), (0x00bfff, "on 2"),
    (0x004080, "history 2"), (0x40e0d0, "on 3"), (0x008040, "history 3"),
    (0xffffff, "on, no trail"), (0xff6347, "fading label"), (0xfa8072, "on, no trail 2"),
    (0xdb7093, "label that fades"), (0xffa500, "on, no trail 3"), (0xf5deb3, "cycling label 1"),
    (0x00ffff, "on, no trail 4"), (0xc0c0c0, "cycling label 2"), (0xc0ff80, "on, no trail 5"),
    (0xffb6c1, "cycling label 3"), (0x00ff7f, "on, no trail 6"), (0x010101, "hidden label"),
    (0xff007f, "on, no trail 7"),
];

#[rustfmt::skip]
const INVESTIGATOR: [(u32, &str); 21] = [
    (0x000000, "dead"), (0x00ec5b, "on"), (0x00c0fe, "on, kills"), (0xfe0000, "off, kills"),
    (0xfefefe, "always on"), (0x4b4b4b, "always off"), (0xef29fe, "blinking on, kills"),
    (0x400080, "blinking off, kills"), (0xfee600, "on, gives birth"), (0x968000, "off, gives birth"),
    (0x82c800, "blinking on"), (0x007828, "blinking off"), (0xfe8c00, "blinking on, gives birth"),
    (0x8c4600, "blinking off, gives birth"), (0x0000fe, "inverts"), (0xc0c0c0, "catalyses"),
    (0x808080, "catalyses and kills"), (0xfe708c, "on to the dead"), (0xae00a8, "on to the living"),
    (0x00987f, "blinking, on to the dead"), (0x00493b, "blinking, on to the living"),
];

fn scheme(markings: Markings) -> &'static [(u32, &'static str)] {
    match markings {
        Markings::Investigator => &INVESTIGATOR,
        _ => &SUPER[..markings.states().into()],
    }
}

impl Rule {
    /// The shape that its cells should be drawn in.
    pub fn cell_shape(&self) -> CellShape {
        let is_hexagonal = |table: &Table| table.neighbourhood() == Neighbourhood::Hexagonal;
        match &self.family {
            Family::Table(table) | Family::Marked(table, _) if is_hexagonal(table) => {
                CellShape::Hexagon
            }
            Family::Alternating(tables) if tables.iter().all(is_hexagonal) => CellShape::Hexagon,
            Family::Weighted(weighted) => weighted.stencil.shape,
            Family::File(file) => file.shape,
            _ => CellShape::Square,
        }
    }

    /// Red, green and blue for each state from 0, if the rule has colours of its own.
    ///
    /// Rule tables and rules with markings have them. The rest leave colour to a theme.
    pub fn colours(&self) -> Option<Vec<[u8; 3]>> {
        let bytes = |&(colour, _): &(u32, _)| [16, 8, 0].map(|shift| (colour >> shift) as u8);
        match &self.family {
            Family::Marked(_, markings) => Some(scheme(*markings).iter().map(bytes).collect()),
            Family::File(file) => Some(file.legend.colours.clone()),
            _ => None,
        }
    }

    /// What the rule calls this state, if anything. A rule file's names are its author's text.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        match &self.family {
            Family::Marked(_, markings) => Some(scheme(*markings).get(usize::from(state))?.1),
            Family::File(file) => file.legend.names.get(&state).map(String::as_str),
            _ => None,
        }
    }
}
