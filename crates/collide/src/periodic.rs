//! An object in every orientation and phase.

use ca_classify::{Classifier, Limits};
use ca_pattern::{Cells, Pattern};
use ca_stepper::{Budget, Stepper};
use rustc_hash::FxHashSet;

use crate::Error;
use crate::course::{Course, Mover};
use crate::lattice::Lattice;
use crate::probe::Probe;

/// A still life, an oscillator or a spaceship, in every orientation and phase. It may have many
/// parts, as a constellation or a salvo has.
#[derive(Clone, Debug)]
pub struct Periodic {
    /// One for each orientation that is not a later phase of another.
    pub(crate) courses: Vec<Course>,
    /// What it looks like at even generations, normalised.
    pub(crate) shapes: FxHashSet<Cells>,
}

impl Periodic {
    /// The most cells in the phases of one orientation, and along a side of its box.
    const MAX_CELLS: u64 = 1 << 18;

    /// The object that these cells are. `odd` is the parity of their generation.
    pub fn new(
        stepper: &Stepper,
        cells: &Cells,
        odd: bool,
        budget: &Budget,
    ) -> Result<Self, Error> {
        if stepper.rule().grid().is_bounded() {
            return Err(Error::Bounded);
        }
        let pattern = Pattern::from(cells.clone());
        let fate = Classifier::new(stepper).classify(&pattern, odd, Limits::default(), budget)?;
        fate.stopped.map_or(Ok(()), Err)?;
        let period = fate.period.filter(|_| fate.kind.recurs() && fate.preperiod == Some(0));
        let period = u64::try_from(period.ok_or(Error::NotPeriodic)?).unwrap_or(u64::MAX);
        let side = cells.bounds().map_or(0, |rect| rect.width.max(rect.height)) as u64;
        if period.saturating_mul(cells.population()).max(side) > Self::MAX_CELLS {
            return Err(Error::TooLarge);
        }

        let (lattice, mut probe) = (Lattice::of(stepper.rule()), Probe::new(stepper, budget));
        let even = if odd { &probe.step(cells, 1)? } else { cells };
        let staggered = lattice.is_staggered.then(|| probe.step(even, 0)).transpose()?;
        let staggered = staggered.map(|odd| odd.translated(1, 1));
        let mut object = Self { courses: Vec::new(), shapes: FxHashSet::default() };
        for image in lattice.images(even).chain(staggered.iter().flat_map(|it| lattice.images(it)))
        {
            if object.shapes.contains(&image) {
                continue;
            }
            let mut phases = vec![image];
            for generation in 0..period.next_multiple_of(lattice.time_step as u64) as usize {
                phases.push(probe.step(&phases[generation], generation as i64)?);
            }
            let even = phases.iter().step_by(lattice.time_step as usize);
            object.shapes.extend(even.map(|phase| lattice.normalised(phase)));
            object.courses.push(Course::new(&phases, lattice.range));
        }
        Ok(object)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.courses[0].phases[0].now.is_empty()
    }

    /// The object at (0, 0) in each phase of each of its first so many orientations.
    pub(crate) fn movers(&self, orientations: usize, lattice: &Lattice) -> Vec<Mover<'_>> {
        let phases = |course| {
            let leads = (0..Course::period(course)).step_by(lattice.time_step as usize);
            leads.map(move |lead| Mover { course, lead, offset: [0, 0] })
        };
        self.courses.iter().take(orientations).flat_map(phases).collect()
    }
}
