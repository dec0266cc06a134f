//! The tile engine's schedule: which tiles to visit, and when.
//!
//! Each step writes over the state of two steps ago, and notes where the two differ. A tile
//! whose surroundings are as they were two steps ago will next be what it was one step ago, which
//! is already in place. So it is not visited, provided that this step is as long as that one was.

use ca_pattern::{Cells, Rect};

use super::cycle::CycleWatch;
use super::escape::Escape;
use super::geometry::{Key, OWN};
use super::lattice::Lattice;
use super::set::TileSet;
use super::store::Store;
use super::tiling::Tiling;
use super::worker::{Step, Wakes, Worker};
use crate::{Budget, Stepper, Stop};

/// The work of one step above which threads pay, in visits to a Life tile.
const THREADED_WORK: u64 = 192;
/// The work between two looks at the budget.
const WORK_BETWEEN_CHECKS: u64 = 4096;
/// Blank tiles are freed once this many more exist than twice those last kept.
const SPARE_TILES: usize = 32;

/// The tile engine with plain 64-bit types, for code that runs many patterns.
///
/// Memory follows the live area. Regions that repeat cost nothing: with range 1 on the plane or a
/// torus, those whose period divides 8, and otherwise 2. Advancing by multiples of four is fastest.
pub struct Field {
    pub(super) store: Store,
    stepper: Stepper,
    wakes: Wakes,
    /// The tiles of the step under way.
    active: TileSet,
    /// Tiles whose present state was put there, and so does not follow from their previous one.
    loaded: TileSet,
    workers: Vec<Worker>,
    /// The lengths of the step before last and of the last step. A blank past suits any length.
    recent_steps: [Option<u32>; 2],
    /// Whether the present state no longer follows from the previous one.
    has_lost_past: bool,
    is_backward: bool,
    period: Option<u64>,
    tiles_kept: usize,
    generation: u64,
    work: u64,
}

impl std::fmt::Debug for Field {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Field").field("generation", &self.generation).finish_non_exhaustive()
    }
}

impl Field {
    pub(crate) fn new(stepper: &Stepper, tiling: Tiling) -> Self {
        let options = stepper.options();
        let geometry = *tiling.geometry();
        let lattice = Lattice::new(stepper.rule(), geometry.side);
        let max_memory =
            options.max_memory.saturating_sub(geometry.scratch_bytes * options.threads.max(1));
        Self {
            store: Store::new(tiling, lattice, max_memory),
            stepper: stepper.clone(),
            wakes: Wakes::default(),
            active: TileSet::default(),
            loaded: TileSet::default(),
            workers: vec![Worker::default()],
            recent_steps: [None; 2],
            has_lost_past: false,
            is_backward: false,
            period: None,
            tiles_kept: 0,
            generation: 0,
            work: 0,
        }
    }

    /// Replaces the contents, reusing the memory. On failure the field holds only part of them.
    ///
    /// The cells must suit the rule and its grid: see [`Stepper::check`].
    pub fn load(&mut self, cells: &Cells, generation: u64) -> Result<(), Stop> {
        self.store.clear();
        self.wakes.tiles.clear();
        self.wakes.places.clear();
        self.loaded.clear();
        (self.recent_steps, self.tiles_kept, self.generation, self.work) =
            ([None; 2], 0, generation, 0);
        (self.period, self.has_lost_past) = (None, false);
        self.store.fill(cells, &mut self.loaded)
    }

    /// Adds cells where there are none. On failure nothing is added.
    pub(super) fn add(&mut self, cells: &Cells) -> Result<(), Stop> {
        for cell in cells.iter() {
            self.store.find_or_add(self.store.lattice.locate(cell.x, cell.y).0)?;
        }
        self.forget_past();
        self.store.fill(cells, &mut self.loaded)
    }

    pub(super) fn erase(&mut self, tiles: &[usize]) {
        tiles.iter().for_each(|&tile| self.store.present.clear_tile(tile));
        self.forget_past();
    }

