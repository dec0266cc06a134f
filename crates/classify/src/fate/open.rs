//! Follows a pattern on a grid that has room to escape and to grow.

use ca_pattern::Cells;
use ca_stepper::EngineKind;

use super::growth::Growth;
use super::recurrence::Anchor;
use super::runner::Runner;
use super::timeline::Timeline;
use super::{Inquiry, STRIDE, Trend, settling};
use crate::ash::{Finder, Outlook};
use crate::effort::{Effort, Halt};
use crate::{Classification, Limits, engine};

/// The work after which HashLife takes over.
const TILE_WORK: u64 = Limits::DEFAULT_WORK / 2;
/// HashLife's samples for each doubling of time.
const FAR_SAMPLES: u64 = 256;
const MAX_SAMPLES: usize = 1 << 20;
/// What any attempt at a proof may spend, however little has been spent on running.
const LEAST_ALLOWANCE: u64 = 1 << 12;
/// A shorter wait for a collision is simply run.
const LEAST_SKIP: u64 = 1 << 12;

struct Follower<'a, 'b> {
    inquiry: &'a mut Inquiry<'b>,
    runner: &'a mut Runner,
    /// The population every `stride` generations, up to now.
    samples: Vec<u64>,
    stride: u64,
    /// Where the present stretch of running began: 0, or the end of a skip.
    epoch: u64,
    /// The work spent on running alone, which proofs get a share of.
    running: u64,
    /// No attempt of each kind is made before these generations.
    next_settling: u64,
    next_blind_settling: u64,
    next_engine: u64,
}

pub(super) fn follow(
    inquiry: &mut Inquiry,
    runner: &mut Runner,
) -> Result<Option<Classification>, Halt> {
    let mut follower = Follower {
        samples: vec![runner.sample()],
        inquiry,
        runner,
        stride: STRIDE,
        epoch: 0,
        running: 0,
        next_settling: 0,
        next_blind_settling: 0,
        next_engine: 0,
    };
    let mut anchor: Option<Anchor> = None;
    loop {
        if let Some(fate) = follower.review()? {
            return Ok(Some(fate));
        }
        let Follower { inquiry, runner, epoch, .. } = &mut follower;
        let size = inquiry.effort.spent().max(runner.growth.peak() as u64);
        let has_exploded = size >= Growth::EXPLOSION && runner.growth.is_explosive();
        if runner.now >= inquiry.limits.generations || has_exploded {
            return Ok(None);
        }
        let is_recent = |kept: &Anchor| 2 * (runner.now - kept.generation) < runner.now - *epoch;
        let anchor = match anchor.take().filter(is_recent) {
            Some(kept) => anchor.insert(kept),
            None => anchor.insert(Anchor::new(inquiry, runner)?),
        };
        if let Some(fate) = follower.run(anchor)? {
            return Ok(Some(fate));
        }
    }
}

impl Follower<'_, '_> {
    /// Runs until the next review, unless the whole pattern recurs first.
    fn run(&mut self, anchor: &Anchor) -> Result<Option<Classification>, Halt> {
        self.choose_engine()?;
        let Self { inquiry, runner, stride, .. } = self;
        let age = runner.now - self.epoch;
        let length = if runner.is_on_hashlife() { age.max(1) } else { (age / 4).max(32) };
        let end = inquiry.limits.generations.min(runner.now + length.next_multiple_of(*stride));
        let before = inquiry.effort.spent();
        while runner.now < end {
            let step = (*stride).min(end - runner.now);
            runner.advance(inquiry, step)?;
            let population = runner.sample();
            self.samples.extend((step == *stride).then_some(population));
            if let Some(fate) = anchor.recurrence(inquiry, runner, population)? {
                return Ok(Some(fate));
            }
            // Cell by cell, the rest of the stretch could cost more than all that came before.
            if !runner.is_on_hashlife() && runner.growth.is_vast() && runner.growth.is_explosive() {
                break;
            }
        }
        self.running = TILE_WORK.min(self.running + inquiry.effort.spent() - before);
        self.samples.drain(..self.samples.len().saturating_sub(MAX_SAMPLES));
        inquiry.timeline.keep(runner.now, runner.pattern());
        inquiry.report_progress(runner.now);
        Ok(None)
    }

