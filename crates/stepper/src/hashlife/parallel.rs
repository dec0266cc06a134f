//! Runs one jump on one thread, or on several where that pays.
//!
//! Every thread computes the whole jump, in the same store. A thread claims nodes as it starts on
//! them, and leaves those that another has claimed for last. By then most are known, and the rest
//! it joins in, which divides them in turn. So no thread waits for another's result.
//! Where the work is too narrow to divide, both compute the same results, and one is faster alone.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use num_bigint::BigUint;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::Id;
use super::jump::{Jumper, TASK_ROOM, Work};
use super::shared::{SLACK, Share};
use super::squares::Squares;
use super::store::{Count, PENDING, Step, Store};
use crate::{Budget, Lanes, Stepper, Stop};

/// Results between two looks at the budget.
const CHECK_INTERVAL: u64 = 2048;
/// The results that a jump computes alone, which is all that a short one needs.
const SOLO_WORK: u64 = 1 << 13;
/// The results between two looks at whether sharing pays.
const STRETCH: u64 = 1 << 15;
const MAX_THREADS: usize = 2;

pub struct ParallelJump {
    stepper: Stepper,
    /// The first is the one that works alone.
    jumpers: Vec<Jumper>,
    /// The results to compute alone before sharing, which grows each time that sharing fails to pay.
    solo_work: u64,
}

impl ParallelJump {
    pub fn new(stepper: &Stepper) -> Self {
        let threads = stepper.options().threads.clamp(1, MAX_THREADS);
        let jumper = |_| Jumper::new(stepper.block_kernel(Lanes::Bits32, 4));
        let jumpers = (0..threads).map(jumper).collect();
        Self { stepper: stepper.clone(), jumpers, solo_work: SOLO_WORK }
    }

    /// The results computed so far.
    pub fn work(&self) -> Work {
        total_work(&self.jumpers)
    }

    /// The middle of `root` after `length` generations: at least 1, and less than a full step.
    ///
    /// Full steps start from even generations, so `odd` is only for jumps too short to have any.
    /// `root` gets a new id if garbage is collected. After a stop, the results so far remain known.
    pub fn jump(
        &mut self,
        store: &mut Store,
        (root, level): (&mut Id, u32),
        length: (&BigUint, bool),
        budget: &Budget,
    ) -> Result<Id, Stop> {
        if !self.jumpers[0].is_aimed_at(length) {
            store.take_partials();
            self.jumpers.iter_mut().for_each(|jumper| jumper.aim_at(length));
        }
        let is_known = |store: &Store, root: Id| store.result(root, Step::Partial) < PENDING;
        while self.jumpers.len() > 1 && !is_known(store, *root) {
            alone(&mut self.jumpers[0], store, (root, level), self.solo_work, budget)?;
            if is_known(store, *root) {
                break;
            }
            let Some(pool) = self.stepper.pool() else { break };
            match together(&mut self.jumpers, pool, store, (root, level), budget) {
                Ok(true) => self.solo_work = SOLO_WORK.max(self.solo_work / 4),
                Ok(false) => self.solo_work = self.solo_work.saturating_mul(4),
                // One thread has fewer squares under way.
                Err(Stop::Memory) => break,
                Err(stop) => return Err(stop),
            }
        }
        alone(&mut self.jumpers[0], store, (root, level), u64::MAX, budget)?;
        Ok(store.result(*root, Step::Partial))
    }
}

fn total_work(jumpers: &[Jumper]) -> Work {
    jumpers.iter().fold(Work::default(), |sum, Jumper { work, .. }| Work {
        all: sum.all + work.all,
        partial: sum.partial + work.partial,
        repeated: sum.repeated + work.repeated,
    })
}

/// Works until the root's result is known, or until about this many others are.
fn alone(
    jumper: &mut Jumper,
    store: &mut Store,
    (root, level): (&mut Id, u32),
    most: u64,
    budget: &Budget,
) -> Result<(), Stop> {
    jumper.begin(store, *root, level);
    let end = jumper.work.all.saturating_add(most);
    let mut run = || {
        let mut next_check = jumper.work.all + CHECK_INTERVAL;
        while !jumper.is_done() && jumper.work.all < end {
            if jumper.work.all >= next_check {
                budget.check()?;
                next_check = jumper.work.all + CHECK_INTERVAL;
            }
            store.reserve(TASK_ROOM, &mut jumper.stack)?;
            jumper.perform(store);
        }
        Ok(())
    };
    let outcome = run();
    *root = jumper.end(store);
    outcome
}

/// Works until the root's result is known, or sharing does not pay. Says whether it paid.
fn together(
    jumpers: &mut [Jumper],
    pool: &ThreadPool,
    store: &mut Store,
    (root, level): (&mut Id, u32),
    budget: &Budget,
) -> Result<bool, Stop> {
    let room = Count {
        nodes: jumpers.len() * (TASK_ROOM.nodes + SLACK.nodes),
        leaves: jumpers.len() * (TASK_ROOM.leaves + SLACK.leaves),
    };
    jumpers.iter_mut().for_each(|jumper| jumper.begin_shared(*root, level));
    let outcome = pool.install(|| {
        let (start, mut pays) = (total_work(jumpers), true);
        while pays && !jumpers.iter().any(Jumper::is_done) {
            budget.check()?;
            reserve(jumpers, store, room)?;
            work_a_stretch(jumpers, store, room, budget);
            let now = total_work(jumpers);
            // A repeated result costs double, since both threads then write the same cache lines.
            pays = now.repeated - start.repeated <= (now.all - start.all) / 5;
        }
        Ok(pays)
    });
    jumpers.iter_mut().for_each(|jumper| *root = jumper.end(store));
    outcome
}

/// Makes room, keeping what every thread has under way.
fn reserve(jumpers: &mut [Jumper], store: &mut Store, room: Count) -> Result<(), Stop> {
    let mut roots: Vec<Id> = jumpers.iter().flat_map(|jumper| &jumper.stack).copied().collect();
    let outcome = store.reserve(room, &mut roots);
    let stacks = jumpers.iter_mut().flat_map(|jumper| &mut jumper.stack);
    stacks.zip(roots).for_each(|(id, moved)| *id = moved);
    outcome
}

/// Returns sooner if one thread is done, the store is full, or the budget has run out.
fn work_a_stretch(jumpers: &mut [Jumper], store: &mut Store, room: Count, budget: &Budget) {
    let must_pause = AtomicBool::new(false);
    store.share(|shared| {
        let work = |jumper: &mut Jumper| {
            let mut share = Share::new(shared);
            let mut next_check = jumper.work.all + CHECK_INTERVAL;
            let end = jumper.work.all + STRETCH;
            while !jumper.is_done() && !must_pause.load(Relaxed) && shared.has_room(room) {
                if jumper.work.all >= next_check {
                    if jumper.work.all >= end || budget.check().is_err() {
                        break;
                    }
                    next_check = jumper.work.all + CHECK_INTERVAL;
                }
                jumper.perform(&mut share);
            }
            must_pause.store(true, Relaxed);
            share.finish()
        };
        jumpers.par_iter_mut().flat_map_iter(work).collect()
    });
}
