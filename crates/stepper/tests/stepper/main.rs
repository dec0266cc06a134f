//! The engines against the reference stepper, and against Golly.

mod fields;
mod golly;
mod samples;
mod tiles;
