//! Chooses the faster engine by measuring.
//!
//! One engine leads. A small share of its time is saved up, and spent now and then on a trial in
//! which the other engine runs a copy of the pattern. If that is clearly faster, it takes the lead.
//! Each trial is longer than the last, since HashLife starts slowly.

mod runner;

use std::time::{Duration, Instant};

use ca_pattern::{Bounds, Pattern};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::budget::Progress;
use crate::engine::Engine;
use crate::{Budget, EngineKind, Frame, LoadError, Stepper, Stop, Viewport};
use runner::Runner;

/// The share of the leader's time that goes to trials when the end is in sight. It is the most
/// while the other engine comes close, or is untried.
const LEAST_SHARE: f64 = 0.03;
const MOST_SHARE: f64 = 0.12;
/// How much faster a challenger must be.
const MARGIN: f64 = 1.25;
/// Times in seconds. Anything shorter than the least cannot be measured, and anything much longer
/// than a pause would be seen in an animation.
const LEAST_TIME: f64 = 0.000_5;
const PAUSE: f64 = 0.05;
/// Until then a leader is slowed by generating its code, and so may seem worth replacing.
const WARM_UP: f64 = 0.005;
/// The generations a second that even a single tile stays below.
const TOP_TILE_SPEED: f64 = 3e7;

pub(crate) struct Auto {
    stepper: Stepper,
    leader: Runner,
    /// The seconds that leaders have run.
    spent: f64,
    /// The leader's run since its speed was last taken.
    lap: Lap,
    /// The seconds saved up for a trial, and the least that the next one must last.
    credit: f64,
    least_trial: f64,
    share: f64,
    /// The leader's speed in its lap before, or 0.
    last_speed: f64,
    /// The most that HashLife's speed is expected to grow by. It falls when that has proved wrong.
    most_hope: f64,
}

#[derive(Clone, Copy, Default)]
struct Lap {
    seconds: f64,
    generations: f64,
}

impl Lap {
    fn speed(self) -> f64 {
        self.generations / self.seconds.max(1e-9)
    }
}

/// One call to advance.
struct Call<'a> {
    target: &'a BigUint,
    length: BigUint,
    budget: &'a Budget,
}

impl Auto {
    pub fn new(
        stepper: &Stepper,
        pattern: &Pattern,
        generation: BigUint,
    ) -> Result<Self, LoadError> {
        Ok(Self {
            stepper: stepper.clone(),
            leader: Runner::first(stepper, pattern, generation)?,
            spent: 0.0,
            lap: Lap::default(),
            credit: 0.0,
            least_trial: LEAST_TIME,
            share: MOST_SHARE,
            last_speed: 0.0,
            most_hope: 6.0,
        })
    }

    fn lap_time(&self) -> f64 {
        // No trial could follow a lap that is shorter than copying the tiles, and threads prefer long ones.
        let planes = self.stepper.rule().planes();
        let least = if self.leader.is_tiles() { self.leader.handover_cost(planes).0 } else { 0.0 };
        (self.spent / 8.0).max(least).clamp(LEAST_TIME, PAUSE)
    }

    /// Ends the lap, and holds a trial if one is due.
    fn review(&mut self, call: &Call) {
        let lap = std::mem::take(&mut self.lap);
        let speed = lap.speed();
        let time_left = approximately(&(call.target - self.generation())) / speed;
        // HashLife tends to gain speed as it goes, so the more is left, the more its speed counts.
        let hope =
            (1.0 + (1.0 + time_left / self.spent.max(0.01)).log2() / 4.0).min(self.most_hope);
        let trend = speed / std::mem::replace(&mut self.last_speed, speed);
        let is_slowing = trend * MARGIN < 1.0;
        let (advance, to_beat) = if self.leader.is_tiles() {
            self.credit += lap.seconds * (self.share * hope * hope).min(1.0);
            ((time_left / 200.0).min(PAUSE), speed * MARGIN / hope)
        } else {
            self.credit += lap.seconds * if is_slowing { MOST_SHARE } else { LEAST_SHARE };
            // A lap's speed is that of its middle, and the trial starts from its end.
            (0.0, speed * MARGIN * if is_slowing { trend.sqrt().max(0.5) } else { hope })
        };
        let (saved, call_time) = (self.credit + advance, approximately(&call.length) / speed);
        let allowance = saved.min((16.0 * call_time).max(4.0 * PAUSE));
        let is_nearly_done = time_left < 4.0 * allowance && call_time > 4.0 * allowance;
        let is_hopeless = !self.leader.is_tiles() && to_beat > TOP_TILE_SPEED;
        let is_too_early = self.spent < WARM_UP && time_left < 200.0 * WARM_UP;
        if saved < self.least_trial || is_nearly_done || is_hopeless || is_too_early {
            return;
        }

        let start = Instant::now();
        let spare = self.stepper.options().max_memory.saturating_sub(self.leader.memory());
        let (seconds, bytes) = self.leader.handover_cost(self.stepper.rule().planes());
        // Chaos soon makes a tree larger than its tiles. Until then they are not worth their memory.
        let tree = self.leader.memory() / if is_slowing { 1 } else { 4 };
        let worth = if self.leader.is_tiles() { spare } else { spare.min(tree) };
        if 4.0 * seconds < allowance && bytes < worth as f64 {
            let end = start + Duration::from_secs_f64(allowance.min(1e6));
            let closeness = self.hold_trial(call, end, spare, to_beat, time_left) / to_beat;
            self.share = (closeness * closeness).clamp(LEAST_SHARE, MOST_SHARE);
            self.least_trial = 2.0 * saved;
        } else {
            self.least_trial = 1.25 * saved;
        }
        self.credit = (self.credit - start.elapsed().as_secs_f64()).max(0.0);
    }

