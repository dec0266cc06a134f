//! Pictures are decoded again, and compared with the cells that they should show.

mod animation;
mod charts;
mod still;
mod support;
mod text;
