//! Why a picture was not made.

use ca_stepper::{LoadError, Stop};
use num_bigint::BigUint;

use crate::limits::MAX_TOTAL_PIXELS;
use crate::{MAX_CARDS, MAX_FRAMES, MAX_PIXELS, MAX_SIDE, Style};

/// Why a picture was not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// It would pass [`MAX_SIDE`] or [`MAX_PIXELS`].
    #[error(
        "the picture would be {width}x{height} pixels, and the limit is {MAX_SIDE} a side and \
         {MAX_PIXELS} in all"
    )]
    TooLarge {
        /// The pixels across that it would need.
        width: BigUint,
        /// The pixels down that it would need.
        height: BigUint,
    },
    /// An animation would have more than [`MAX_FRAMES`] frames.
    #[error("the animation would have {0} frames, and the limit is {MAX_FRAMES}")]
    TooManyFrames(BigUint),
    /// An animation's frames together would have too many pixels.
    #[error(
        "the animation would have {frames} frames of {width}x{height} pixels, and the limit is \
         {MAX_TOTAL_PIXELS} pixels in all"
    )]
    TooLong {
        /// The number of frames.
        frames: u32,
        /// The pixels across each.
        width: u32,
        /// The pixels down each.
        height: u32,
    },
    /// A contact sheet would have more than [`MAX_CARDS`] cards.
    #[error("the contact sheet would have {0} pictures, and the limit is {MAX_CARDS}")]
    TooManyCards(usize),
    /// The style's cell size is out of range.
    #[error("the cell size must be from 1 to {} pixels", Style::MAX_CELL_SIZE)]
    CellSize,
    /// The style's size or region has a side of 0.
    #[error("a picture's size and region must be at least 1x1")]
    Empty,
    /// The cells of a period map do not repeat with the period given.
    #[error("the cells in view do not repeat after {0} generations")]
    NotPeriodic(u64),
    /// The pattern does not suit the rule.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}
