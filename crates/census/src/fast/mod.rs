//! Runs ordinary soups to their ash, in any rule of range 1 on the plane.
//!
//! Every step of it is exact. Whatever it cannot finish, it hands on as it stands, and what it
//! does with a soup depends on that soup alone, never on the others or on what its caches hold.

mod arena;
mod ash;
mod bitmap;
mod cluster;
mod course;
mod fleet;
mod picture;
mod quads;
mod ships;
mod square;
mod stepping;
mod track;
mod trial;
mod window;

use ca_pattern::Cells;
use ca_stepper::Stepper;

use crate::progress::Progress;
use crate::soup_classifier::SoupClassifier;
use arena::Arena;
use ash::AshNamer;
use course::Course;
use ships::ShipFinder;
use stepping::{ARENAS, STRIDE, Stepping};

/// The generations between two looks for departing ships.
const PATROL: u64 = 16 * STRIDE;
const MAX_GENERATIONS: u64 = 1 << 17;
/// The windows that count as one tile visit.
const TILE: u64 = 2;

/// The pattern has outgrown the fast path. Its cells are still valid.
struct Overflow;

/// The generations and the work after which a soup is handed on.
type Allowance = (u64, u64);

/// Several soups run side by side, each in a lane, which takes the next as soon as it is free.
pub struct FastPath {
    arenas: [Arena; ARENAS],
    courses: [Course; ARENAS],
    stepping: Stepping,
    ships: ShipFinder,
    ash: AshNamer,
}

impl FastPath {
    /// `None` if the rule is not of its kind.
    pub fn new(stepper: &Stepper) -> Option<Self> {
        (stepper.has_block_kernel() && !stepper.rule().grid().is_bounded()).then(|| Self {
            arenas: std::array::from_fn(|_| Arena::new(stepper)),
            courses: std::array::from_fn(|_| Course::new(stepper)),
            stepping: Stepping::new(stepper),
            ships: ShipFinder::new(stepper),
            ash: AshNamer::new(stepper),
        })
    }

    /// How far each soup gets.
    pub fn run(
        &mut self,
        soups: &mut dyn Iterator<Item = Cells>,
        max_work: u64,
        classifier: &mut SoupClassifier,
    ) -> Vec<Progress> {
        let mut results = Vec::new();
        let mut places: [_; ARENAS] =
            std::array::from_fn(|lane| self.refill(lane, soups, &mut results));
        while places.iter().any(Option::is_some) {
            self.stepping.step(&mut self.arenas);
            for (lane, place) in places.iter_mut().enumerate() {
                if let Some(index) = *place
                    && let Some(ending) =
                        self.review(lane, (MAX_GENERATIONS, max_work), classifier).transpose()
                {
                    results[index] = self.finish(lane, ending, classifier);
                    *place = self.refill(lane, soups, &mut results);
                }
            }
        }
        results
    }

    /// An even generation, near `target` if it gets that far, and the soup's cells then.
    pub fn skip(
        &mut self,
        soup: &Cells,
        target: u64,
        classifier: &mut SoupClassifier,
    ) -> (u64, Cells) {
        if target == 0 || self.courses[0].start(&mut self.arenas[0], soup).is_err() {
            return (0, soup.clone());
        }
        loop {
            self.stepping.step(&mut self.arenas[..1]);
            let allowance = (target.min(MAX_GENERATIONS), u64::MAX);
            if !matches!(self.review(0, allowance, classifier), Ok(None)) {
                let course = &self.courses[0];
                return (course.generation, course.whole(&self.arenas[0].cells.cells()));
            }
        }
    }

    /// Starts the next soup that fits, and returns its place among the results.
    fn refill(
        &mut self,
        lane: usize,
        soups: &mut dyn Iterator<Item = Cells>,
        results: &mut Vec<Progress>,
    ) -> Option<usize> {
        for soup in soups {
            if self.courses[lane].start(&mut self.arenas[lane], &soup).is_ok() {
                results.push(Progress::default());
                return Some(results.len() - 1);
            }
            results.push(Progress::none(soup));
        }
        self.arenas[lane].clear();
        None
    }

    /// Follows each step. Once the arena repeats, it returns a multiple of its period.
    #[inline(always)]
    fn review(
        &mut self,
        lane: usize,
        allowance: Allowance,
        classifier: &mut SoupClassifier,
    ) -> Result<Option<u64>, Overflow> {
        let (arena, course) = (&mut self.arenas[lane], &mut self.courses[lane]);
        course.generation += STRIDE;
        if arena.is_asleep() {
            return Ok(Some(STRIDE));
        }
        if arena.has_crossed_fence() {
            course.make_room(arena)?;
        }
        let period = course.recurrence(arena);
        if period.is_none() && course.generation.is_multiple_of(PATROL) {
            self.patrol(lane, allowance, classifier)?;
        }
        Ok(period)
    }

    fn patrol(
        &mut self,
        lane: usize,
        (max_generations, max_work): Allowance,
        classifier: &mut SoupClassifier,
    ) -> Result<(), Overflow> {
        self.stepping.list_changes(&self.arenas, lane, &mut self.ships.candidates);
        let (arena, course) = (&mut self.arenas[lane], &mut self.courses[lane]);
        if self.ships.remove_escaping(arena, &mut course.fleet, course.generation, classifier)? {
            course.drop_mark();
        }
        if arena.visits / TILE > max_work || course.generation >= max_generations {
            return Err(Overflow);
        }
        course.mark_if_due(arena);
        Ok(())
    }

    fn finish(
        &mut self,
        lane: usize,
        period: Result<u64, Overflow>,
        classifier: &mut SoupClassifier,
    ) -> Progress {
        let (arena, course) = (&mut self.arenas[lane], &self.courses[lane]);
        let (generation, work) = (course.generation, arena.visits / TILE);
        let ash = match period {
            Ok(period) => self.ash.name(arena, period, classifier),
            Err(Overflow) => Err(arena.cells.cells()),
        };
        let (objects, unfinished) = match ash {
            Ok(mut objects) => {
                objects.extend(course.fleet.objects());
                (objects, None)
            }
            Err(rest) => (Vec::new(), Some(course.whole(&rest))),
        };
        Progress { generation, work, objects, unfinished }
    }
}
