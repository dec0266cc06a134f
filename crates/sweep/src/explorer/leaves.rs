//! The ends of evolutions: recognising a recurrence, and reporting a group.

use std::ops::Range;

use ca_classify::{Kind, canonical_apgcode};
use ca_pattern::Transform;

use super::{Explorer, Node};
use crate::frame::{Layout, population};
use crate::kernel::Successors;
use crate::{Cycle, Group, RuleRange};

impl Explorer<'_> {
    /// The earlier generation that is the present frame, perhaps moved.
    pub(super) fn find_earlier(&self, range: &RuleRange, hash: u64) -> Option<u32> {
        let size = |layout: Layout| (layout.width, layout.height);
        self.history.suspects(hash).find(|&earlier| {
            let mut same = false;
            if size(self.history.layout(earlier)) == size(self.frame.layout)
                && !(range.alternates() && (self.history.len() - earlier) % 2 == 1)
            {
                let compare = |_, _, strips: &[u64]| same = strips == self.frame.strips();
                self.revisit(range, earlier..earlier + 1, compare);
            }
            same
        })
    }

    /// Shows past generations, from the history or else by evolving the pattern again.
    fn revisit(
        &self,
        range: &RuleRange,
        generations: Range<u32>,
        mut show: impl FnMut(u32, Layout, &[u64]),
    ) {
        let mut replay = None;
        for generation in generations {
            let strips = self.history.strips(generation).unwrap_or_else(|| {
                let (frame, next, reached) = replay
                    .get_or_insert_with(|| (self.setup.start.clone(), Successors::default(), 0));
                for earlier in std::mem::replace(reached, generation)..generation {
                    next.compute(range.space(), frame, self.view(&range.least(), earlier));
                    frame.crop(&next.image, next.layout);
                }
                frame.strips()
            });
            show(generation, self.history.layout(generation), strips);
        }
    }

    /// Ends an evolution whose present frame is empty, or repeats generation `preperiod`.
    pub(super) fn recur(&mut self, node: Node, preperiod: u32) {
        let (generation, now) = (self.history.len(), self.frame.layout);
        let then = if self.frame.is_empty() { now } else { self.history.layout(preperiod) };
        let (period, dx, dy) = ((generation - preperiod).max(1), now.x - then.x, now.y - then.y);
        let moves = (dx, dy) != (0, 0);
        let kind = if self.frame.is_empty() {
            Kind::Extinct
        } else {
            Kind::of_recurrence(period == 1, moves)
        };
        if !self.is_reported(&node, kind, Some(period)) {
            return;
        }
        let (mut phases, mut least) = (Vec::new(), population(self.frame.strips()));
        self.revisit(&node.range, preperiod..generation, |generation, layout, strips| {
            least = least.min(population(strips));
            // Under a flashing background, apgcodes show even generations only.
            if !node.range.alternates() || self.setup.options.odd == (generation % 2 == 1) {
                phases.push(layout.cells(strips));
            }
        });
        let apgcode = canonical_apgcode(phases, period.into(), moves, &Transform::SQUARE, 2);
        let cycle = Some(Cycle { preperiod, period, dx, dy, apgcode, population: least });
        let (range, generations) = (node.range, generation);
        self.harvest.groups.push(Group { range, kind, cycle, generations, never_recurs: false });
    }

    /// Ends an evolution that has not recurred.
    pub(super) fn finish(&mut self, mut node: Node, kind: Kind, generations: u32) {
        node.never_recurs |= kind == Kind::Growing;
        if self.is_reported(&node, kind, None) {
            let Node { range, never_recurs, .. } = node;
            self.harvest.groups.push(Group { range, kind, cycle: None, generations, never_recurs });
        }
    }

    /// Whether a leaf becomes a group. If not it is counted, unless an earlier round had it.
    fn is_reported(&mut self, node: &Node, kind: Kind, period: Option<u32>) -> bool {
        let (is_new, is_wanted) =
            (node.depth >= self.task.depths.start, self.setup.options.wants(kind, period));
        if is_new && !is_wanted {
            self.harvest.others.count(&node.range, kind, node.never_recurs);
        }
        is_new && is_wanted
    }
}
