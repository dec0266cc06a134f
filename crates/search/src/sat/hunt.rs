//! From solutions to finds: each object once, and the best by population.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use ca_pattern::Cells;
use ca_stepper::{Budget, reference_step};
use rustc_hash::FxHashSet;

use super::area::Area;
use super::completion::completion;
use super::formula::{Formula, Literal};
use super::layer::Layer;
use super::parent::parent;
use super::periodic::Cycle;
use super::request::{Goal, Objective, Search};
use super::solve::{METHODS, Method, Solver};
use super::sums::{Sum, Sums};
use crate::confirm::Examiner;
use crate::{Error, Find, scope};

impl Search {
    /// Reports the finds as they come, until `report` breaks, and returns their number.
    ///
    /// `Ok(0)` is a proof that the box holds none. If the budget ends a search for the smallest or
    /// densest, the best so far is reported before the error.
    pub fn run(
        &self,
        budget: &Budget,
        report: impl FnMut(Find) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        self.run_with(&METHODS, budget, report)
    }

    pub(super) fn run_with(
        &self,
        methods: &[Method],
        budget: &Budget,
        report: impl FnMut(Find) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        Hunt::new(self, self.checked_area()?, methods, budget)?.run(report)
    }
}

struct Hunt<'a> {
    search: &'a Search,
    formula: Formula,
    solver: Solver,
    /// Only in a search for periodic patterns.
    cycle: Option<Cycle>,
    start: Layer,
    /// A template's generations after the first.
    later: Vec<Layer>,
    sums: Sums,
    /// The least form of each object met so far.
    met: FxHashSet<Cells>,
    examiner: Examiner,
    budget: &'a Budget,
}

impl<'a> Hunt<'a> {
    fn new(
        search: &'a Search,
        area: Area,
        methods: &[Method],
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        let Search { rule, min_population, max_population, .. } = search;
        let mut formula = Formula::new(scope::tables(rule)?, search.max_memory, budget);
        let mut later = Vec::new();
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
            Goal::Parent { ref child, odd, generations, .. } => {
                let (x, y) = search.goal.origin();
                let table = |back| usize::from(rule.alternates() && odd != (back % 2 == 1));
                let tables: Vec<usize> = (1..=generations).rev().map(table).collect();
                (vec![parent(&mut formula, area, &child.translated(-x, -y), &tables)], None)
            }
            Goal::Template(ref template) => {
                later = completion(&mut formula, area, template);
                (vec![later.remove(0)], None)
            }
        };
        formula.check()?;
        let mut hunt = Self {
            search,
            solver: Solver::new(&formula, methods, budget),
            formula,
            cycle,
            start: phases[0].clone(),
            later,
            sums: Sums::default(),
            met: FxHashSet::default(),
            examiner: Examiner::new(rule),
            budget,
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
    fn run(&mut self, mut report: impl FnMut(Find) -> ControlFlow<()>) -> Result<u64, Error> {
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
            if is_new && let Some(cells) = self.confirm(shown)? {
                return Ok(Some(Find { cells, optimal: None }));
            }
        }
        Ok(None)
    }

    /// These cells of the box in their place, once running them shows that they are an answer.
    /// `None` if they are not strict and should be.
    fn confirm(&mut self, cells: &Cells) -> Result<Option<Cells>, Error> {
        let Search { rule, goal, strict, .. } = self.search;
        let (x, y) = goal.origin();
        let cells = cells.translated(x, y);
        let is_right = match *goal {
            Goal::Cycle { period, displacement, .. } => {
                let cells = cells.at_origin();
                let fate = self.examiner.periodic(&cells, period, displacement, self.budget)?;
                return Ok((!*strict || fate.is_strict() != Some(false)).then_some(cells));
            }
            Goal::Parent { ref child, odd, generations, .. } => {
                let step =
                    |cells: Cells, back| reference_step(rule, &cells, odd != (back % 2 == 1));
                (1..=generations).rev().fold(cells.clone(), step) == *child
            }
            Goal::Template(ref template) => {
                let later = self.later.iter().map(|layer| layer.read(&mut self.solver));
                let generations: Vec<Cells> = [cells.clone()].into_iter().chain(later).collect();
                template.admits(&generations, |cells, at| reference_step(rule, cells, at % 2 == 1))
            }
        };
        if is_right { Ok(Some(cells)) } else { Err(self.examiner.wrong(&cells)) }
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
