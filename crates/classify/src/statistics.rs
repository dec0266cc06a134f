//! Figures about the cycle of a still life, oscillator or spaceship.

use ca_pattern::{Cells, Transform};
use ca_stepper::{Budget, Stop, prime_factors};
use num_traits::ToPrimitive;
use serde::Serialize;

use crate::cells::{Pile, difference};
use crate::effort::{Effort, Halt};
use crate::{Catalogue, Classification, Kind};

/// Figures over one period. Cells count as changing whenever their state does.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Statistics {
    /// The least population.
    pub min_population: u64,
    /// The greatest population.
    pub max_population: u64,
    /// The width of the box around all phases; of a spaceship, that of its widest phase.
    pub width: i64,
    /// The height, likewise.
    pub height: i64,
    /// The first generation that is a rotation or reflection of the start. On the plane only.
    #[serde(rename = "mod")]
    pub modulus: Option<u64>,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// The symmetry of each phase, as apgsearch names it, such as `D4_+2`. On the plane only.
    pub symmetry: Option<String>,
    /// Unless it moves, the figures about the cells that are ever alive.
    #[serde(flatten)]
    pub rotor: Option<Rotor>,
}

/// Which cells of something stationary take part in its oscillation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rotor {
    /// The number of cells that change.
    pub rotor: u64,
    /// The number of cells that are always alive.
    pub stator: u64,
    /// The heat for each cell that is ever alive.
    pub temperature: f64,
    /// The rotor's share of those cells.
    pub volatility: f64,
    /// The share of those cells that have the full period.
    pub strict_volatility: f64,
}

impl Statistics {
    pub(crate) fn of(
        catalogue: &Catalogue,
        fate: &Classification,
        work: u64,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let has_cycle = fate.kind.recurs() && fate.kind != Kind::Extinct;
        let period = fate.period.as_ref().and_then(ToPrimitive::to_u64).filter(|_| has_cycle);
        let is_affordable =
            |&period: &u64| fate.pattern.population() * period / 4_u8 <= work.into();
        let Some(period) = period.filter(is_affordable) else { return Ok(None) };
        let is_bounded = catalogue.dynamics().rule().grid().is_bounded();
        let Some(start) = catalogue.dynamics().flatten(&fate.pattern) else { return Ok(None) };
        // The start in each orientation, and a few phases and unions of them.
        let _memory = budget.reserve(20 * size_of_val(start.words()))?;
        let effort = Effort::new(u64::MAX, budget);
        let mut cycle = Cycle { catalogue, start, odd: fate.odd, period, effort };
        Halt::into_option(cycle.measure(fate.kind == Kind::Spaceship, !is_bounded))
    }
}

struct Cycle<'a> {
    catalogue: &'a Catalogue,
    start: Cells,
    odd: bool,
    period: u64,
    effort: Effort,
}

impl Cycle<'_> {
    fn step(&mut self, cells: &Cells, generation: u64) -> Result<Cells, Halt> {
        let dynamics = self.catalogue.dynamics();
        dynamics.step_within(cells, dynamics.parity(self.odd, generation), &mut self.effort)
    }

    fn measure(&mut self, moves: bool, is_on_plane: bool) -> Result<Statistics, Halt> {
        let symmetries = if is_on_plane { self.catalogue.symmetries() } else { &[] };
        let image =
            |&each| self.effort.budget().check().map(|()| self.start.transformed(each).at_origin());
        let images: Vec<Cells> = symmetries.iter().map(image).collect::<Result<_, _>>()?;
        let (mut envelope, mut rotor) = (Pile::default(), Pile::default());
        let (mut min_population, mut max_population, mut changes) = (u64::MAX, 0, 0);
        let (mut width, mut height, mut modulus) = (0, 0, None);
        let mut cells = self.start.clone();
        for generation in 1..=self.period {
            let next = self.step(&cells, generation - 1)?;
            let changed = difference(&cells, &next, [0, 0]);
            changes += changed.population();
            if !moves {
                envelope.add(&cells);
                rotor.add(&changed);
            }
            cells = next;
            min_population = min_population.min(cells.population());
            max_population = max_population.max(cells.population());
            if let Some(bounds) = cells.bounds() {
                (width, height) = (bounds.width.max(width), bounds.height.max(height));
            }
            let may_repeat = self.period.is_multiple_of(generation)
                && (generation == self.period
                    || self.catalogue.dynamics().allows_period(generation));
            if modulus.is_none() && may_repeat && images.contains(&cells.at_origin()) {
                modulus = Some(generation);
            }
        }

        let heat = changes as f64 / self.period as f64;
        let (envelope, rotor) = (envelope.finish(), rotor.finish());
        (width, height) = envelope.bounds().map_or((width, height), |all| (all.width, all.height));
        let ever_alive = envelope.population() as f64;
        let rotor = match moves {
            true => None,
            false => Some(Rotor {
                rotor: rotor.population(),
                stator: envelope.population() - rotor.population(),
                temperature: heat / ever_alive,
                volatility: rotor.population() as f64 / ever_alive,
                strict_volatility: self.with_full_period(rotor)?.population() as f64 / ever_alive,
            }),
        };
        let own = symmetries.iter().zip(&images).filter(|(_, image)| **image == images[0]);
        let own: Vec<Transform> = own.map(|(&symmetry, _)| symmetry).collect();
        let symmetry = is_on_plane.then(|| symmetry_name(&self.start, &own, symmetries));
        Ok(Statistics {
            min_population,
            max_population,
            width,
            height,
            modulus,
            heat,
            symmetry,
            rotor,
        })
    }

    /// The cells of the rotor that repeat after no proper divisor of the period.
    fn with_full_period(&mut self, mut rotor: Cells) -> Result<Cells, Halt> {
        for prime in prime_factors(self.period) {
            let lead = self.period / prime;
            let (mut behind, mut ahead) = (self.start.clone(), self.start.clone());
            let mut differing = Pile::default();
            for generation in 0..self.period {
                if generation >= lead {
                    differing.add(&difference(&behind, &ahead, [0, 0]));
                    behind = self.step(&behind, generation - lead)?;
                }
                ahead = self.step(&ahead, generation)?;
            }
            rotor = &rotor & &differing.finish();
        }
        Ok(rotor)
    }
}

/// On the square grid a suffix says what the centre is: 1 a cell, 2 an edge, 4 a corner.
fn symmetry_name(cells: &Cells, own: &[Transform], possible: &[Transform]) -> String {
    let is_reflection = |symmetry: &Transform| {
        let ((a, c), (b, d)) = (symmetry.apply(1, 0), symmetry.apply(0, 1));
        a * d < b * c
    };
    let group = format!("{}{}", if own.iter().any(is_reflection) { 'D' } else { 'C' }, own.len());
    let is_square = possible.iter().all(|symmetry| Transform::SQUARE.contains(symmetry));
    let Some(bounds) = cells.bounds().filter(|_| is_square && own.len() > 1) else { return group };
    let [across, down] = [bounds.width, bounds.height].map(|side| 2 - side % 2);
    let (flips_x, flips_y) = (own.contains(&Transform::FLIP_X), own.contains(&Transform::FLIP_Y));
    let suffix = match group.as_str() {
        "D2" if flips_x => format!("+{across}"),
        "D2" if flips_y => format!("+{down}"),
        "D2" => "x".into(),
        "D4" => format!("{}{}", if flips_x { '+' } else { 'x' }, across * down),
        _ => (across * down).to_string(),
    };
    format!("{group}_{suffix}")
}
