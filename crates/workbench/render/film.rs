//! Choosing an animation's length, pace and camera.

use std::time::Duration;

use ca_render::{Animation, Style};
use ca_stepper::Universe;
use num_bigint::BigUint;
use num_integer::Integer;

use super::{Image, Job, Part, Recurrence};
use crate::Result;

/// The generations shown of a pattern that neither repeats nor soon settles.
const USUAL_LENGTH: u32 = 100;
/// The generations shown of a spaceship of period 1.
const FLY_PAST: u32 = 16;
/// The most steps that an animation takes unless it is given a step.
const USUAL_STEPS: u32 = 500;
/// How long an animation that does not loop smoothly rests on its last frame.
const PAUSE: Duration = Duration::from_millis(1500);

pub(super) fn shoot(job: &Job, mut universe: Universe) -> Result<Image> {
    let asked = job.request.generations.as_ref();
    let found = Recurrence::find(job, &universe)?;
    // Following a spaceship of period 1 would make a still picture.
    let followed = found.filter(|found| found.moves() && found.period > 1 && job.request.follow);
    let mut looped: Option<(u64, Style)> = None;
    if let Some(found) = found.filter(|found| !found.moves() || followed.is_some()) {
        let is_ready = match found.part {
            Part::Whole => found.preperiod == 0,
            Part::Core => false,
            // An engine needs a run-up, which would not be the generations asked for.
            Part::Engine => asked.is_none(),
        };
        if is_ready {
            looped = found.settle(job, &mut universe)?.map(|style| (found.period, style));
        }
    }
    let follows = followed.filter(|_| looped.is_some());

    let settles = found.filter(|found| found.part != Part::Engine && found.preperiod > 0);
    let flies_past = found.is_some_and(|found| found.moves() && found.period == 1);
    let length = match (asked, &looped, settles) {
        (Some(asked), ..) => asked.clone(),
        (None, Some((period, _)), _) => (*period).into(),
        (None, None, Some(found)) if found.once_round() <= USUAL_STEPS.into() => found.once_round(),
        (None, None, None) if flies_past => FLY_PAST.into(),
        (None, None, _) => USUAL_LENGTH.into(),
    };
    let (period, style) = looped.unzip();
    // A chosen step must come back to the first phase, which may take several periods.
    let chosen_step = job.request.step.as_ref();
    let length = match chosen_step {
        Some(step) if asked.is_none() && period.is_some() => length.lcm(step),
        _ => length,
    };
    let played = chosen_step.map_or_else(|| length.clone(), |step| length.next_multiple_of(step));
    let period = period.filter(|&period| length.gcd(&played).is_multiple_of(&period.into()));
    let least = || length.div_ceil(&USUAL_STEPS.into()).max(1_u32.into());
    let step = job.request.step.clone().unwrap_or_else(least);
    // A loop leaves out its last generation, which is its first again.
    let frames = if period.is_some() { length.div_ceil(&step) } else { length / &step + 1_u32 };

    let mut animation = Animation::new(frames);
    let rate = job.request.frame_rate.unwrap_or_else(|| usual_rate(&animation.frames));
    animation.frame_time = Duration::from_secs_f64(1.0 / rate);
    animation.step = step;
    animation.pause = if period.is_some() { Duration::ZERO } else { PAUSE };
    animation.camera = follows.map(|found| (found.dx, found.dy, found.period));
    let (pattern, generation) = (universe.pattern(), universe.generation());
    let style = style.as_ref().unwrap_or(job.style());
    let gif =
        ca_render::animate(job.stepper, &pattern, &generation, &animation, style, job.budget)?;
    let ca_render::Gif { bytes, width, height, frames, .. } = gif;
    Ok(Image {
        bytes,
        width,
        height,
        frames,
        step: Some(animation.step),
        period,
        ..job.image(generation)
    })
}

/// A short loop plays slowly, so that each phase can be seen.
fn usual_rate(frames: &BigUint) -> f64 {
    match u32::try_from(frames) {
        Ok(..=3) => 2.5,
        Ok(4..=8) => 5.0,
        Ok(9..=24) => 10.0,
        _ => 20.0,
    }
}