    /// Returns the challenger's speed. It takes the lead if that beats `to_beat`, or if it reaches
    /// the target well within the `left` seconds that the leader would need.
    fn hold_trial(
        &mut self,
        call: &Call,
        end: Instant,
        bytes: usize,
        to_beat: f64,
        left: f64,
    ) -> f64 {
        let start = Instant::now();
        let Some(mut challenger) = self.leader.counterpart(&self.stepper, bytes) else {
            return 0.0;
        };
        let budget = call.budget.quiet().with_deadline(end);
        let stint = end.saturating_duration_since(start).as_secs_f64() / 8.0;
        let mut goal = call.target.clone();
        // The later half of the trial, or a little more, which leaves out the warming up.
        let (mut lap, mut next_lap) = (Lap::default(), Lap::default());
        let mut has_won = false;
        while !has_won && budget.check().is_ok() {
            let (run, outcome) = timed(&mut challenger, &goal, stint, &budget);
            if outcome.is_err() && run.generations == 0.0 {
                break;
            }
            for lap in [&mut lap, &mut next_lap] {
                lap.seconds += run.seconds;
                lap.generations += run.generations;
            }
            if next_lap.seconds >= 2.0 * stint {
                lap = std::mem::take(&mut next_lap);
            }
            if challenger.engine().generation() == goal {
                has_won = goal == *call.target && start.elapsed().as_secs_f64() * MARGIN < left;
                // The caller is likely to ask for as much again.
                goal += &call.length;
            }
        }
        if !has_won && lap.speed() <= to_beat {
            return lap.speed();
        }
        self.last_speed = 0.0;
        if !self.leader.is_tiles() {
            self.most_hope = self.most_hope.powf(0.25);
        }
        let is_cramped = bytes < self.stepper.options().max_memory / 8 * 7;
        if is_cramped || challenger.engine().generation() > *call.target {
            drop(challenger);
            if let Some(afresh) = self.leader.counterpart(&self.stepper, usize::MAX) {
                self.leader = afresh;
            }
        } else {
            self.leader = challenger;
        }
        lap.speed()
    }
}

fn timed(
    runner: &mut Runner,
    target: &BigUint,
    seconds: f64,
    budget: &Budget,
) -> (Lap, Result<(), Stop>) {
    let (start, from) = (Instant::now(), runner.engine().generation());
    let outcome = runner.stint(target, seconds, budget);
    let generations = approximately(&(runner.engine().generation() - from));
    (Lap { seconds: start.elapsed().as_secs_f64(), generations }, outcome)
}

fn approximately(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(1e100)
}

impl Engine for Auto {
    fn advance_to(&mut self, target: &BigUint, budget: &Budget) -> Result<(), Stop> {
        let progress = Progress::new(&self.generation(), target);
        let call = Call { target, length: target - self.generation(), budget };
        // Where an engine last ran out of memory. If the other gets no further, neither can.
        let mut stuck_at = None;
        while self.generation() < *target {
            budget.check()?;
            let lap_time = self.lap_time();
            if self.lap.seconds >= lap_time && self.lap.generations > 0.0 {
                self.review(&call);
                continue;
            }
            let (run, outcome) = timed(&mut self.leader, target, lap_time, budget);
            self.spent += run.seconds;
            self.lap.seconds += run.seconds;
            self.lap.generations += run.generations;
            match outcome {
                Err(Stop::Memory) if stuck_at != Some(self.generation()) => {
                    stuck_at = Some(self.generation());
                    self.leader.give_way(&self.stepper)?;
                }
                outcome => outcome?,
            }
            budget.report(progress.share(&self.generation()));
        }
        Ok(())
    }

    fn kind(&self) -> EngineKind {
        self.leader.engine().kind()
    }

    fn generation(&self) -> BigUint {
        self.leader.engine().generation()
    }

    fn work(&self) -> u64 {
        self.leader.engine().work()
    }

    fn population(&self) -> BigUint {
        self.leader.engine().population()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.leader.engine().bounds()
    }

    fn pattern(&self) -> Pattern {
        self.leader.engine().pattern()
    }

    fn draw(&self, viewport: &Viewport) -> Frame {
        self.leader.engine().draw(viewport)
    }
}
