//! The largest pictures that are made.

/// The most pixels along either side of a picture.
pub const MAX_SIDE: u32 = 32_768;
/// The most pixels in a picture: 8,192 by 8,192.
pub const MAX_PIXELS: u64 = 1 << 26;
/// The most frames in an animation.
pub const MAX_FRAMES: u32 = 10_000;
pub(crate) const MAX_TOTAL_PIXELS: u64 = 1 << 32;
/// The most cards on a contact sheet.
pub const MAX_CARDS: usize = 2000;
