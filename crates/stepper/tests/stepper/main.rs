//! The engines against the reference stepper, and against Golly.

mod fields;
mod golly;
mod hashlife;
mod long_runs;
mod samples;
mod tiles;
