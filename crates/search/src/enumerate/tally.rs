//! One pass over the search tree, shared among threads.
//!
//! Every thread walks the tree's small trunk, and enters the branches whose numbers it draws from
//! a common counter.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use ca_classify::{Catalogue, canonical_apgcode};
use ca_pattern::{Cells, Transform};
use ca_stepper::{Budget, Reservation, Stop};
use rayon::prelude::*;

use super::board::Board;
use super::demands::Demands;
use super::grow::{Visitor, grow};
use super::islands::is_strict;
use super::{Enumeration, StillLifes};
use crate::{Error, scope};

/// Enough branches to keep all threads busy to the end, and for progress to look smooth.
const BRANCHES: u64 = 4096;

/// What an apgcode costs beyond its characters: its `String`, spare capacity and the allocator's.
const APGCODE_OVERHEAD: u64 = 72;

/// The still lifes of these populations.
pub(super) fn tally(
    request: &Enumeration,
    demands: &Demands,
    sizes: RangeInclusive<usize>,
    budget: &Budget,
) -> Result<Vec<StillLifes>, Error> {
    let max_cells = *sizes.end();
    let mut pass = Pass {
        request,
        demands,
        symmetries: scope::symmetries(&request.rule),
        sizes,
        budget,
        branches: 0,
        next_branch: AtomicU64::new(0),
        held: Mutex::new((0, budget.reserve(0)?)),
        is_undecided: AtomicBool::new(false),
    };
    let walk = |pass: &Pass, fork_cells: usize, part: Part| {
        let mut walker = Walker::new(pass, part);
        match grow(demands, max_cells, fork_cells, &mut walker) {
            ControlFlow::Continue(()) => Ok((walker.branches_met, walker.found)),
            ControlFlow::Break(stop) => Err(stop),
        }
    };

    let mut fork_cells = 1;
    let mut total = loop {
        budget.check()?;
        let (branches, found) = walk(&pass, fork_cells, Part::Trunk)?;
        if branches == 0 || branches >= BRANCHES {
            pass.branches = branches;
            break found;
        }
        fork_cells += 1;
    };
    let threads = if pass.branches == 0 { 0 } else { rayon::current_num_threads() };
    let shares = (0..threads).into_par_iter().map(|_| walk(&pass, fork_cells, Part::Branches));
    for (_, share) in shares.collect::<Result<Vec<_>, _>>()? {
        for (sum, mut part) in total.iter_mut().zip(share) {
            sum.count += part.count;
            sum.apgcodes.append(&mut part.apgcodes);
        }
    }
    if pass.is_undecided.into_inner() {
        return Err(scope::refuse(&request.rule, "a still life has too many ways to divide"));
    }
    for size in &mut total {
        size.apgcodes.par_sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    }
    budget.report(1.0);
    Ok(total)
}

/// What the threads share.
struct Pass<'a> {
    request: &'a Enumeration,
    demands: &'a Demands,
    symmetries: Vec<Transform>,
    sizes: RangeInclusive<usize>,
    budget: &'a Budget,
    branches: u64,
    next_branch: AtomicU64,
    /// The bytes of the apgcodes, and their charge to the budget.
    held: Mutex<(u64, Reservation)>,
    is_undecided: AtomicBool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Trunk,
    Branches,
}

/// One thread's walk.
struct Walker<'a> {
    pass: &'a Pass<'a>,
    part: Part,
    branches_met: u64,
    drawn: Option<u64>,
    found: Vec<StillLifes>,
    catalogue: Catalogue,
    /// Scratch space for comparing orientations.
    images: [Vec<i64>; 2],
}

impl<'a> Walker<'a> {
    fn new(pass: &'a Pass<'a>, part: Part) -> Self {
        let empty = |cells| StillLifes { cells: cells as u32, ..StillLifes::default() };
        let found = pass.sizes.clone().map(empty).collect();
        Self {
            pass,
            part,
            branches_met: 0,
            drawn: None,
            found,
            catalogue: Catalogue::new(&pass.request.rule),
            images: Default::default(),
        }
    }

    /// The tree holds each orientation of a still life once. This is true of exactly one.
    fn is_first_orientation(&mut self, board: &Board) -> bool {
        let [own, other] = &mut self.images;
        write_image(board, Transform::IDENTITY, own);
        self.pass.symmetries[1..].iter().all(|&symmetry| {
            write_image(board, symmetry, other);
            own <= other
        })
    }
}

/// Lists the transformed cells in reading order, each as one number relative to the first.
fn write_image(board: &Board, transform: Transform, image: &mut Vec<i64>) {
    image.clear();
    image.extend(board.positions().map(|(x, y)| transform.apply(x, y)).map(|(x, y)| (y << 16) + x));
    image.sort_unstable();
    let first = image[0];
    image.iter_mut().for_each(|cell| *cell -= first);
}

impl Visitor for Walker<'_> {
    fn enters_branch(&mut self) -> bool {
        let branch = self.branches_met;
        self.branches_met += 1;
        if self.part == Part::Trunk {
            return false;
        }
        let drawn = *self.drawn.get_or_insert_with(|| self.pass.next_branch.fetch_add(1, Relaxed));
        if drawn == branch {
            self.drawn = None;
            self.pass.budget.report(branch as f64 / self.pass.branches as f64);
        }
        drawn == branch
    }

    fn still_life(&mut self, board: &Board, in_branch: bool) -> ControlFlow<Stop> {
        let Pass { request, demands, symmetries, sizes, held, .. } = self.pass;
        let population = board.live.len();
        if in_branch != (self.part == Part::Branches)
            || !sizes.contains(&population)
            || !self.is_first_orientation(board)
        {
            return ControlFlow::Continue(());
        }
        let is_strict = is_strict(board, demands, &self.catalogue);
        if is_strict.is_none() {
            self.pass.is_undecided.store(true, Relaxed);
        }
        if is_strict != Some(!request.pseudo) {
            return ControlFlow::Continue(());
        }
        let size = &mut self.found[population - sizes.start()];
        size.count += 1;
        if request.listed {
            let cells: Cells = board.positions().collect();
            let apgcode = canonical_apgcode([cells], 1, false, symmetries, 2);
            let (bytes, charge) = &mut *held.lock().unwrap_or_else(PoisonError::into_inner);
            *bytes += apgcode.len() as u64 + APGCODE_OVERHEAD;
            if *bytes > request.max_memory || charge.resize(*bytes as usize).is_err() {
                return ControlFlow::Break(Stop::Memory);
            }
            size.apgcodes.push(apgcode);
        }
        ControlFlow::Continue(())
    }

    fn poll(&mut self) -> ControlFlow<Stop> {
        self.pass.budget.check().map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }
}