    /// Makes the next two steps visit every tile.
    fn forget_past(&mut self) {
        (self.recent_steps[0], self.has_lost_past, self.period) = (Some(0), true, None);
    }

    pub(super) fn is_awake(&self, tiles: &[usize]) -> bool {
        tiles.iter().any(|&tile| self.wakes.tiles.contains(tile))
    }

    /// The cells in the tiles that the next step visits.
    pub(super) fn busy(&self) -> f64 {
        (self.wakes.tiles.len() as i64 * self.store.lattice.side.pow(2)) as f64
    }

    /// Advances this many generations, or stops at a whole generation before that.
    pub fn advance(&mut self, generations: u64, budget: &Budget) -> Result<(), Stop> {
        let is_long = generations >= 4 * CycleWatch::FIRST_INTERVAL;
        let mut watch = (is_long && self.store.lattice.grid.is_bounded()).then(CycleWatch::new);
        let mut left = generations;
        while left > 0 {
            budget.check()?;
            let threads = self.threads_worth_using();
            let stepper = (threads > 1).then(|| self.stepper.clone());
            match stepper.as_ref().and_then(Stepper::pool) {
                // Handing work to the pool is slow, so the loop stays inside it.
                Some(pool) => pool.install(|| {
                    while left > 0 && self.threads_worth_using() > 1 {
                        self.advance_a_while(&mut left, threads, &mut watch, budget)?;
                        budget.report(1.0 - left as f64 / generations as f64);
                        if left > 0 {
                            budget.check()?;
                        }
                    }
                    Ok(())
                })?,
                None => self.advance_a_while(&mut left, 1, &mut watch, budget)?,
            }
            budget.report(1.0 - left as f64 / generations as f64);
        }
        Ok(())
    }

    fn threads_worth_using(&self) -> usize {
        let threads = self.stepper.options().threads;
        if threads <= 1 {
            return 1;
        }
        let busy = if self.wakes.tiles.is_empty() { &self.loaded } else { &self.wakes.tiles };
        let work = busy.len() as u64 * self.store.tiling.geometry().cost;
        threads.min(busy.groups().len()).min((2 * work / THREADED_WORK) as usize).max(1)
    }

    fn advance_a_while(
        &mut self,
        left: &mut u64,
        threads: usize,
        watch: &mut Option<CycleWatch>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let stride = self.store.tiling.geometry().stride;
        let pause_at = self.work + WORK_BETWEEN_CHECKS;
        while self.work < pause_at {
            if let Some(period) = self.period {
                self.generation = self.generation.wrapping_add(*left - *left % period);
                *left %= period;
            }
            if *left == 0 {
                break;
            }
            let generations = u64::from(stride).min(*left) as u32;
            self.step(generations, threads, budget)?;
            *left -= u64::from(generations);
            if self.period.is_none() {
                let watched = watch
                    .as_mut()
                    .and_then(|watch| watch.observe(&self.store, &self.wakes.tiles, generations));
                self.period = self.sleeping_period().or(watched);
            }
        }
        Ok(())
    }

    /// If nothing differs from two steps ago, the generations after which it recurs.
    fn sleeping_period(&self) -> Option<u64> {
        let [Some(earlier @ 1..), Some(later)] = self.recent_steps else { return None };
        let is_quiet = self.wakes.tiles.is_empty() && self.wakes.places.is_empty();
        let period = u64::from(earlier + later);
        (is_quiet && (period % 2 == 0 || !self.stepper.rule().alternates())).then_some(period)
    }

