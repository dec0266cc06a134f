//! The formats that can be written, by name and by extension.

use std::fmt;
use std::str::FromStr;

use crate::text::{before, quoted};

/// A file format to write. Readers need none: they go by content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding with Golly's `#CXRLE` line.
    Rle,
    /// A plaintext picture of `.` and `O`.
    Cells,
    /// Life 1.05: blocks of `.` and `*`, each with its position.
    Life105,
    /// Life 1.06: one position per line.
    Life106,
    /// Golly's macrocell quadtree.
    Macrocell,
    /// Rows of states, separated by commas.
    Csv,
    /// Rows of states as JSON arrays.
    Matrix,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Rle,
        Self::Cells,
        Self::Life105,
        Self::Life106,
        Self::Macrocell,
        Self::Csv,
        Self::Matrix,
    ];

    /// The name that [`FromStr`] takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Cells => "cells",
            Self::Life105 => "life105",
            Self::Life106 => "life106",
            Self::Macrocell => "mc",
            Self::Csv => "csv",
            Self::Matrix => "matrix",
        }
    }

    /// The extensions that stand for this format, without the dot.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Rle => &["rle"],
            Self::Cells => &["cells", "txt"],
            Self::Life105 => &["life105"],
            Self::Life106 => &["lif", "life", "life106"],
            Self::Macrocell => &["mc"],
            Self::Csv => &["csv"],
            Self::Matrix => &["json"],
        }
    }

    /// What to write between two patterns in one stream, so that they read back as two.
    pub fn separator(self) -> &'static str {
        match self {
            Self::Cells => "!----\n",
            Self::Csv => "\n\n",
            _ => "",
        }
    }

    /// The format that a file name asks for, looking past a final `.gz`.
    pub fn from_file_name(name: &str) -> Option<Self> {
        let (_, extension) = before(name, ".gz").unwrap_or(name).rsplit_once('.')?;
        let is_it = |known: &&str| known.eq_ignore_ascii_case(extension);
        Self::ALL.iter().copied().find(|format| format.extensions().iter().any(is_it))
    }

    /// Whether a file name asks for compression.
    pub fn is_gzip_name(name: &str) -> bool {
        before(name, ".gz").is_some()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// No format has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} is not a format; use one of {}",
    quoted(.0),
    Format::ALL.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
)]
pub struct UnknownFormat(String);

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let named = Self::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(name));
        named
            .or_else(|| Self::from_file_name(&format!(".{name}")).filter(|_| !name.contains('.')))
            .ok_or_else(|| UnknownFormat(name.into()))
    }
}
