//! Follows a pattern on a grid that has room to escape and to grow.

use ca_pattern::Cells;
use ca_stepper::EngineKind;

use super::growth::Growth;
use super::parts::{self, Decide, Division};
use super::recurrence::Anchor;
use super::runner::Runner;
use super::trend::Trend;
use super::{STRIDE, settling};
use crate::analysis::{Analysis, Timeline};
use crate::ash::{Finder, Outlook};
use crate::effort::{Effort, Halt};
use crate::{Classification, Limits, linear};

/// The work after which HashLife takes over.
const TILE_WORK: u64 = Limits::DEFAULT_WORK / 2;
/// The same for a pattern that may be an engine of long period, which HashLife would hide.
const PATIENT_TILE_WORK: u64 = Limits::DEFAULT_EXTENDED_WORK - TILE_WORK;
/// Even growth that has gone on for this many periods does not need more time.
const AMPLE_PERIODS: u64 = 512;
/// Up to this many periods, a proof may cost several times the run so far.
const FEW_PERIODS: u64 = 8;
/// The work after which a pattern is taken apart, however it behaves.
const WORK_BEFORE_PARTS: u64 = 1 << 16;
/// How many times the run so far the parts may cost.
const PARTS_SHARE: u64 = 64;
/// What an attempt on an engine or on parts may spend, however little has been spent before.
const LEAST_LONG_ALLOWANCE: u64 = 1 << 18;
/// HashLife's samples for each doubling of time.
const FAR_SAMPLES: u64 = 256;
const MAX_SAMPLES: usize = 1 << 20;
/// What any attempt at a proof may spend, however little has been spent on running.
const LEAST_ALLOWANCE: u64 = 1 << 12;
/// A shorter wait for a collision is simply run.
const LEAST_SKIP: u64 = 1 << 12;

struct Follower<'a, 'b> {
    analysis: &'a mut Analysis<'b>,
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
    next_parts: u64,
    /// Taking the pattern apart has a limit of its own, so that failure costs the whole nothing.
    work_for_parts: u64,
    decide_part: Decide,
    /// Whether it looks like an engine of long period.
    is_patient: bool,
    /// Whether it has ever risen evenly, which shows growth that is too slow to have an exponent.
    was_regular: bool,
}

