//! Files, trees and apgcodes, through the public API.

mod apgcodes;
mod pasted;
mod reading;
mod refusals;
mod round_trip;
mod samples;
mod trees;
mod writing;
