//! HashLife: a quadtree in which equal squares are stored once and remember their future.

mod collect;
mod compare;
mod convert;
mod draw;
mod index;
mod jump;
mod leaf;
mod marks;
mod pace;
mod parallel;
mod shared;
mod squares;
mod store;

use std::cell::OnceCell;

use ca_pattern::{Bounds, Pattern, Point};
pub use compare::displacement;
use num_bigint::{BigInt, BigUint};
use pace::Pace;
use parallel::ParallelJump;
use squares::Squares;
use store::{Count, Store};

use crate::budget::Progress;
use crate::engine::Engine;
use crate::kernel::Kernels;
use crate::{Budget, EngineKind, Frame, LoadError, Stepper, Stop, Viewport, load};

/// Names a square in a [`Store`].
type Id = u32;
/// The north-west, north-east, south-west and south-east quarters of a square.
type Quad = [Id; 4];

/// The dead square of every level.
const EMPTY: Id = 0;
/// A square of level n has a side of 2^n.
const LEAF_LEVEL: u32 = 4;
/// The lowest nodes, which the kernel advances.
const BLOCK_LEVEL: u32 = 5;
/// The least level whose children are nodes, as trimming and padding need.
const MIN_ROOT_LEVEL: u32 = 6;

/// The quarters of a square's middle, given the quarters of its quarters.
#[inline]
fn middle([nw, ne, sw, se]: [Quad; 4]) -> Quad {
    [nw[3], ne[2], sw[1], se[0]]
}

/// `quad.map(f)`, which the compiler does not always inline.
#[inline(always)]
fn each<T>([nw, ne, sw, se]: Quad, f: impl Fn(Id) -> T) -> [T; 4] {
    [f(nw), f(ne), f(sw), f(se)]
}

pub(crate) struct HashLife {
    store: Store,
    jumps: ParallelJump,
    pace: Pace,
    root: Id,
    level: u32,
    /// Where the root's quarters meet. The root grows and shrinks around it.
    centre: Point,
    generation: BigUint,
    alternates: bool,
    /// The root as a pattern, which all measures are taken from, until the next jump.
    snapshot: OnceCell<Pattern>,
}

impl HashLife {
    /// Whether it can run the rule: only those of range 1 on the whole plane.
    pub fn supports(stepper: &Stepper) -> bool {
        Kernels::exist_for(stepper.rule()) && !stepper.rule().grid().is_bounded()
    }

    pub fn new(
        stepper: &Stepper,
        pattern: &Pattern,
        generation: BigUint,
    ) -> Result<Self, LoadError> {
        let (corner, tree) = load::tree(stepper.rule(), pattern)?;
        let level = tree.level().max(MIN_ROOT_LEVEL);
        let store = Store::new(stepper.rule().planes(), stepper.options().max_memory);
        let mut store = store.map_err(|_| LoadError::Memory)?;
        let half = BigInt::from(1) << (level - 1);
        Ok(Self {
            root: store.import(&tree, level).map_err(|_| LoadError::Memory)?,
            store,
            jumps: ParallelJump::new(stepper),
            pace: Pace::default(),
            level,
            centre: Point::new(corner.x + &half, corner.y + half),
            generation,
            alternates: stepper.rule().alternates(),
            snapshot: OnceCell::new(),
        })
    }

    /// Makes one jump towards a later generation.
    pub fn jump_towards(&mut self, target: &BigUint, budget: &Budget) -> Result<(), Stop> {
        if self.root == EMPTY {
            self.generation = target.clone();
            return Ok(());
        }
        self.store.is_stale = self.pace.has_outgrown(self.store.used.nodes as u64);
        loop {
            let mut length = self.pace.length(&(target - &self.generation));
            // A rule that alternates has two transitions, and full steps start with the even one.
            let odd = self.alternates && self.generation.bit(0);
            if odd {
                length = 1_u32.into();
            } else if self.alternates && length.bits() > 1 {
                length.set_bit(0, false);
            }
            let before = self.jumps.work();
            match self.jump(&length, odd, budget) {
                Ok(()) => {
                    let work = self.jumps.work();
                    self.pace.record(&length, work.all - before.all, work.partial - before.partial);
                    break Ok(());
                }
                // A shorter jump has fewer squares under way at once.
                Err(Stop::Memory) if self.pace.shorten(&length) => budget.check()?,
                Err(stop) => break Err(stop),
            }
        }
    }

    fn jump(&mut self, length: &BigUint, odd: bool, budget: &Budget) -> Result<(), Stop> {
        self.trim()?;
        // The result is half as wide as the root, and must hold all that light can reach.
        let reach = u32::try_from(length.bits() + 3).map_err(|_| Stop::Memory)?;
        for _ in self.level..reach.max(self.level + 2) {
            self.pad()?;
        }
        let root = (&mut self.root, self.level);
        self.root = self.jumps.jump(&mut self.store, root, (length, odd), budget)?;
        self.level -= 1;
        self.generation += length;
        self.snapshot.take();
        Ok(())
    }

    /// Halves the root while only its middle has cells.
    fn trim(&mut self) -> Result<(), Stop> {
        while self.level > MIN_ROOT_LEVEL {
            self.reserve(1)?;
            let parts = self.store.grandchildren(self.store.children(self.root));
            let live = |squares: &[Id]| squares.iter().filter(|&&square| square != EMPTY).count();
            if live(parts.as_flattened()) > live(&middle(parts)) {
                break;
            }
            self.root = self.store.add_node(middle(parts));
            self.level -= 1;
        }
        Ok(())
    }

    /// Doubles the root with empty space all round.
    fn pad(&mut self) -> Result<(), Stop> {
        self.reserve(5)?;
        let children = self.store.children(self.root);
        let padded = std::array::from_fn(|quarter| {
            let mut quad = [EMPTY; 4];
            quad[3 - quarter] = children[quarter];
            self.store.add_node(quad)
        });
        self.root = self.store.add_node(padded);
        self.level += 1;
        Ok(())
    }

    fn reserve(&mut self, nodes: usize) -> Result<(), Stop> {
        self.store.reserve(Count { nodes, leaves: 0 }, std::slice::from_mut(&mut self.root))
    }

    /// The bytes in use, or somewhat more.
    pub fn memory(&self) -> usize {
        self.store.bytes(self.store.room)
    }

    pub fn snapshot(&self) -> &Pattern {
        self.snapshot.get_or_init(|| {
            let half = BigInt::from(1) << (self.level - 1);
            let corner = Point::new(&self.centre.x - &half, &self.centre.y - half);
            Pattern::from(self.store.export(self.root)).translated(&corner)
        })
    }
}

impl Engine for HashLife {
    fn advance_to(&mut self, target: &BigUint, budget: &Budget) -> Result<(), Stop> {
        let progress = Progress::new(&self.generation, target);
        while self.generation < *target {
            budget.check()?;
            self.jump_towards(target, budget)?;
            budget.report(progress.share(&self.generation));
        }
        Ok(())
    }

    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    fn generation(&self) -> BigUint {
        self.generation.clone()
    }

    fn work(&self) -> u64 {
        self.jumps.work().all
    }

    fn population(&self) -> BigUint {
        self.snapshot().population()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.snapshot().bounds()
    }

    fn pattern(&self) -> Pattern {
        self.snapshot().clone()
    }

    fn draw(&self, viewport: &Viewport) -> Frame {
        let (corner, tree) = self.snapshot().to_tree();
        draw::draw(&tree, &corner, viewport)
    }
}
