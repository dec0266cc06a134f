//! Soups and censuses, as reports.

mod soup;

pub use soup::{choose_seed, field_input, soup_input};
