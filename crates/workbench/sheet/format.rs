//! The kinds of file that a sheet is written as.

use std::path::Path;
use std::str::FromStr;

use ca_pattern::Format;

use crate::{Error, OutputFormat, Result};

/// How a [`Sheet`](super::Sheet) is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SheetFormat {
    /// One pattern that holds all the objects.
    Pattern(Format),
    /// A labelled contact sheet in pixels.
    Png,
    /// A labelled contact sheet in shapes and text.
    Svg,
}

impl SheetFormat {
    /// The names that [`FromStr`] takes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Format::ALL.iter().map(|format| format.name()).chain(["png", "svg"])
    }

    /// The format that a path's extension asks for.
    pub fn of_path(path: &Path) -> Result<Self> {
        match OutputFormat::of_path(path) {
            Ok(OutputFormat::File(format)) => Ok(Self::Pattern(format)),
            _ => path.extension().unwrap_or_default().to_string_lossy().parse().map_err(|_| {
                Error::input(format!("cannot tell a format from the name {}", path.display()))
                    .with_help("end the name in .rle, .png or .svg, or give the format")
            }),
        }
    }
}

impl FromStr for SheetFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "png" => Ok(Self::Png),
            "svg" => Ok(Self::Svg),
            _ => (name.parse().map(Self::Pattern))
                .map_err(|unknown| Error::input(format!("{unknown}, png, svg"))),
        }
    }
}
