//! Files, trees and apgcodes, through the public API.

mod algebra;
mod apgcodes;
mod pasted;
mod reading;
mod refusals;
mod round_trip;
mod samples;
mod sss;
mod trees;
mod writing;
