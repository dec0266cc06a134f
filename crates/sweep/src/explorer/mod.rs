//! The depth-first search of one part of the tree of evolutions.

mod leaves;

use std::ops::Range;

use ca_classify::Kind;
use ca_stepper::{Budget, Stop};

use crate::frame::{Frame, population};
use crate::fronts::Fronts;
use crate::history::History;
use crate::kernel::Successors;
use crate::range::View;
use crate::space::{Transitions, members};
use crate::{Group, Options, RuleRange, Summary};

/// The work after which a task hands back what is left: about a millisecond.
const WORK_IN_TASK: u64 = 1 << 18;
const WORK_BETWEEN_CHECKS: u64 = 1 << 16;
/// A generation counts as its words, plus this.
const WORK_IN_GENERATION: u64 = 32;
/// A generous count of the images and masks alive at once, each about as large as the frame.
const BYTES_PER_WORD: usize = 8 * 32;

/// One subtree, and which of its leaves belong to the present round.
#[derive(Clone)]
pub(crate) struct Task {
    /// The subtree's rules. The search starts at the root and takes only branches towards them.
    pub target: RuleRange,
    /// A leaf's depth is the number of open transitions that its evolution uses.
    pub depths: Range<u32>,
}

/// What a task found.
#[derive(Default)]
pub(crate) struct Harvest {
    pub groups: Vec<Group>,
    /// The rules of the groups that were not wanted, and any stop.
    pub others: Summary,
    /// The subtrees that are left, in order. They come after the groups.
    pub left: Vec<RuleRange>,
    /// The least depth that was too deep for this round.
    pub too_deep: Option<u32>,
    pub work: u64,
}

/// What is known on the way down.
#[derive(Clone, Copy)]
struct Node {
    range: RuleRange,
    depth: u32,
    never_recurs: bool,
}

/// What every task of a sweep shares.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub start: Frame,
    pub range: RuleRange,
    pub options: Options,
}

pub(crate) struct Explorer<'a> {
    setup: &'a Setup,
    task: Task,
    budget: &'a Budget,
    frame: Frame,
    /// Every generation before `frame`, and `frame` too once it is known to be new.
    history: History,
    spares: Vec<Successors>,
    next_check: u64,
    harvest: Harvest,
}

impl<'a> Explorer<'a> {
    pub fn run(setup: &'a Setup, task: Task, budget: &'a Budget) -> Harvest {
        let (frame, history, spares) = (Frame::default(), History::new(), Vec::new());
        let harvest = Harvest::default();
        let mut explorer =
            Self { setup, task, budget, frame, history, spares, next_check: 0, harvest };
        let root = Node { range: setup.range, depth: 0, never_recurs: false };
        explorer.harvest.others.stop = explorer.start(root).err();
        explorer.harvest
    }

    /// Splits the range as far as it must be before the first generation.
    fn start(&mut self, node: Node) -> Result<(), Stop> {
        let first = match self.setup.options.rule_by_rule {
            true => members(node.range.open()).next(),
            false => node.range.open_background().filter(|_| !self.setup.start.is_empty()),
        };
        let Some(transition) = first else {
            self.frame.clone_from(&self.setup.start);
            return self.evolve(node);
        };
        self.branch(node, transition, false, |explorer, node, _| explorer.start(node))
    }

    /// Visits both halves of a range, first the one where the transition's presence is `first`.
    fn branch(
        &mut self,
        node: Node,
        transition: usize,
        first: bool,
        mut visit: impl FnMut(&mut Self, Node, bool) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let generations = self.history.len();
        let mut visited = false;
        for present in [first, !first] {
            let range = node.range.pinned(transition, present);
            if !self.task.target.allows(transition, present) {
                continue;
            } else if visited && self.harvest.work > WORK_IN_TASK {
                self.harvest.left.push(range);
            } else {
                visit(self, Node { range, ..node }, present != first)?;
                self.history.truncate(generations);
                visited = true;
            }
        }
        Ok(())
    }

