//! Colours, their spelling and their mixtures.

use std::fmt;
use std::str::FromStr;

/// An sRGB colour. It parses from `#rgb` or `#rrggbb`, with or without the `#`, and displays as
/// `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

/// Text is not a colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour: write three or six hexadecimal digits, such as #f80 or 1e90ff")]
pub struct ColourError(String);

impl Colour {
    pub(crate) const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// The colour this share of the way to the other.
    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// The colour this share of the way through at least two evenly spaced stops.
    pub(crate) fn along(stops: &[Self], share: f32) -> Self {
        let position = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
        let stop = (position as usize).min(stops.len() - 2);
        stops[stop].mix(stops[stop + 1], position - stop as f32)
    }

    /// The nearest colour in the 6×6×6 cube of a 256-colour terminal.
    pub(crate) fn ansi(self) -> u8 {
        let level = |channel: u8| match channel {
            0..48 => 0,
            48..115 => 1,
            _ => (channel - 35) / 40,
        };
        16 + self.0.iter().fold(0, |index, &channel| index * 6 + level(channel))
    }
}

impl FromStr for Colour {
    type Err = ColourError;

    fn from_str(text: &str) -> Result<Self, ColourError> {
        let trimmed = text.trim();
        let digits = trimmed.strip_prefix('#').unwrap_or(trimmed).chars();
        let digits: Option<Vec<u8>> = digits.map(|digit| Some(digit.to_digit(16)? as u8)).collect();
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self([r, g, b].map(|digit| digit * 17))),
            Some(six @ [_, _, _, _, _, _]) => Ok(Self(std::array::from_fn(|channel| {
                six[2 * channel] * 16 + six[2 * channel + 1]
            }))),
            _ => Err(ColourError(text.to_owned())),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_css_spellings() {
        assert_eq!("#f80".parse(), Ok(Colour([255, 136, 0])));
        assert_eq!(" 1E90fF\r\n".parse(), Ok(Colour([30, 144, 255])));
        assert_eq!(Colour([30, 144, 255]).to_string(), "#1e90ff");
        for bad in ["", "#", "red", "#12345", "+12", "ééé", "##123"] {
            assert!(bad.parse::<Colour>().is_err(), "{bad}");
        }
    }

    #[test]
    fn finds_xterm_colours() {
        let indices = [0x000000, 0xff0000, 0x5f87af, 0xffffff].map(|rgb| Colour::hex(rgb).ansi());
        assert_eq!(indices, [16, 196, 67, 231]);
    }
}
