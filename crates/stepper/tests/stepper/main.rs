//! The engines against the reference stepper, and against Golly.

mod samples;
mod tiles;
