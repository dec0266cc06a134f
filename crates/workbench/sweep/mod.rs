//! A pattern across a range of rules, as reports.
//!
//! ```
//! use ca_stepper::{Budget, Options};
//! use ca_workbench::Resolver;
//! use ca_workbench::sweep::{Overview, Request};
//!
//! let mut request = Request::default();
//! request.options.generations = 4;
//! let sweep = request.prepare(&Resolver::new().pattern("glider")?, Options::default())?;
//! let overview = Overview::new(&sweep, &Budget::default());
//! assert!(overview.objects.iter().any(|object| object.group.range.min_rule == "B3/S23"));
//! # Ok::<(), ca_workbench::Error>(())
//! ```

mod motion;
mod overview;
mod report;
mod sss;

use ca_rule::Rule;
use ca_sweep::{Options, RuleRange, Space, Sweep, SweepError};

use crate::{Error, Input, Result};
pub use motion::Motion;
pub use overview::{ObjectReport, Overview};
pub use report::{CycleReport, GroupReport, RangeReport};
pub use sss::sss_line;

/// Which rules to sweep, and how. The default is every Life-like rule without B0.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The transitions that every rule has.
    pub min_rule: Option<Rule>,
    /// The transitions that any rule may have.
    pub max_rule: Option<Rule>,
    /// Whether to sweep isotropic rules. An end in Hensel's notation implies it.
    pub isotropic: bool,
    /// Whether the default maximum has B0. A minimum with B0 implies it.
    pub b0: bool,
    /// How far to look, and which groups to report.
    pub options: Options,
}

impl Request {
    /// The sweep of this pattern. The pattern's own rule plays no part.
    ///
    /// Of `limits` the memory applies, shared among the threads. The sweep runs on the current rayon
    /// pool, which should have that many.
    pub fn prepare(&self, input: &Input, limits: ca_stepper::Options) -> Result<Sweep> {
        let (min, max) = (self.min_rule.as_ref(), self.max_rule.as_ref());
        let is_hensel = |rule: &Rule| Space::of(rule) == Some(Space::Isotropic);
        let isotropic = self.isotropic || min.into_iter().chain(max).any(is_hensel);
        let space = if isotropic { Space::Isotropic } else { Space::LifeLike };
        let b0 = self.b0 || min.is_some_and(Rule::has_b0);
        let range = if b0 { RuleRange::whole(space) } else { RuleRange::without_b0(space) };
        let range = range.with_ends(min, max).map_err(Error::input)?;

        let mut options = self.options.clone();
        options.max_memory = limits.max_memory / limits.threads.max(1);
        options.odd = input.generation.bit(0);
        let about = |error: Error| error.about(&input.label);
        // A tree is measured before it is flattened.
        if let Some(bounds) = input.pattern.bounds()
            && let (Ok(width), Ok(height)) =
                (i64::try_from(bounds.width), i64::try_from(bounds.height))
            && width.max(height) > Sweep::MAX_SIDE
        {
            return Err(about(Error::limit(SweepError::TooLarge { width, height })));
        }
        let (_, cells) = input.pattern.flatten().map_err(|cause| about(cause.into()))?;
        Sweep::new(&cells, range, options).map_err(|cause| match cause {
            SweepError::State(_) => about(Error::input(cause)),
            _ => Error::input(cause),
        })
    }
}

/// Whether a range is larger than all Life-like rules, so that its sweep may never finish.
pub fn is_hunt(range: &RuleRange) -> bool {
    range.rules() > RuleRange::whole(Space::LifeLike).rules()
}
