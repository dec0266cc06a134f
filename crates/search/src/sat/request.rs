//! What to search for, and what comes back.

use ca_pattern::Cells;
use ca_rule::Rule;

use super::area::{Area, Position};
use super::template::Template;
use crate::{Error, Symmetry, scope};

/// A search of a box for periodic patterns, parents or what fits a template, in a two-state, range-1 rule.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ca_rule::Rule;
/// use ca_search::Search;
/// use ca_stepper::Budget;
///
/// let gliders = Search::periodic(&Rule::life(), (4, 4), 4, (1, 1)).all(true);
/// let finds = gliders.run(&Budget::default(), |find| {
///     assert_eq!(find.cells.population(), 5);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(finds, 1);
/// # Ok::<(), ca_search::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    pub(super) rule: Rule,
    pub(super) goal: Goal,
    symmetry: Symmetry,
    pub(super) min_population: u64,
    pub(super) max_population: Option<u64>,
    pub(super) objective: Objective,
    pub(super) all: bool,
    pub(super) strict: bool,
    pub(super) max_memory: u64,
}

#[derive(Clone, Debug)]
pub(super) enum Goal {
    Cycle { size: (u32, u32), period: u32, displacement: Position },
    Parent { child: Cells, odd: bool, margin: u32, generations: u32 },
    Template(Template),
}

impl Goal {
    /// Where the top-left cell of the box lies.
    pub fn origin(&self) -> Position {
        let Self::Parent { child, margin, generations, .. } = self else { return (0, 0) };
        let reach = i64::from(*margin) + i64::from(*generations) - 1;
        child.bounds().map_or((0, 0), |rect| (rect.x - reach, rect.y - reach))
    }
}

/// Which finds are wanted, by population.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// Any.
    #[default]
    Any,
    /// Those with the fewest cells.
    Smallest,
    /// Those with the most cells.
    Densest,
}

impl Search {
    /// The most cells that a search covers: the box and the ring around it, in all generations.
    pub const MAX_CELLS: u64 = 1 << 20;

    /// Asks for a pattern of this least period and displacement, whose generations from 0 to the
    /// period all lie in a box of this width and height.
    pub fn periodic(rule: &Rule, size: (u32, u32), period: u32, (dx, dy): (i32, i32)) -> Self {
        Self::new(rule, Goal::Cycle { size, period, displacement: (dx.into(), dy.into()) })
    }

    /// Asks for a pattern that becomes exactly `child` in one generation, and lies within `margin`
    /// cells of its box. `odd` is the parity of the child's generation, which some B0 rules heed.
    pub fn parent(rule: &Rule, child: &Cells, odd: bool, margin: u32) -> Self {
        Self::ancestor(rule, child, odd, margin, 1)
    }

    /// The same, several generations back. Those in between may reach further than the margin.
    pub fn ancestor(rule: &Rule, child: &Cells, odd: bool, margin: u32, generations: u32) -> Self {
        Self::new(rule, Goal::Parent { child: child.clone(), odd, margin, generations })
    }

    /// Asks for generation 0 of a pattern that fits a template, whose top-left cell is (0, 0). A
    /// pattern that is empty throughout does not count.
    pub fn template(rule: &Rule, template: &Template) -> Self {
        Self::new(rule, Goal::Template(template.clone()))
    }

    fn new(rule: &Rule, goal: Goal) -> Self {
        Self {
            rule: rule.clone(),
            goal,
            symmetry: Symmetry::None,
            min_population: 0,
            max_population: None,
            objective: Objective::Any,
            all: false,
            strict: false,
            max_memory: u64::MAX,
        }
    }

    /// Requires a symmetry about the centre of the box.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Requires at least `least` cells in every phase, and at most `most` in the one reported.
    pub fn population(self, least: u64, most: Option<u64>) -> Self {
        Self { min_population: least, max_population: most, ..self }
    }

    /// Asks for the smallest or the densest.
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Whether to report every object, once, rather than one. With an objective these are all
    /// that tie for it.
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// Whether to pass over periodic patterns that divide into independent objects.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Stops if the problem, as the solvers hold it, would take more than this many bytes. They
    /// are charged to the budget in any case.
    pub fn max_memory(self, max_memory: u64) -> Self {
        Self { max_memory, ..self }
    }

    /// The box, if the question makes sense.
    pub(super) fn checked_area(&self) -> Result<Area, Error> {
        scope::tables(&self.rule)?;
        let refuse = |message: &str| Err(Error::Question(message.to_owned()));
        let (width, height, generations, (dx, dy)) = match self.goal {
            Goal::Cycle { period: 0, .. } => return refuse("a period is at least 1"),
            Goal::Cycle { size: (0, _) | (_, 0), .. } => return refuse("the box has no cells"),
            Goal::Cycle { size: (width, height), period, displacement } => {
                (width.into(), height.into(), period, displacement)
            }
            Goal::Parent { generations: 0, .. } => return refuse("go back at least 1 generation"),
            Goal::Parent { ref child, margin, generations, .. } => {
                let Some(rect) = child.bounds() else { return refuse("the pattern is empty") };
                if child.max_state() > 1 {
                    return refuse("the pattern has more states than the rule");
                }
                let reach = i64::from(margin) + i64::from(generations) - 1;
                (rect.width + 2 * reach, rect.height + 2 * reach, generations, (0, 0))
            }
            Goal::Template(ref template) => {
                let ((width, height), steps) = (template.size(), template.generations() - 1);
                match template.recurrence {
                    Some((0, _)) => return refuse("a period is at least 1"),
                    Some((period, _)) if self.rule.alternates() && period % 2 == 1 => {
                        return refuse("where the background flashes, a period is even");
                    }
                    None if steps == 0 => {
                        return refuse(
                            "the template has one generation: add the next, or a period",
                        );
                    }
                    _ => (width as i64, height as i64, steps as u32, (0, 0)),
                }
            }
        };
        let [columns, rows] = [width, height].map(|side| side as u64 + 2);
        let cells = columns.saturating_mul(rows).saturating_mul(generations.into());
        if cells > Self::MAX_CELLS {
            return Err(Error::TooLarge(Self::MAX_CELLS));
        }
        if let Some(most) = self.max_population.filter(|&most| most < self.min_population) {
            return refuse(&format!(
                "no population is at least {} and at most {most}",
                self.min_population
            ));
        }

        let (symmetry, rule) = (self.symmetry, &self.rule);
        let (transforms, respected) = (symmetry.transforms(), scope::symmetries(rule));
        if !transforms.iter().all(|transform| respected.contains(transform)) {
            refuse(&format!("{rule} does not have the symmetry {symmetry}"))
        } else if !symmetry.allows_shift(dx, dy) {
            refuse(&format!("nothing with the symmetry {symmetry} can move by ({dx}, {dy})"))
        } else if width != height && transforms.iter().any(|turn| turn.apply(1, 0).0 == 0) {
            refuse(&format!("the symmetry {symmetry} needs a square box, not {width}x{height}"))
        } else {
            Ok(Area::new(width, height, symmetry, (dx, dy)))
        }
    }
}
