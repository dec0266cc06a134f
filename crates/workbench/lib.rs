//! What the `ca` command, its web page and its Python package share: presets, built-in patterns,
//! reading what users type, and the reports that answer them.
//!
//! ```
//! use ca_stepper::{Budget, Options, Stepper};
//! use ca_workbench::Resolver;
//!
//! let input = Resolver::new().with_rule("highlife")?.pattern("glider")?;
//! let mut universe = input.universe(&Stepper::new(&input.rule, Options::default()))?;
//! universe.advance(&ca_workbench::parse_count("1e3")?, &Budget::default())?;
//! assert_eq!(universe.population(), 5_u32.into());
//! # Ok::<(), ca_workbench::Error>(())
//! ```

pub mod building;
pub mod census;
pub mod check;
pub mod classify;
pub mod render;
pub mod rule;
pub mod search;
pub mod sheet;
pub mod sweep;
#[doc(hidden)]
pub mod words;

mod builtin;
mod engine;
mod error;
mod file;
mod input;
mod json;
mod machine;
mod names;
mod output;
mod preset;
mod quantity;
mod schedule;
mod summary;
mod timeline;

pub use builtin::BuiltinPattern;
pub use engine::{engines, parse_engine};
pub use error::{Error, ErrorKind, Place, Result};
pub use file::{abandon_files, check_replaceable, check_writable, write_file};
pub use input::{Entry, Input, NamedRule, PatternStream, Resolver, rule_source};
pub use machine::{default_max_memory, default_threads};
pub use output::{Encoded, OutputFormat};
pub use preset::Preset;
pub use quantity::{parse_count, parse_dimensions, parse_duration, parse_size};
pub use summary::{Summary, population};
#[doc(hidden)]
pub use timeline::Timeline;
