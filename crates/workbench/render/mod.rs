//! Pictures of a pattern: stills, animations, period maps and population plots.
//!
//! ```
//! use ca_stepper::{Budget, Options, Stepper};
//! use ca_workbench::Resolver;
//! use ca_workbench::render::{ImageFormat, Request, render};
//!
//! let input = Resolver::new().pattern("pulsar")?;
//! let stepper = Stepper::new(&input.rule, Options::default());
//! let image = render(&input, &stepper, &Request::new(ImageFormat::Gif), &Budget::default())?;
//! assert_eq!((image.frames, image.period), (3, Some(3)));
//! # Ok::<(), ca_workbench::Error>(())
//! ```

mod film;
mod image;
mod recurrence;
mod request;

use ca_render::{RenderError, Style};
use ca_stepper::{Budget, Stepper, Universe};
use num_bigint::BigUint;
use num_integer::Integer;

pub use image::{Image, ImageFormat};
pub use request::{Request, Subject, parse_region};

use crate::{Error, Input, Result, population};
use recurrence::{Part, Recurrence};

/// The generations that a plot covers unless it is told, or the pattern settles.
const USUAL_PLOT: u32 = 1000;
/// The most samples that a plot takes unless it is given a step, and the most with one.
const USUAL_SAMPLES: u32 = 10_000;
const MAX_SAMPLES: u32 = 1_000_000;

/// Draws the input, whose rule the stepper must be for.
pub fn render(
    input: &Input,
    stepper: &Stepper,
    request: &Request,
    budget: &Budget,
) -> Result<Image> {
    request.check()?;
    let mut universe = input.universe(stepper)?;
    universe.advance(&request.skip, budget)?;
    let job = Job { input, stepper, request, budget };
    match (request.subject, request.format) {
        (Subject::Cells, ImageFormat::Gif) => film::shoot(&job, universe),
        (Subject::Cells, _) => job.still(universe),
        (Subject::Periods, _) => job.period_map(universe),
        (Subject::Population, _) => job.plot(universe),
    }
}

struct Job<'a> {
    input: &'a Input,
    stepper: &'a Stepper,
    request: &'a Request,
    budget: &'a Budget,
}

impl Job<'_> {
    fn still(&self, mut universe: Universe) -> Result<Image> {
        universe.advance(&self.request.generations.clone().unwrap_or_default(), self.budget)?;
        let picture =
            ca_render::snapshot_within(&universe, &self.input.rule, self.style(), self.budget)?;
        self.image(universe.generation()).with_picture(&picture, self.budget)
    }

    fn period_map(&self, mut universe: Universe) -> Result<Image> {
        universe.advance(&self.request.generations.clone().unwrap_or_default(), self.budget)?;
        let refuse = |reason: &str| {
            Error::input(format!("a period map needs an oscillator or a gun, and {reason}"))
                .about(&self.input.label)
        };
        let found = Recurrence::find(self, &universe)?;
        let found = found.ok_or_else(|| refuse("this pattern was not found to repeat"))?;
        if found.moves() {
            return Err(refuse("this pattern moves"));
        }
        let style = found.settle(self, &mut universe)?;
        let style = style.ok_or_else(|| refuse("the cells in view were not found to repeat"))?;
        let (pattern, generation) = (universe.pattern(), universe.generation());
        let Self { stepper, budget, .. } = self;
        let picture =
            ca_render::period_map(stepper, &pattern, &generation, found.period, &style, budget)?;
        Ok(Image {
            period: Some(found.period),
            ..self.image(generation).with_picture(&picture, self.budget)?
        })
    }

    fn plot(&self, mut universe: Universe) -> Result<Image> {
        let generations = match &self.request.generations {
            Some(generations) => generations.clone(),
            None => Recurrence::find(self, &universe)?
                .filter(|found| found.part != Part::Engine)
                .map_or(USUAL_PLOT.into(), |found| found.until_plain()),
        };
        // HashLife takes a power of two in one jump.
        let doublings = ((generations.clone().max(1_u32.into()) - 1_u32) / USUAL_SAMPLES).bits();
        let step = self.request.step.clone().unwrap_or_else(|| BigUint::from(1_u32) << doublings);
        let steps = generations.div_ceil(&step);
        let Some(steps) = u32::try_from(&steps).ok().filter(|&steps| steps <= MAX_SAMPLES) else {
            let message =
                format!("the plot would have {steps} samples, and the limit is {MAX_SAMPLES}");
            return Err(Error::limit(message).with_help("take a larger step"));
        };
        let first = universe.generation();
        let last = &first + generations;
        let mut samples = vec![(first.clone(), population(&universe, &self.input.rule))];
        for done in 0..steps {
            self.budget.check()?;
            self.budget.report(f64::from(done) / f64::from(steps));
            universe
                .advance(&step.clone().min(&last - universe.generation()), &self.budget.quiet())?;
            samples.push((universe.generation(), population(&universe, &self.input.rule)));
        }
        let name = self.input.label.rsplit(std::path::is_separator).next().unwrap_or_default();
        let title = format!("{name} in {}", self.input.rule);
        let picture = ca_render::population_plot(&title, &samples, &self.request.style)?;
        Ok(Image { step: Some(step), ..self.image(first).with_picture(&picture, self.budget)? })
    }

    fn style(&self) -> &Style {
        &self.request.style
    }

    fn image(&self, generation: BigUint) -> Image {
        Image::blank(self.request.format, self.input.rule.clone(), generation)
    }
}

impl From<RenderError> for Error {
    fn from(cause: RenderError) -> Self {
        let limit = |help| Self::limit(&cause).with_help(help);
        match &cause {
            RenderError::Stopped(stop) => (*stop).into(),
            RenderError::Load(cause) => cause.clone().into(),
            RenderError::TooLarge { .. } => limit("choose a smaller size, cell size or region"),
            RenderError::TooManyFrames(_) => limit("take a larger step, or fewer generations"),
            RenderError::TooLong { .. } => limit("take a larger step, or a smaller size"),
            RenderError::TooManyCards(_) => Self::limit(cause),
            _ => Self::input(cause),
        }
    }
}
