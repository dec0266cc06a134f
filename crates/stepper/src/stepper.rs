//! A rule made ready to run.

use std::sync::{Arc, OnceLock};

use ca_pattern::Pattern;
use ca_rule::Rule;
use num_bigint::BigUint;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::auto::Auto;
use crate::engine::Engine;
use crate::hashlife::HashLife;
use crate::kernel::Kernels;
use crate::reference::Reference;
use crate::tiles::{self, Tiles};
use crate::{BlockKernel, EngineKind, Field, Lanes, LoadError, Options, SimdLevel, Universe, load};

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

    /// A universe that holds the pattern at this generation.
    ///
    /// Bounded grids and ranges above 1 run on tiles, also when HashLife was asked for.
    pub fn universe(&self, pattern: &Pattern, generation: BigUint) -> Result<Universe, LoadError> {
        self.check(pattern)?;
        let engine: Box<dyn Engine> = match self.options.engine {
            EngineKind::Reference => Box::new(Reference::new(self, pattern, generation)?),
            EngineKind::HashLife if HashLife::supports(self) => {
                Box::new(HashLife::new(self, pattern, generation)?)
            }
            EngineKind::Auto if HashLife::supports(self) => {
                Box::new(Auto::new(self, pattern, generation)?)
            }
            _ => Box::new(Tiles::new(self, pattern, generation)?),
        };
        Ok(Universe(engine))
    }

    /// An empty field.
    pub fn field(&self) -> Field {
        tiles::field(self)
    }

    /// The kernel for blocks of this shape. It ignores the rule's grid.
    ///
    /// # Panics
    /// If the rule's range is not 1, or `rows` is not from 1 to 1024.
    pub fn block_kernel(&self, lanes: Lanes, rows: usize) -> BlockKernel {
        let kernels = self.shared.kernels.get_or_init(|| Kernels::new(self.rule(), self.simd()));
        kernels.as_ref().expect("only range-1 rules have block kernels").for_block(lanes, rows)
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