pub(super) fn follow(
    analysis: &mut Analysis,
    runner: &mut Runner,
    decide_part: Decide,
) -> Result<Option<Classification>, Halt> {
    let may_divide = analysis.limits.may_divide
        && !analysis.is_part
        && analysis.dynamics().free_axes() == [true; 2];
    let mut follower = Follower {
        work_for_parts: if may_divide { analysis.limits.extended_work } else { 0 },
        next_parts: 1,
        decide_part,
        is_patient: false,
        was_regular: false,
        samples: vec![runner.sample()],
        analysis,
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
        let Follower { analysis, runner, epoch, .. } = &mut follower;
        let size = analysis.effort.spent().max(runner.growth.peak() as u64);
        let has_exploded = size >= Growth::EXPLOSION && runner.growth.is_explosive();
        if runner.now >= analysis.limits.generations || has_exploded {
            return Ok(None);
        }
        let is_recent = |kept: &Anchor| 2 * (runner.now - kept.generation) < runner.now - *epoch;
        let anchor = match anchor.take().filter(is_recent) {
            Some(kept) => anchor.insert(kept),
            None => anchor.insert(Anchor::new(analysis, runner)?),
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
        let Self { analysis, runner, stride, .. } = self;
        let age = runner.now - self.epoch;
        let length = if runner.is_on_hashlife() { age.max(1) } else { (age / 4).max(32) };
        let end = analysis.limits.generations.min(runner.now + length.next_multiple_of(*stride));
        let before = analysis.effort.spent();
        while runner.now < end {
            let step = (*stride).min(end - runner.now);
            runner.advance(analysis, step)?;
            let population = runner.sample();
            self.samples.extend((step == *stride).then_some(population));
            if let Some(fate) = anchor.recurrence(analysis, runner, population)? {
                return Ok(Some(fate));
            }
            // Cell by cell, the rest of the stretch could cost more than all that came before.
            if !runner.is_on_hashlife() && runner.growth.is_vast() && runner.growth.is_explosive() {
                break;
            }
        }
        self.running = TILE_WORK.min(self.running + analysis.effort.spent() - before);
        self.samples.drain(..self.samples.len().saturating_sub(MAX_SAMPLES));
        analysis.timeline.keep(runner.now, runner.pattern());
        analysis.report_progress(runner.now);
        Ok(None)
    }

    fn choose_engine(&mut self) -> Result<(), Halt> {
        let Self { analysis, runner, .. } = self;
        let (rule, options) = (analysis.dynamics().rule(), analysis.classifier.stepper.options());
        let suits_hashlife =
            rule.range() == 1 && !rule.grid().is_bounded() && options.engine != EngineKind::Tiles;
        if suits_hashlife && !runner.is_on_hashlife() {
            let is_huge = runner.now == 0 && analysis.cells_at(0).is_err();
            let (spent, Limits { work, extended_work, .. }) =
                (analysis.effort.spent(), analysis.limits);
            if is_huge || spent >= if self.is_patient { PATIENT_TILE_WORK } else { TILE_WORK } {
                analysis.effort.set_limit((spent + work / 2).clamp(work, extended_work));
                runner.go_far(analysis)?;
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
        self.analysis.effort.spend(recent.len() as u64 / 32)?;
        let trend = Trend::of(recent, 4.max(recent.len() / 64));
        let period = trend.map(|trend| trend.period as u64 * self.stride);
        let is_rising = trend.is_some_and(|trend| trend.gain > 0);
        let is_lasting = trend.is_some_and(|trend| trend.length > 32.max(recent.len() / 2));
        self.runner.growth.linear_period = period.filter(|_| is_rising && is_lasting);

        let is_regular = is_rising && is_lasting;
        self.was_regular |= is_regular;
        let is_linear = self.runner.growth.exponent().map_or(self.was_regular, |power| power < 1.4);
        let is_ample =
            is_regular && period.is_some_and(|period| now - self.epoch > AMPLE_PERIODS * period);
        self.is_patient = is_linear && !is_ample && !self.runner.growth.falls_back();
        if self.is_patient && !self.runner.is_on_hashlife() {
            self.analysis.effort.set_limit(self.analysis.limits.extended_work);
        }

        let Some(cells) = Timeline::flatten(&*self.analysis.pattern_at(now)?) else {
            return Ok(None);
        };
        self.runner.note_size(&cells);
        let is_due = self.running >= WORK_BEFORE_PARTS || (is_regular && self.next_engine > 0);
        if is_due
            && !self.runner.growth.is_explosive()
            && let Some(fate) = self.try_parts()?
        {
            return Ok(Some(fate));
        }
        if let Some(period) = period.filter(|_| is_rising) {
            if now < self.next_engine {
                return Ok(None);
            }
            self.next_engine = now + (now - self.epoch) / 2;
            // The proof looks a few periods ahead, which for a long one is further than the run so far.
            let effort = &self.analysis.effort;
            let share = if is_lasting && now - self.epoch <= FEW_PERIODS * period { 8 } else { 1 };
            let allowance =
                (share * effort.spent() + LEAST_LONG_ALLOWANCE).min(effort.left() / 4 * 3);
            return linear::prove(self.analysis, now, period, allowance);
        }

        // Separate oscillators can give the population a period too long to see, so some attempts
        // are made with no trend to go by.
        let is_likely = trend.is_some_and(|trend| trend.gain == 0);
        let is_urgent = is_likely || now >= self.analysis.limits.generations;
        if now < self.next_settling || !(is_urgent || now >= self.next_blind_settling) {
            return Ok(None);
        }
        self.next_blind_settling = now + (now - self.epoch).max(256);
        let share = if is_urgent { 2 * self.running } else { self.running / 4 };
        self.try_settling(&cells, period.unwrap_or(0), share)
    }

    fn try_parts(&mut self) -> Result<Option<Classification>, Halt> {
        let Self { analysis, runner, work_for_parts, .. } = self;
        let is_from_start = self.epoch == 0 && !runner.is_on_hashlife();
        if runner.now < self.next_parts || *work_for_parts == 0 || !is_from_start {
            return Ok(None);
        }
        self.next_parts = 4 * runner.now;
        let allowance = (*work_for_parts).min(PARTS_SHARE * self.running + LEAST_LONG_ALLOWANCE);
        let own = std::mem::replace(&mut analysis.effort, Effort::new(allowance, analysis.budget));
        let division = parts::prove(analysis, runner.now, self.decide_part);
        let spent = std::mem::replace(&mut analysis.effort, own).spent();
        *work_for_parts = work_for_parts.saturating_sub(spent);
        match Halt::into_option(division)? {
            Some(Division::Proven(fate)) => return Ok(Some(*fate)),
            Some(Division::Futile) => *work_for_parts = 0,
            Some(Division::Unproven) | None => {}
        }
        Ok(None)
    }

    fn try_settling(
        &mut self,
        cells: &Cells,
        period: u64,
        share: u64,
    ) -> Result<Option<Classification>, Halt> {
        let Self { analysis, runner, .. } = self;
        let now = runner.now;
        let allowance = share + LEAST_ALLOWANCE + 16 * Effort::of(cells);
        let wanted = period.max((now - self.epoch) / 2).max(Finder::QUICK_HORIZON);
        let horizon = wanted.min(allowance / (4 * Effort::of(cells)));
        match settling::find(analysis, cells, now, horizon, allowance)? {
            None => Ok(None),
            Some((ash, at, Outlook::Clear(after))) => settling::describe(analysis, &ash, at, after),
            Some((ash, at, Outlook::Clash(after))) => {
                self.next_settling = at + after + 1;
                let target = (at + after).min(analysis.limits.generations);
                // Skips are rare enough that a glider loop is still seen to recur.
                if target > at + 4 * now + LEAST_SKIP {
                    let cells = ash.cells_at(analysis.dynamics(), (target - at) as i64);
                    runner.jump(analysis, target, cells);
                    (self.epoch, self.samples) = (target, vec![runner.sample()]);
                }
                Ok(None)
            }
        }
    }
}
