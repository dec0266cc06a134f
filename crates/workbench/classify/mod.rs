//! What a pattern is or becomes, as a report.
//!
//! ```
//! use ca_classify::Classifier;
//! use ca_stepper::{Budget, Options, Stepper};
//! use ca_workbench::Resolver;
//! use ca_workbench::classify::{Report, Settings};
//!
//! let input = Resolver::new().pattern("diehard")?;
//! let mut classifier = Classifier::new(&Stepper::new(&input.rule, Options::default()));
//! let report = Report::new(&mut classifier, &input, &Settings::default(), &Budget::default())?;
//! assert_eq!(report.verdict(), "becomes extinct at generation 130");
//! # Ok::<(), ca_workbench::Error>(())
//! ```

mod apgcode;
mod batch;
mod facts;
mod markings;
mod report;
mod settings;
mod verdict;

pub(crate) use apgcode::apgcode;
pub use batch::{Classified, classify_all};
pub use report::Report;
pub use settings::{Detail, Settings};

/// The former name of [`Classified`].
#[deprecated(note = "renamed to `Classified`")]
pub type Outcome = Classified;
