//! What to draw.

use ca_pattern::Bounds;
use ca_render::Style;
use num_bigint::{BigInt, BigUint};

use super::ImageFormat;
use crate::{Error, Result, parse_count};

/// What a picture is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// The cells: at one generation, or in a GIF at many.
    Cells,
    /// Each cell's own period, in an oscillator or a gun.
    Periods,
    /// The population over time.
    Population,
}

/// What to draw. Start from [`Request::new`] and set fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// The file's format. Only [`Subject::Cells`] can be a GIF.
    pub format: ImageFormat,
    /// What the picture is of.
    pub subject: Subject,
    /// The generations to run before anything is shown.
    pub skip: BigUint,
    /// The generations to run after that: before a still, or through an animation or a plot.
    ///
    /// By default a still runs none, and the others as many as suit the pattern.
    pub generations: Option<BigUint>,
    /// The generations between an animation's frames or a plot's samples.
    pub step: Option<BigUint>,
    /// An animation's frames per second, from 0.01 to 50.
    pub frame_rate: Option<f64>,
    /// Whether an animation's camera follows a spaceship, a puffer or a rake.
    pub follow: bool,
    /// How it looks.
    pub style: Style,
}

impl Request {
    /// The cells, with everything chosen to suit the pattern.
    pub fn new(format: ImageFormat) -> Self {
        Self {
            format,
            subject: Subject::Cells,
            skip: BigUint::ZERO,
            generations: None,
            step: None,
            frame_rate: None,
            follow: true,
            style: Style::default(),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let is_gif = self.format == ImageFormat::Gif;
        let fault = if is_gif && self.subject != Subject::Cells {
            "a period map or a plot is a PNG or an SVG, not a GIF"
        } else if self.step == Some(BigUint::ZERO) {
            "the step must be at least 1"
        } else if self.step.is_some() && !is_gif && self.subject != Subject::Population {
            "only a GIF or a plot has a step"
        } else if self.frame_rate.is_some() && !is_gif {
            "only a GIF has a frame rate"
        } else if self.frame_rate.is_some_and(|rate| !(0.01..=50.0).contains(&rate)) {
            "a GIF has from 0.01 to 50 frames a second"
        } else {
            return Ok(());
        };
        Err(Error::input(fault))
    }
}

/// Reads a box written `X,Y,WIDTH,HEIGHT`. Each number is a count, and X and Y may be negative.
pub fn parse_region(text: &str) -> Result<Bounds> {
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    let [x, y, width, height] = parts[..] else {
        return Err(Error::input("write a region as X,Y,WIDTH,HEIGHT, such as -20,-10,40,20"));
    };
    let coordinate = |text: &str| match text.strip_prefix(['-', '−']) {
        Some(magnitude) => parse_count::<BigInt>(magnitude).map(|magnitude| -magnitude),
        None => parse_count(text),
    };
    let (width, height) = (parse_count(width)?, parse_count(height)?);
    Ok(Bounds { x: coordinate(x)?, y: coordinate(y)?, width, height })
}
