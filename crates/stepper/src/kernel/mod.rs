//! Advances a block of cells under a rule of range 1.
//!
//! Most [`families`] become gates, with [`synthesis`] for their tables, applied to 256 cells at a
//! time. With AVX2 or NEON the gates become machine code; elsewhere, and where memory cannot be
//! made executable, [`interpreter`] runs them. Other rule tables go by [`lookup`].

mod chain;
mod circuit;
mod column;
mod families;
mod interpreter;
pub(crate) mod logic;
mod lookup;
mod many;
mod margolus;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod native;
mod shape;
mod synthesis;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ca_rule::{Markings, Rule, Transition};

use crate::SimdLevel;
pub(crate) use circuit::Wiring;
pub(crate) use column::ColumnKernel;
use lookup::Lookup;
use margolus::Blocks;
use shape::Shape;
pub use shape::{Lanes, Vector};

/// Advances a small block of cells in place: what tiles, HashLife's leaves and soups are made of.
///
/// A block is `rows` vectors for each state plane, plane after plane. Lane l of vector i is row
/// `l * rows + i`, so that a row's neighbours are in the same lane of the adjacent vectors, and
/// bit x is column x. The top and bottom wrap around; beyond the left and right is dead. Under a
/// Margolus rule the top-left cell is at even coordinates, and `rows` must be even.
#[derive(Clone)]
pub struct BlockKernel {
    shape: Shape,
    vectors: usize,
    phases: Arc<Phases>,
}

/// The vectors that are advanced a generation by the interpreter before code is generated. That
/// takes about as long as generating it, which a short run is thus spared.
const WARM_UP: usize = 30_000;

/// The step from an even generation, and from an odd one if that differs.
struct Phases {
    plain: Vec<Phase>,
    compiled: OnceLock<Vec<Phase>>,
    work: AtomicUsize,
}

impl Phases {
    #[cold]
    fn warming_up(&self, shape: Shape, work: usize) -> &[Phase] {
        match self.work.fetch_add(work, Relaxed) + work < WARM_UP {
            true => &self.plain,
            false => self
                .compiled
                .get_or_init(|| self.plain.iter().map(|it| it.compiled(shape)).collect()),
        }
    }
}

/// One generation, or any number if the rule does not alternate.
#[derive(Clone)]
enum Phase {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    Generated(Arc<native::Function>),
    Interpreted(Arc<Wiring>, SimdLevel),
    Blocks(Arc<Blocks>),
    Lookup(Arc<Lookup>),
    /// Super, and the far cheaper History for blocks that have only its states.
    Labelled(Box<[Phase; 2]>),
}

impl Phase {
    /// The same, as machine code for this shape where that can be had.
    fn compiled(&self, shape: Shape) -> Self {
        match self {
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            Self::Interpreted(wiring, level) => native::generate(wiring, shape, *level)
                .map_or_else(|| self.clone(), |function| Self::Generated(function.into())),
            Self::Labelled(both) => {
                Self::Labelled(both.each_ref().map(|it| it.compiled(shape)).into())
            }
            _ => self.clone(),
        }
    }

    #[inline]
    fn run(&self, shape: Shape, block: &mut [Vector], generations: u32, middle_only: bool) {
        match self {
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            Self::Generated(function) => function.call(block, generations),
            Self::Interpreted(wiring, level) => {
                interpreter::run(wiring, shape, *level, block, generations)
            }
            Self::Blocks(blocks) => (0..generations).for_each(|_| blocks.run(shape, block)),
            Self::Lookup(lookup) => lookup.run(shape, block, generations, middle_only),
            Self::Labelled(both) => match has_only_history(shape, block) {
                true => both[1].run(shape, &mut block[..3 * shape.rows], generations, middle_only),
                false => both[0].run(shape, block, generations, middle_only),
            },
        }
    }
}

/// Whether no cell has a state above 6.
fn has_only_history(shape: Shape, block: &[Vector]) -> bool {
    let words: &[u64] = bytemuck::cast_slice(block);
    let [ones, twos, fours, eights, sixteens] =
        std::array::from_fn(|plane| &words[4 * shape.rows * plane..][..4 * shape.rows]);
    let higher = |at: usize| ones[at] & twos[at] & fours[at] | eights[at] | sixteens[at];
    (0..4 * shape.rows).fold(0, |any, at| any | higher(at)) == 0
}

impl BlockKernel {
    /// Advances the block. `odd` is the parity of its generation; only [`Rule::alternates`] cares.
    ///
    /// # Panics
    /// If the block is not `rows` vectors for each of the rule's planes.
    #[inline]
    pub fn advance(&self, block: &mut [Vector], generations: u32, odd: bool) {
        self.run(block, generations, odd, false);
    }

