//! From solutions to finds: each object once, and the best by population.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use ca_pattern::Cells;
use ca_stepper::Budget;
use rustc_hash::FxHashSet;

use super::area::Area;
use super::confirm::Examiner;
use super::formula::{Formula, Literal};
use super::layer::Layer;
use super::parent::parent;
use super::periodic::Cycle;
use super::request::{Find, Goal, Objective, Search};
use super::solve::{Method, Solver};
use super::sums::{Sum, Sums};
use crate::{Error, scope};

pub(super) struct Hunt<'a> {
    search: &'a Search,
    formula: Formula,
    solver: Solver,
    /// None in a search for parents.
    cycle: Option<Cycle>,
    start: Layer,
    sums: Sums,
    /// The least form of each object met so far.
    met: FxHashSet<Cells>,
    examiner: Examiner<'a>,
}

impl<'a> Hunt<'a> {
    pub fn new(
        search: &'a Search,
        area: Area,
        methods: &[Method],
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        let Search { rule, min_population, max_population, .. } = search;
        let mut formula = Formula::new(scope::tables(rule)?, search.max_memory, budget);
        let (phases, cycle) = match search.goal {
            Goal::Cycle { period, displacement, .. } => {
                let any_start = search.objective == Objective::Any && max_population.is_none();
                let cycle =
                    Cycle::new(&mut formula, rule, area, period as usize, displacement, any_start);
                if search.strict {
                    cycle.require_no_rift(&mut formula);
                }
                (cycle.phases(), Some(cycle))
            }
            Goal::Parent { ref child, odd, .. } => {
                let (x, y) = search.goal.origin();
                let table = usize::from(rule.alternates() && !odd);
                (vec![parent(&mut formula, area, &child.translated(-x, -y), table)], None)
            }
        };
        formula.check()?;
        let mut hunt = Self {
            search,
            solver: Solver::new(&formula, methods, budget),
            formula,
            cycle,
            start: phases[0].clone(),
            sums: Sums::default(),
            met: FxHashSet::default(),
            examiner: Examiner::new(search, budget),
        };
        if let Some(most) = max_population {
            let too_many = hunt.starts_with_at_least(most.saturating_add(1));
            hunt.formula.require_any([!too_many]);
        }
        for phase in phases.iter().filter(|_| *min_population > 1) {
            let population = phase.population(&mut hunt.sums);
            let enough = hunt.at_least(population, *min_population);
            hunt.formula.require_any([enough]);
        }
        Ok(hunt)
    }

    fn at_least(&mut self, sum: Sum, cells: u64) -> Literal {
        self.sums.at_least(&mut self.formula, sum, cells.try_into().unwrap_or(usize::MAX))
    }

    fn starts_with_at_least(&mut self, cells: u64) -> Literal {
        let population = self.start.population(&mut self.sums);
        self.at_least(population, cells)
    }

    /// Reports what was asked for, and returns how many finds that was.
    pub fn run(&mut self, mut report: impl FnMut(Find) -> ControlFlow<()>) -> Result<u64, Error> {
        let mut next = self.next(Literal::TRUE)?;
        let is_optimising = self.search.objective != Objective::Any;
        if let Some(best) = next.as_mut().filter(|_| is_optimising)
            && let Err(error) = self.improve(best)
        {
            let _ = report(Find { optimal: Some(false), ..best.clone() });
            return Err(error);
        }
        let mut finds = 0;
        while let Some(find) = next {
            finds += 1;
            let find = Find { optimal: is_optimising.then_some(true), ..find };
            if report(find).is_break() || !self.search.all {
                break;
            }
            next = self.next(Literal::TRUE)?;
        }
        Ok(finds)
    }

    /// Replaces a find until none is better. Later finds will be as good as it.
    fn improve(&mut self, best: &mut Find) -> Result<(), Error> {
        loop {
            let population = best.cells.population();
            let [as_many, more] = [0, 1].map(|extra| self.starts_with_at_least(population + extra));
            let (as_good, better) = match self.search.objective {
                Objective::Densest => (as_many, more),
                _ => (!more, !as_many),
            };
            self.formula.require_any([as_good]);
            match self.next(better)? {
                Some(better) => *best = better,
                None => return Ok(()),
            }
        }
    }

    /// An object not met before that has a solution under the assumption.
    fn next(&mut self, assumption: Literal) -> Result<Option<Find>, Error> {
        while self.solver.solve(&mut self.formula, assumption)? {
            let solution = self.start.read(&mut self.solver);
            let forms = match &self.cycle {
                Some(cycle) => cycle.forms(&mut self.solver),
                None => vec![solution.clone()],
            };
            self.start.exclude(&mut self.formula, &solution);
            let Some(shown) = self.best(&forms) else { continue };

            // Excluding the other forms only saves time: `met` is what keeps out repeats.
            let forms: BTreeSet<&Cells> = forms.iter().collect();
            for form in forms.iter().filter(|&&form| *form != solution) {
                self.start.exclude(&mut self.formula, form);
            }
            let is_new = self.met.insert(forms.first().map_or(shown, |form| form).clone());
            if is_new && let Some(find) = self.examiner.examine(shown)? {
                return Ok(Some(find));
            }
        }
        Ok(None)
    }

    /// The first of those forms whose population suits the search best.
    fn best<'f>(&self, forms: &'f [Cells]) -> Option<&'f Cells> {
        let most = self.search.max_population.unwrap_or(u64::MAX);
        let allowed = forms.iter().filter(|form| form.population() <= most);
        match self.search.objective {
            Objective::Densest => allowed.min_by_key(|form| Reverse(form.population())),
            _ => allowed.min_by_key(|form| form.population()),
        }
    }
}
