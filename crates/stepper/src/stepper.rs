//! A rule made ready to run.

use std::sync::{Arc, OnceLock};

use ca_pattern::Pattern;
use ca_rule::Rule;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::kernel::Kernels;
use crate::{BlockKernel, Lanes, LoadError, Options, SimdLevel, load};

/// A rule with its kernels. Make one per rule and share it: cloning is cheap.
#[derive(Clone)]
pub struct Stepper {
    shared: Arc<Shared>,
    options: Options,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

struct Shared {
    rule: Rule,
    simd: SimdLevel,
    kernels: OnceLock<Option<Kernels>>,
}

impl std::fmt::Debug for Stepper {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stepper").field("rule", self.rule()).finish_non_exhaustive()
    }
}

impl Stepper {
    /// Prepares the rule. Its kernels are made when first used, in about a millisecond.
    pub fn new(rule: &Rule, options: Options) -> Self {
        let simd =
            options.simd.filter(|level| level.is_available()).unwrap_or_else(SimdLevel::best);
        let shared = Shared { rule: rule.clone(), simd, kernels: OnceLock::new() };
        Self { shared: Arc::new(shared), options, pool: Arc::default() }
    }

    /// The same rule and kernels with another engine, thread count or memory limit.
    pub fn with_options(&self, options: Options) -> Self {
        let pool = if options.threads == self.options.threads {
            self.pool.clone()
        } else {
            Arc::default()
        };
        Self { shared: self.shared.clone(), options, pool }
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.shared.rule
    }

    /// How it is run.
    pub fn options(&self) -> Options {
        self.options
    }

    /// Whether the pattern's states and position suit the rule and its grid.
    pub fn check(&self, pattern: &Pattern) -> Result<(), LoadError> {
        load::check(self.rule(), pattern)
    }

    /// Whether there is a [`Stepper::block_kernel`]: for every rule of range 1 that does not go by
    /// a weighted sum. On the whole plane, the same rules run on HashLife.
    pub fn has_block_kernel(&self) -> bool {
        Kernels::exist_for(self.rule())
    }

    /// The kernel for blocks of this shape. It ignores the rule's grid.
    ///
    /// # Panics
    /// If [`Stepper::has_block_kernel`] is false, or `rows` is not from 1 to 1024.
    pub fn block_kernel(&self, lanes: Lanes, rows: usize) -> BlockKernel {
        let kernels = self.kernels().expect("only range-1 rules have block kernels");
        kernels.for_block(lanes, rows, self.options.simd.is_some())
    }

    pub(crate) fn kernels(&self) -> Option<&Kernels> {
        self.shared.kernels.get_or_init(|| Kernels::new(self.rule(), self.simd())).as_ref()
    }

    pub(crate) fn simd(&self) -> SimdLevel {
        self.shared.simd
    }

    /// The threads, started when first needed. `None` if the system refuses them.
    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        self.pool
            .get_or_init(|| ThreadPoolBuilder::new().num_threads(self.options.threads).build().ok())
            .as_ref()
    }
}
