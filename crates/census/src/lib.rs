//! Soup search for any cellular-automaton rule.
//!
//! A [`Census`] runs numbered random soups until they settle, and counts the objects that they
//! leave in a [`Tally`]. Tallies of different soups merge in any order to the same result.
//!
//! ```
//! use ca_census::{Census, Recipe};
//! use ca_rule::Rule;
//! use ca_stepper::{Budget, Options};
//!
//! let census = Census::new(Recipe::new(Rule::life(), "reference_"), Options::default())?;
//! let mut tally = census.tally(50..100, &Budget::default())?;
//! tally.merge(&census.tally(0..50, &Budget::default())?)?;
//! assert_eq!(tally.soups(), 100);
//! assert_eq!(tally.objects()["xp2_318c"].samples[0], 76);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod census;
mod fast;
mod file;
mod finite;
mod migration;
mod progress;
mod recipe;
mod soup;
mod soup_classifier;
mod soup_set;
mod symmetry;
mod tally;
mod worker;

pub use census::Census;
pub use file::FileError;
pub use recipe::{GridTooSmall, Mismatch, Recipe};
pub use soup::{checksum, random_field, soup};
pub use soup_classifier::SoupOutcome;
pub use soup_set::{SoupSet, shard};
pub use symmetry::{SoupSymmetry, UnknownSymmetry};
pub use tally::{Find, LongLived, MergeError, Tally};

/// The former name of [`SoupSymmetry`].
#[deprecated = "renamed to SoupSymmetry"]
pub type Symmetry = SoupSymmetry;
/// The former name of [`SoupOutcome`].
#[deprecated = "renamed to SoupOutcome"]
pub type Outcome = SoupOutcome;
