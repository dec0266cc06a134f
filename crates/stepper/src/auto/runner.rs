//! Either of the two fast engines, and what it takes to hand its pattern to the other.

use std::time::{Duration, Instant};

use ca_pattern::{Node, Pattern, Tree};
use num_bigint::BigUint;

use crate::engine::Engine;
use crate::hashlife::HashLife;
use crate::tiles::Tiles;
use crate::{Budget, LoadError, Options, Stepper, Stop};

/// What it takes to make one tile from a tree, or the reverse: roughly, and for each plane.
const HANDOVER_SECONDS: f64 = 5e-6;
const HANDOVER_BYTES: f64 = 4096.0;
const TILE_BYTES: usize = 1024;

pub enum Runner {
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
}

impl Runner {
    /// The engine that takes the pattern most cheaply, or the other if that one cannot.
    pub fn first(
        stepper: &Stepper,
        pattern: &Pattern,
        generation: BigUint,
    ) -> Result<Self, LoadError> {
        // A tree that hardly repeats itself is no larger when flat.
        let is_flat = !pattern.is_tree() || {
            let tree = pattern.to_tree().1;
            let tiles = tiles_in(&tree);
            tiles < tree.nodes().len() as f64 / 4.0
                && tiles * HANDOVER_BYTES < stepper.options().max_memory as f64
        };
        let load = |tiles| Self::load(stepper, tiles, pattern, generation.clone(), usize::MAX);
        load(is_flat).or_else(|error| if is_flat { load(false) } else { Err(error) })
    }

    /// The other engine with the same pattern, using no more than this many bytes.
    pub fn counterpart(&self, stepper: &Stepper, bytes: usize) -> Option<Self> {
        let (pattern, generation) = (self.engine().pattern(), self.engine().generation());
        Self::load(stepper, !self.is_tiles(), &pattern, generation, bytes).ok()
    }

    /// Becomes the other engine with all of the memory, if the pattern takes at most half of it.
    pub fn give_way(&mut self, stepper: &Stepper) -> Result<(), Stop> {
        let half = stepper.options().max_memory / 2;
        if self.handover_cost(stepper.rule().planes()).1 > half as f64 && !self.is_tiles() {
            return Err(Stop::Memory);
        }
        let (pattern, generation) = (self.engine().pattern(), self.engine().generation());
        if pattern.bytes_to_build_tree() > half as u64 {
            return Err(Stop::Memory);
        }
        *self = Self::load(stepper, !self.is_tiles(), &pattern, generation, usize::MAX)
            .map_err(|_| Stop::Memory)?;
        Ok(())
    }

    fn load(
        stepper: &Stepper,
        tiles: bool,
        pattern: &Pattern,
        generation: BigUint,
        bytes: usize,
    ) -> Result<Self, LoadError> {
        let options = stepper.options();
        // HashLife fills whatever it is given, which must leave enough to try tiles.
        let limit = options.max_memory - if tiles { 0 } else { options.max_memory / 8 };
        let stepper = stepper.with_options(Options { max_memory: limit.min(bytes), ..options });
        Ok(match tiles {
            true => Self::Tiles(Box::new(Tiles::new(&stepper, pattern, generation)?)),
            false => Self::HashLife(Box::new(HashLife::new(&stepper, pattern, generation)?)),
        })
    }

    pub fn is_tiles(&self) -> bool {
        matches!(self, Self::Tiles(_))
    }

    pub fn engine(&self) -> &dyn Engine {
        match self {
            Self::Tiles(tiles) => &**tiles,
            Self::HashLife(hashlife) => &**hashlife,
        }
    }

    pub fn memory(&self) -> usize {
        match self {
            Self::Tiles(tiles) => tiles.memory(),
            Self::HashLife(hashlife) => hashlife.memory(),
        }
    }

    /// About how many seconds and bytes [`Runner::counterpart`] takes.
    pub fn handover_cost(&self, planes: usize) -> (f64, f64) {
        let tiles = match self {
            Self::Tiles(_) => (self.memory() / TILE_BYTES) as f64,
            Self::HashLife(hashlife) => tiles_in(&hashlife.snapshot().to_tree().1) * planes as f64,
        };
        (tiles * HANDOVER_SECONDS, tiles * HANDOVER_BYTES)
    }

    /// Goes part of the way to the target: tiles for about this long, HashLife for one jump.
    pub fn stint(&mut self, target: &BigUint, seconds: f64, budget: &Budget) -> Result<(), Stop> {
        match self {
            Self::HashLife(hashlife) => hashlife.jump_towards(target, budget),
            Self::Tiles(tiles) => {
                let end = Instant::now() + Duration::from_secs_f64(seconds);
                match tiles.advance_to(target, &budget.quiet().with_deadline(end)) {
                    Err(Stop::Timeout) => budget.check(),
                    outcome => outcome,
                }
            }
        }
    }
}

/// The number of 64x64 squares that are not empty.
fn tiles_in(tree: &Tree) -> f64 {
    let mut counts: Vec<f64> = Vec::with_capacity(tree.nodes().len());
    for node in tree.nodes() {
        counts.push(match node {
            Node::Empty => 0.0,
            Node::Branch { level: 7.., children } => {
                children.iter().map(|&child| counts[child as usize]).sum()
            }
            _ => 1.0,
        });
    }
    counts[tree.root() as usize]
}