    fn choose_engine(&mut self) -> Result<(), Halt> {
        let Self { inquiry, runner, .. } = self;
        let (rule, options) = (inquiry.dynamics().rule(), inquiry.classifier.stepper.options());
        let suits_hashlife =
            rule.range() == 1 && !rule.grid().is_bounded() && options.engine != EngineKind::Tiles;
        if suits_hashlife && !runner.is_on_hashlife() {
            let is_huge = runner.now == 0 && inquiry.cells_at(0).is_err();
            if is_huge || inquiry.effort.spent() >= TILE_WORK {
                runner.go_far(inquiry)?;
                self.running = TILE_WORK;
            }
        }
        // Strides are powers of two. They start short, since one jump cannot be cut short.
        let age = runner.now - self.epoch;
        let far_stride = (age / FAR_SAMPLES).max(age.min(64)).max(STRIDE);
        let stride = if runner.is_on_hashlife() { 1 << far_stride.ilog2() } else { STRIDE };
        if stride != std::mem::replace(&mut self.stride, stride) {
            self.samples = vec![runner.sample()];
        }
        Ok(())
    }

    /// Tries the proof that is due, if any.
    fn review(&mut self) -> Result<Option<Classification>, Halt> {
        let now = self.runner.now;
        let recent = &self.samples[self.samples.len() / 4..];
        self.inquiry.effort.spend(recent.len() as u64 / 32)?;
        let trend = Trend::of(recent, 4.max(recent.len() / 64));
        let period = trend.map(|trend| trend.period as u64 * self.stride);
        let is_rising = trend.is_some_and(|trend| trend.gain > 0);
        let is_lasting = trend.is_some_and(|trend| trend.length > 32.max(recent.len() / 2));
        self.runner.growth.linear_period = period.filter(|_| is_rising && is_lasting);

        let Some(cells) = Timeline::flatten(&*self.inquiry.pattern_at(now)?) else {
            return Ok(None);
        };
        self.runner.note_size(&cells);
        if let Some(period) = period.filter(|_| is_rising) {
            if now < self.next_engine {
                return Ok(None);
            }
            self.next_engine = now + (now - self.epoch) / 2;
            return engine::prove(self.inquiry, now, period);
        }

        // Separate oscillators can give the population a period too long to see, so some attempts
        // are made with no trend to go by.
        let is_likely = trend.is_some_and(|trend| trend.gain == 0);
        let is_urgent = is_likely || now >= self.inquiry.limits.generations;
        if now < self.next_settling || !(is_urgent || now >= self.next_blind_settling) {
            return Ok(None);
        }
        self.next_blind_settling = now + (now - self.epoch).max(256);
        let share = if is_urgent { 2 * self.running } else { self.running / 4 };
        self.try_settling(&cells, period.unwrap_or(0), share)
    }

    fn try_settling(
        &mut self,
        cells: &Cells,
        period: u64,
        share: u64,
    ) -> Result<Option<Classification>, Halt> {
        let Self { inquiry, runner, .. } = self;
        let now = runner.now;
        let allowance = share + LEAST_ALLOWANCE + 16 * Effort::of(cells);
        let wanted = period.max((now - self.epoch) / 2).max(Finder::QUICK_HORIZON);
        let horizon = wanted.min(allowance / (4 * Effort::of(cells)));
        match settling::find(inquiry, cells, now, horizon, allowance)? {
            None => Ok(None),
            Some((ash, at, Outlook::Clear(after))) => settling::describe(inquiry, &ash, at, after),
            Some((ash, at, Outlook::Clash(after))) => {
                self.next_settling = at + after + 1;
                let target = (at + after).min(inquiry.limits.generations);
                // Skips are rare enough that a glider loop is still seen to recur.
                if target > at + 4 * now + LEAST_SKIP {
                    let cells = ash.cells_at(inquiry.dynamics(), (target - at) as i64);
                    runner.jump(inquiry, target, cells);
                    (self.epoch, self.samples) = (target, vec![runner.sample()]);
                }
                Ok(None)
            }
        }
    }
}
