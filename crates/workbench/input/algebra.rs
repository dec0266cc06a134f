//! The part of the algebra that needs a rule: combining inputs, and stepping either way.

use ca_classify::{Classifier, RewindError};
use ca_pattern::{Cells, Notes, Pattern, Point, SetOperation};
use ca_stepper::{Budget, Options, Stepper};
use num_bigint::{BigInt, BigUint, Sign};

use super::Input;
use crate::{Error, Result};

impl Input {
    /// The same rule, generation and metadata with other cells.
    pub fn with_pattern(&self, pattern: Pattern) -> Self {
        Self {
            generation: self.generation.clone(),
            metadata: self.metadata.clone(),
            ..Self::new(&self.label, pattern, self.rule.clone())
        }
    }

    /// The two combined. They must have one rule. If their generations differ, counting starts anew.
    pub fn combine(&self, operation: SetOperation, other: &Self) -> Result<Self> {
        if self.rule != other.rule {
            let message =
                format!("one pattern runs under {}, and one under {}", self.rule, other.rule);
            return Err(Error::input(message).with_help("choose a rule for both"));
        }
        if self.rule.alternates() && self.generation.bit(0) != other.generation.bit(0) {
            let message = format!(
                "{} alternates, so an odd generation cannot be combined with an even one",
                self.rule
            );
            return Err(Error::input(message));
        }
        let mut combined = self.with_pattern(self.pattern.combine(operation, &other.pattern)?);
        combined.metadata = Notes::default();
        if self.generation != other.generation {
            combined.generation = self.first_generation_like(&self.generation.clone().into());
        }
        Ok(combined)
    }

    /// The pattern this many generations later. A negative number rewinds what is made of still
    /// lifes, oscillators and spaceships, and is refused unless the result leads to this pattern.
    pub fn step(&self, generations: &BigInt, options: Options, budget: &Budget) -> Result<Self> {
        let stepper = Stepper::new(&self.rule, options);
        if generations.sign() != Sign::Minus {
            let mut universe = self.universe(&stepper)?;
            universe.advance(generations.magnitude(), budget)?;
            return Ok(self.advanced_to(&universe));
        }
        let (origin, cells) = self.local_cells(&stepper)?;
        let back = u64::try_from(generations.magnitude()).unwrap_or(u64::MAX);
        let earlier =
            Classifier::new(&stepper).rewind(&cells, self.generation.bit(0), back, budget);
        let earlier = earlier.map_err(|refusal| match refusal {
            RewindError::Stopped(stop) => stop.into(),
            RewindError::TooFar => Error::limit(format!("cannot rewind so far: {refusal}")),
            _ => Error::input(format!("cannot rewind: {refusal}")),
        })?;
        let generation = BigInt::from(self.generation.clone()) + generations;
        Ok(Self {
            generation: (generation.to_biguint())
                .unwrap_or_else(|| self.first_generation_like(&generation)),
            ..self.with_pattern(Pattern::from(earlier).translated(&origin))
        })
    }

    /// Its cells one by one, checked against the rule, and the point that they count from. That is
    /// (0, 0) unless they lie beyond 2^60.
    pub(crate) fn local_cells(&self, stepper: &Stepper) -> Result<(Point, Cells)> {
        let about = |error: Error| error.about(&self.label);
        stepper.check(&self.pattern).map_err(|cause| about(cause.into()))?;
        self.check_room(false, stepper.options()).map_err(about)?;
        if let Ok(cells) = self.pattern.to_cells() {
            return Ok((Point::default(), cells));
        }
        // An even shift suits every rule.
        let corner = self.pattern.bounds().map(|at| Point { x: at.x >> 1 << 1, y: at.y >> 1 << 1 });
        let corner = corner.unwrap_or_default();
        let near = self.pattern.r#move(-&corner.x, -&corner.y).to_cells();
        Ok((corner, near.map_err(|cause| about(cause.into()))?))
    }

    /// 0, or 1 where the rule tells odd generations from even ones.
    fn first_generation_like(&self, generation: &BigInt) -> BigUint {
        u8::from(self.rule.alternates() && generation.bit(0)).into()
    }
}