    fn step(&mut self, generations: u32, threads: usize, budget: &Budget) -> Result<(), Stop> {
        self.choose_tiles(generations)?;
        std::mem::swap(&mut self.active, &mut self.wakes.tiles);
        // Going back and forth starts each step on the tiles that are still in the cache.
        self.is_backward = !self.is_backward;
        self.active.sort_groups();
        if threads > 1 {
            self.workers.resize_with(threads.max(self.workers.len()), Worker::default);
        }
        let Store { tiling, present, previous, places, numbers, .. } = &mut self.store;
        let (level, odd) = (self.stepper.simd().dispatch(), self.generation % 2 == 1);
        let escape = Escape::new(budget);
        let step = Step {
            tiling,
            level,
            present,
            places,
            numbers,
            active: &self.active,
            generations,
            odd,
            escape: &escape,
            is_backward: self.is_backward,
        };
        step.run(previous, &mut self.workers[..threads]);
        if let Err(stop) = escape.outcome() {
            self.wakes.tiles.take_from(&mut self.active);
            self.forget_past();
            return Err(stop);
        }
        std::mem::swap(present, previous);

        self.work += 1 + self.active.len() as u64 * tiling.geometry().cost;
        self.active.clear();
        self.wakes.tiles.take_from(&mut self.loaded);
        for worker in &mut self.workers[..threads] {
            self.wakes.tiles.take_from(&mut worker.wakes.tiles);
            self.wakes.places.append(&mut worker.wakes.places);
        }
        self.recent_steps = [self.recent_steps[1], Some(generations)];
        if std::mem::take(&mut self.has_lost_past) {
            // What this step compared with was no true past, so the next trusts none of it.
            self.recent_steps[0] = Some(0);
        }
        self.generation = self.generation.wrapping_add(generations.into());
        Ok(())
    }

    /// Completes the set of tiles that the next step visits. Failing leaves the field as it was.
    fn choose_tiles(&mut self, generations: u32) -> Result<(), Stop> {
        let Self { store, wakes, .. } = self;
        let parity_differs = self.stepper.rule().alternates()
            && matches!(self.recent_steps, [Some(earlier), Some(later)] if (earlier + later) % 2 == 1);
        if parity_differs || self.recent_steps[0].is_some_and(|earlier| earlier != generations) {
            for &tile in store.numbers.values() {
                wakes.tiles.insert(tile);
                wakes.spread(&store.places[tile], store.tiling.reach(store.present.tile(tile)));
            }
        }
        for tile in self.loaded.iter() {
            let reach = store.tiling.reach(store.present.tile(tile)) | 1 << OWN;
            wakes.spread(&store.places[tile], reach);
        }
        if store.numbers.len() > 2 * self.tiles_kept + SPARE_TILES {
            self.free_blank_tiles();
        }
        while let Some(&key) = self.wakes.places.last() {
            self.wake_place(key).or_else(|_| {
                self.free_blank_tiles();
                self.wake_place(key)
            })?;
            self.wakes.places.pop();
        }
        Ok(())
    }

    fn wake_place(&mut self, key: Key) -> Result<(), Stop> {
        if self.store.lattice.has(key) {
            self.wakes.tiles.insert(self.store.find_or_add(key)?);
        }
        Ok(())
    }

    fn free_blank_tiles(&mut self) {
        self.store.free_blank(|tile| self.wakes.tiles.contains(tile));
        self.tiles_kept = self.store.numbers.len();
    }

    /// The generation reached, modulo 2^64.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// A multiple of the period, once the whole field is known, exactly, to repeat in place.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// Whether [`Field::period`] is known, so that advancing costs next to nothing.
    pub fn is_asleep(&self) -> bool {
        self.period.is_some()
    }

    /// The work done since loading, in visits to a Life tile. The same run gives the same figure.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The bytes in use, or somewhat more.
    pub fn memory(&self) -> usize {
        self.store.bytes()
    }

    /// The number of cells that are not dead.
    pub fn population(&self) -> u64 {
        self.store.population(self.stepper.simd().dispatch())
    }

    /// The smallest box around those cells.
    pub fn bounds(&self) -> Option<Rect> {
        self.store.bounds()
    }

    /// A copy of those cells.
    pub fn cells(&self) -> Cells {
        self.store.cells()
    }
}
