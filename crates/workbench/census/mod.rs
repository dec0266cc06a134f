//! Censuses that survive interruption, and their reports.
//!
//! A [`Job`] holds the tally so far and keeps its checkpoint file up to date. It runs the missing
//! soups itself, or absorbs tallies that were computed elsewhere.
//!
//! ```
//! use ca_rule::Rule;
//! use ca_stepper::{Budget, Options};
//! use ca_workbench::census::{Job, Report, Request};
//!
//! let mut request = Request::new(Rule::life(), 0..100);
//! request.seed = Some("reference_".into());
//! let mut job = Job::open(request)?;
//! job.run(Options::default(), &Budget::default(), |_| {})?;
//! assert_eq!(Report::new(job.tally()).objects[0].name, Some("block"));
//! # Ok::<(), ca_workbench::Error>(())
//! ```

mod checkpoint;
mod job;
mod legend;
mod report;
mod soup;
mod stream;

pub use checkpoint::{merge_files, parse_tally, read_tally, write_merged};
pub use job::{Ending, Job, Request, explosion_advice};
pub use legend::Class;
pub use report::{Report, Row};
pub use soup::{choose_seed, counted_soup_input, field_input, soup_input};
pub use stream::StreamJob;
