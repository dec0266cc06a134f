//! How a rule is run. No option changes a result.

/// Which algorithm advances a universe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineKind {
    /// Whichever is faster, as measured during the run.
    #[default]
    Auto,
    /// Bit-sliced tiles that sleep once they settle: for chaos, and for every grid.
    Tiles,
    /// A memoised quadtree: for regular patterns and very long runs.
    HashLife,
    /// One cell at a time: slow, and plainly right.
    Reference,
}

/// The vector instructions that the kernels use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SimdLevel {
    /// What every processor of this architecture has: SSE2, NEON, or plain words.
    Portable,
    /// Generated AVX2 code.
    Avx2,
    /// Generated AVX-512 code.
    Avx512,
    /// Generated NEON code.
    Neon,
}

impl SimdLevel {
    /// The levels that this processor can run, the fastest last.
    pub fn available() -> Vec<Self> {
        [Self::Portable, Self::Neon, Self::Avx2, Self::Avx512]
            .into_iter()
            .filter(|level| level.is_available())
            .collect()
    }

    pub(crate) fn best() -> Self {
        Self::available().pop().unwrap_or(Self::Portable)
    }

    /// The instructions for the compiled code around the kernels.
    pub(crate) fn dispatch(self) -> fearless_simd::Level {
        match self {
            Self::Portable => fearless_simd::Level::baseline(),
            Self::Avx2 | Self::Avx512 | Self::Neon => fearless_simd::Level::new(),
        }
    }

    /// The 64-bit words that generated code handles at once.
    pub(crate) fn lanes(self) -> usize {
        if self == Self::Avx512 { 8 } else { 4 }
    }

    pub(crate) fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            Self::Neon => cfg!(all(
                target_arch = "aarch64",
                target_endian = "little",
                target_feature = "neon"
            )),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => is_x86_feature_detected!("avx2"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vl")
            }
            #[cfg(not(target_arch = "x86_64"))]
            _ => false,
        }
    }
}

/// How a [`Stepper`](crate::Stepper) runs its rule. Start from the default and set fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The algorithm.
    pub engine: EngineKind,
    /// The most threads that one universe uses. The default is 1.
    pub threads: usize,
    /// The most bytes that one universe uses. The default is no limit.
    pub max_memory: usize,
    /// The instructions. The default is the best available, which also replaces one that is not.
    /// By default code is generated once a run has lasted long enough to gain; with a level, at once.
    pub simd: Option<SimdLevel>,
}

impl Default for Options {
    fn default() -> Self {
        Self { engine: EngineKind::Auto, threads: 1, max_memory: usize::MAX, simd: None }
    }
}
