//! Animated GIFs.

use std::sync::Arc;
use std::time::Duration;

use ca_pattern::{Pattern, Point};
use ca_stepper::{Budget, Stepper, Stop, Universe, Viewport};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::board::Palette;
use crate::framing::Framing;
use crate::limits::{MAX_FRAMES, MAX_TOTAL_PIXELS};
use crate::region::{Lattice, Region};
use crate::shot::Shot;
use crate::{RenderError, Style};

mod encoder;

/// What an animation shows. Start from [`Animation::new`] and set fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Animation {
    /// The number of frames, the first of which is the pattern as given. 0 counts as 1.
    pub frames: BigUint,
    /// The generations from one frame to the next.
    pub step: BigUint,
    /// How long a frame shows. A GIF rounds this to hundredths of a second, and to at least two.
    pub frame_time: Duration,
    /// How much longer the last frame shows, before the animation starts again.
    pub pause: Duration,
    /// The camera moves steadily: `(across, down, generations)`.
    pub camera: Option<(i64, i64, u64)>,
}

impl Animation {
    /// This many successive generations, ten to a second, from a camera that stands still.
    pub fn new(frames: impl Into<BigUint>) -> Self {
        Self {
            frames: frames.into(),
            step: 1_u32.into(),
            frame_time: Duration::from_millis(100),
            pause: Duration::ZERO,
            camera: None,
        }
    }

    /// Where the camera is at a frame: the nearest cell, and the parts of a cell left over.
    fn camera_at(&self, frame: u32) -> (Point, (f32, f32)) {
        let (dx, dy, period) = self.camera.unwrap_or_default();
        let (elapsed, period) = (BigInt::from(&self.step * frame), BigInt::from(period.max(1)));
        let [(x, rest_x), (y, rest_y)] = [dx, dy].map(|speed| {
            let travelled = &elapsed * speed;
            let nearest = (&travelled + &period / 2_u32).div_floor(&period);
            let rest = (travelled - &nearest * &period) * 4096_u32 / &period;
            (nearest, rest.to_f32().unwrap_or_default() / 4096.0)
        });
        (Point { x, y }, (rest_x, rest_y))
    }
}

/// A finished animation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gif {
    /// The file.
    pub bytes: Vec<u8>,
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// The number of frames.
    pub frames: u32,
}

/// A looping GIF of the pattern, which is at this generation.
///
/// The pattern is run twice: first to find a frame that holds every generation shown.
pub fn animate(
    stepper: &Stepper,
    pattern: &Pattern,
    generation: &BigUint,
    animation: &Animation,
    style: &Style,
    budget: &Budget,
) -> Result<Gif, RenderError> {
    let frames = animation.frames.to_u32().filter(|&frames| frames <= MAX_FRAMES);
    let frames = frames.ok_or_else(|| RenderError::TooManyFrames(animation.frames.clone()))?.max(1);
    let (rule, lattice) = (stepper.rule(), Lattice::of(stepper.rule()));
    let play = |pass: u32, visit: &mut dyn FnMut(u32, &Universe) -> Result<(), Stop>| {
        let mut universe = stepper.universe(pattern, generation.clone())?;
        for frame in 0..frames {
            budget.check()?;
            budget.report(f64::from(pass * frames + frame) / f64::from(2 * frames));
            if frame > 0 {
                universe.advance(&animation.step, &budget.quiet())?;
            }
            visit(frame, &universe)?;
        }
        Ok::<(), RenderError>(())
    };

    let mut live = None;
    if style.region.is_none() {
        play(0, &mut |frame, universe| {
            let camera = animation.camera_at(frame).0;
            let now = Region::of_live(universe, lattice).map(|now| now.relative_to(&camera));
            live = live.take().into_iter().chain(now).reduce(Region::union);
            Ok(())
        })?;
    }
    let framing = match live {
        // Between whole cells the camera needs a margin to move in.
        Some(live) if animation.camera.is_some() => {
            Framing::around(&live, style, style.margin.map(|margin| margin.max(1)))?
        }
        live => Framing::new(live, rule, style)?,
    };
    let Framing { ref viewport, tiling, width, height } = framing;
    if u64::from(frames) * u64::from(width) * u64::from(height) > MAX_TOTAL_PIXELS {
        return Err(RenderError::TooLong { frames, width, height });
    }

    let glides = animation.camera.is_some() && viewport.shrink == 0;
    let viewport = &if glides { widened(viewport, lattice) } else { viewport.clone() };
    let palette = Arc::new(Palette::of_cells(&style.theme, rule, viewport.shrink > 0));
    // The encoder holds this frame, the last, and two ways to write their difference.
    let (area, working) = (width as usize * height as usize, framing.shot_bytes());
    let mut held = budget.reserve(working + 4 * area)?;
    let mut encoder = encoder::Encoder::new(width, height, &palette);
    play(1, &mut |frame, universe| {
        let (camera, (across, down)) = animation.camera_at(frame);
        let corner = Point { x: &viewport.corner.x + camera.x, y: &viewport.corner.y + camera.y };
        let shot = Shot::take(universe, rule, &Viewport { corner, ..viewport.clone() });
        let mut board = framing.board(shot, palette.clone());
        if glides {
            let across = across - down * lattice.shear() as f32 / 2.0;
            board.origin.0 -= (across * tiling.cell as f32).round() as i64;
            board.origin.1 -= (down * tiling.pitch as f32).round() as i64;
        }
        let pause = if frame + 1 == frames { animation.pause } else { Duration::ZERO };
        let mut pixels = Vec::with_capacity(area);
        board.paint(budget, |row| pixels.extend_from_slice(row))?;
        encoder.add(pixels, animation.frame_time.saturating_add(pause));
        held.resize(working + 4 * area + encoder.bytes())
    })?;
    Ok(Gif { bytes: encoder.finish(), width, height, frames })
}

/// The view with two more cells on each side, which a gliding camera brings into sight.
fn widened(viewport: &Viewport, lattice: Lattice) -> Viewport {
    let Viewport { corner, width, height, shrink } = viewport.clone();
    let corner = Point { x: corner.x - 2 - lattice.shear(), y: corner.y - 2 };
    Viewport { corner, width: width + 4, height: height + 4, shrink }
}