    /// Follows the evolution from the present frame, until it ends or the rules disagree.
    fn evolve(&mut self, mut node: Node) -> Result<(), Stop> {
        let mut successors = None;
        while self.is_undecided(&mut node)? {
            let next = successors.get_or_insert_with(|| self.spares.pop().unwrap_or_default());
            let view = self.view(&node.range, self.history.len() - 1);
            next.compute(node.range.space(), &self.frame, view);
            node.depth += next.used.count_ones();
            if node.depth >= self.task.depths.end {
                self.harvest.too_deep = self.harvest.too_deep.into_iter().chain([node.depth]).min();
                break;
            }
            let cells = self.setup.options.max_population.map_or(0, |_| population(&next.image));
            if next.used != 0 || self.is_crowded(cells) {
                self.choose(node, next, view, next.used, cells)?;
                break;
            }
            self.frame.crop(&next.image, next.layout);
        }
        self.spares.extend(successors);
        Ok(())
    }

    /// Branches on each transition that is `left`. The image has `cells` cells so far.
    fn choose(
        &mut self,
        node: Node,
        next: &mut Successors,
        view: View,
        left: Transitions,
        cells: u64,
    ) -> Result<(), Stop> {
        if self.always_grows(&node) {
            self.finish(node, Kind::Growing, self.history.len() - 1);
        } else if self.is_crowded(cells) {
            self.finish(node, Kind::Unknown, self.history.len() - 1);
        } else if let Some(stored) = members(left).next() {
            let (transition, yields) = view.source(node.range.space(), stored);
            let left = left & (left - 1);
            self.branch(node, transition, !yields, |explorer, node, adds_cells| {
                if !adds_cells {
                    return explorer.choose(node, next, view, left, cells);
                }
                let limit = explorer.setup.options.max_population;
                let cells = cells + limit.map_or(0, |_| population(next.mask(stored)));
                next.toggle(stored);
                explorer.choose(node, next, view, left, cells)?;
                next.toggle(stored);
                Ok(())
            })?;
        } else {
            self.frame.crop(&next.image, next.layout);
            self.evolve(node)?;
        }
        Ok(())
    }

    /// Ends the evolution if the present frame settles it or is the last, or else records it.
    fn is_undecided(&mut self, node: &mut Node) -> Result<bool, Stop> {
        self.spend()?;
        let (options, generation) = (&self.setup.options, self.history.len());
        if self.frame.is_empty() {
            self.recur(*node, generation);
            return Ok(false);
        }
        let hash = self.frame.hash();
        if let Some(earlier) = self.find_earlier(&node.range, hash) {
            self.recur(*node, earlier);
            return Ok(false);
        }
        if generation == 0 && self.always_grows(node) {
            self.finish(*node, Kind::Growing, generation);
            return Ok(false);
        }
        node.never_recurs = node.never_recurs
            || !options.rule_by_rule && Fronts::new(&node.range).diverge(&self.frame);
        // Rules that never recur are told apart only if somebody will see them.
        let is_moot =
            node.never_recurs && (node.range.open() == 0 || !options.wants(Kind::Unknown, None));
        let side = self.frame.layout.width.max(self.frame.layout.height);
        let is_too_large =
            generation > 0 && options.max_size.is_some_and(|most| side > most as usize);
        if is_moot || is_too_large || generation == options.generations {
            self.finish(*node, Kind::Unknown, generation);
            return Ok(false);
        }
        self.history.push(&self.frame, hash);
        Ok(true)
    }

    fn always_grows(&self, node: &Node) -> bool {
        !self.setup.options.rule_by_rule && Fronts::new(&node.range).always_advance()
    }

    fn is_crowded(&self, cells: u64) -> bool {
        self.setup.options.max_population.is_some_and(|most| cells > most)
    }

    fn spend(&mut self) -> Result<(), Stop> {
        let words = self.frame.layout.len();
        self.harvest.work += words as u64 + WORK_IN_GENERATION;
        if self.harvest.work >= self.next_check {
            self.next_check = self.harvest.work + WORK_BETWEEN_CHECKS;
            self.budget.check()?;
        }
        if words * BYTES_PER_WORD > self.setup.options.max_memory {
            Err(Stop::Memory)
        } else {
            Ok(())
        }
    }

    fn view(&self, range: &RuleRange, generation: u32) -> View {
        range.view(self.setup.options.odd ^ (generation % 2 == 1))
    }
}
