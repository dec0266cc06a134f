//! A finished picture, and its formats.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use ca_render::Picture;
use ca_rule::Rule;
use ca_stepper::Budget;
use num_bigint::BigUint;
use serde::Serialize;

use crate::{Error, Result, json};

/// A picture's file format. It parses from and displays as its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ImageFormat {
    /// A still, in pixels.
    Png,
    /// A still, in shapes and text.
    Svg,
    /// An animation.
    Gif,
}

impl ImageFormat {
    /// The format that a file's extension names.
    pub fn of_path(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        extension.parse().map_err(|_| {
            Error::input(format!("cannot tell a picture's format from the name {}", path.display()))
                .with_help("end the name in .png, .svg or .gif")
        })
    }
}

impl FromStr for ImageFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let named = |format: &Self| name.trim().eq_ignore_ascii_case(&format.to_string());
        let found = [Self::Png, Self::Svg, Self::Gif].into_iter().find(named);
        found.ok_or_else(|| Error::input("a picture's format is png, svg or gif"))
    }
}

impl fmt::Display for ImageFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
        })
    }
}

/// A picture's file, and what it shows. All but the bytes make its report.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Image {
    /// The file. An SVG is UTF-8.
    #[serde(skip)]
    pub bytes: Vec<u8>,
    /// The file's format.
    pub format: ImageFormat,
    /// The rule.
    #[serde(serialize_with = "json::as_string")]
    pub rule: Rule,
    /// The first generation shown.
    #[serde(serialize_with = "json::as_integer")]
    pub generation: BigUint,
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// The number of frames: 1 for a still.
    pub frames: u32,
    /// The generations between an animation's frames or a plot's samples.
    #[serde(serialize_with = "json::as_optional_integer")]
    pub step: Option<BigUint>,
    /// The pattern's period, in a period map and in an animation that loops without a jump.
    pub period: Option<u64>,
}

impl Image {
    pub(super) fn blank(format: ImageFormat, rule: Rule, generation: BigUint) -> Self {
        let bytes = Vec::new();
        Self {
            bytes,
            format,
            rule,
            generation,
            width: 0,
            height: 0,
            frames: 1,
            step: None,
            period: None,
        }
    }

    pub(super) fn with_picture(self, picture: &Picture, budget: &Budget) -> Result<Self> {
        let bytes = match self.format {
            ImageFormat::Svg => picture.svg_within(budget)?.into(),
            _ => picture.png_within(budget)?,
        };
        Ok(Self { bytes, width: picture.width(), height: picture.height(), ..self })
    }
}