    /// The same, but cells within `generations` of the border end up in unspecified states.
    #[inline(always)]
    pub(crate) fn advance_middle(&self, block: &mut [Vector], generations: u32, odd: bool) {
        self.run(block, generations, odd, true);
    }

    /// Whether it goes cell by cell, and so is far slower than gates.
    pub(crate) fn looks_up(&self) -> bool {
        matches!(self.phases.plain[0], Phase::Lookup(_))
    }

    /// The generated code, once there is some that serves every generation.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    #[inline(always)]
    fn function(&self) -> Option<&native::Function> {
        match self.phases.compiled.get()?.as_slice() {
            [Phase::Generated(function)] => Some(function),
            _ => None,
        }
    }

    #[inline(always)]
    fn run(&self, block: &mut [Vector], generations: u32, odd: bool, middle_only: bool) {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if let Some(function) = self.function() {
            return function.call(block, generations);
        }
        self.run_phases(block, generations, odd, middle_only);
    }

    #[inline(never)]
    fn run_phases(&self, block: &mut [Vector], generations: u32, odd: bool, middle_only: bool) {
        assert_eq!(block.len(), self.vectors, "the block does not have the kernel's shape");
        let phases = match self.phases.compiled.get() {
            Some(phases) => phases,
            None => self.phases.warming_up(self.shape, self.vectors * generations as usize),
        };
        match phases {
            [only] => only.run(self.shape, block, generations, middle_only),
            phases => {
                for done in 0..generations as usize {
                    phases[(done + usize::from(odd)) % 2].run(self.shape, block, 1, false);
                }
            }
        }
    }
}

/// A rule's phases for blocks of any shape, and the kernels made from them so far.
pub(crate) struct Kernels {
    phases: Vec<Phase>,
    planes: usize,
    made: Mutex<Vec<BlockKernel>>,
}

impl Kernels {
    /// `None` unless [`Kernels::exist_for`] the rule.
    pub fn new(rule: &Rule, level: SimdLevel) -> Option<Self> {
        let gates = |wiring: Wiring| Phase::Interpreted(wiring.into(), level);
        let phase = |odd: bool| {
            Some(match rule.transition() {
                Transition::Tables(tables) => {
                    gates(families::decaying(&tables[usize::from(odd)], rule.states()))
                }
                Transition::Marked(table, Markings::Super) => {
                    let both = [Markings::Super, Markings::History];
                    Phase::Labelled(both.map(|it| gates(families::marked(table, it))).into())
                }
                Transition::Marked(table, markings) => gates(families::marked(table, markings)),
                Transition::Margolus(rule) => Phase::Blocks(Blocks::new(rule, odd, level).into()),
                Transition::Diagram(diagram) => families::two_kinds(diagram)
                    .map_or_else(|| Phase::Lookup(Lookup::new(diagram, level).into()), gates),
                _ => return None,
            })
        };
        let parities = &[false, true][..1 + usize::from(rule.alternates())];
        let phases = parities.iter().copied().map(phase).collect::<Option<_>>()?;
        Some(Self { phases, planes: rule.planes(), made: Mutex::default() })
    }

    pub fn exist_for(rule: &Rule) -> bool {
        !matches!(rule.transition(), Transition::Ranged(_) | Transition::Weighted(_))
    }

    /// The fewest gates that serve every generation of cells that start with no higher state than
    /// this. They may have fewer planes than the rule.
    pub fn wiring(&self, rule: &Rule, max_state: u8) -> Option<Arc<Wiring>> {
        let phase = match (rule.transition(), &self.phases[..]) {
            (Transition::Marked(table, Markings::History | Markings::Super), _)
                if max_state <= 2 =>
            {
                return Some(families::unmarked(table).into());
            }
            (_, [Phase::Labelled(both)]) if max_state <= 6 => &both[1],
            (_, [only]) => only,
            _ => return None,
        };
        if let Phase::Interpreted(wiring, _) = phase { Some(wiring.clone()) } else { None }
    }

    /// With `at_once`, its code is generated before its first use.
    pub fn for_block(&self, lanes: Lanes, rows: usize, at_once: bool) -> BlockKernel {
        assert!((1..=1024).contains(&rows), "a block has 1 to 1024 vectors in each plane");
        let shape = Shape { lanes, rows };
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(kernel) = made.iter().find(|kernel| kernel.shape == shape) {
            return kernel.clone();
        }
        let phases =
            Phases { plain: self.phases.clone(), compiled: OnceLock::new(), work: 0.into() };
        if at_once {
            phases.warming_up(shape, WARM_UP);
        }
        let kernel = BlockKernel { shape, vectors: rows * self.planes, phases: phases.into() };
        made.push(kernel.clone());
        kernel
    }
}
