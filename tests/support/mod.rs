//! Running the binary, and finding what some tests need.
//!
//! `ca(["run", "glider"]).json()` gives a result, and
//! `insta::assert_snapshot!(ca(["run", "gilder"]).run().transcript())` keeps one.

mod command;
mod golly;
pub mod outside;
mod zip;

pub use command::{Ca, Outcome, ca};
pub use golly::{assert_agrees_with_golly, cells_of};
pub use outside::{files_under, golly_patterns, has_tool, shared};
pub use zip::zip;
