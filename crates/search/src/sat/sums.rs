//! Counting true literals, in unary.
//!
//! A sum is a tree over literals. Equal trees are one sum, and "at least k" gets its variable and
//! clauses only when asked for, so that neighbouring cells share their partial counts.

use rustc_hash::FxHashMap;

use super::formula::{Formula, Literal};

/// The number of true literals in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sum(usize);

/// So few literals are counted by clauses over their subsets, with no partial sums.
const FEW: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Terms {
    /// Sorted, and padded at the end with false.
    Few([Literal; FEW]),
    Halves(Sum, Sum),
}

struct Node {
    terms: Terms,
    max: usize,
    /// "At least k + 1", where that has been defined.
    thresholds: Vec<Option<Literal>>,
}

#[derive(Default)]
pub(super) struct Sums {
    nodes: Vec<Node>,
    by_terms: FxHashMap<Terms, Sum>,
}

impl Sums {
    /// The sum of the literals, as a balanced tree.
    pub fn of(&mut self, literals: &[Literal]) -> Sum {
        if literals.len() > FEW {
            let (first, second) = literals.split_at(literals.len() / 2);
            let (first, second) = (self.of(first), self.of(second));
            return self.add(first, second);
        }
        let mut few = [Literal::FALSE; FEW];
        few[..literals.len()].copy_from_slice(literals);
        few.sort_unstable_by_key(|&literal| (literal == Literal::FALSE, literal));
        let max = few.iter().filter(|&&literal| literal != Literal::FALSE).count();
        self.intern(Terms::Few(few), max)
    }

    pub fn add(&mut self, first: Sum, second: Sum) -> Sum {
        match (self.nodes[first.0].max, self.nodes[second.0].max) {
            (0, _) => second,
            (_, 0) => first,
            (a, b) => self.intern(Terms::Halves(first, second), a + b),
        }
    }

    fn intern(&mut self, terms: Terms, max: usize) -> Sum {
        *self.by_terms.entry(terms).or_insert_with(|| {
            self.nodes.push(Node { terms, max, thresholds: Vec::new() });
            Sum(self.nodes.len() - 1)
        })
    }

    /// A literal that is true exactly if the sum reaches `count`.
    pub fn at_least(&mut self, formula: &mut Formula, sum: Sum, count: usize) -> Literal {
        let Node { terms, max, ref mut thresholds } = self.nodes[sum.0];
        if count == 0 || count > max {
            return Literal::constant(count == 0);
        }
        if let (Terms::Few([only, ..]), 1) = (terms, max) {
            return only;
        }
        thresholds.resize(thresholds.len().max(count), None);
        if let Some(defined) = thresholds[count - 1] {
            return defined;
        }
        let reached = formula.variable();
        thresholds[count - 1] = Some(reached);
        match terms {
            Terms::Few(few) => define_by_subsets(formula, &few[..max], count, reached),
            Terms::Halves(first, second) => {
                let second_max = self.nodes[second.0].max;
                let shares =
                    count.saturating_sub(second_max + 1)..=count.min(self.nodes[first.0].max);
                for share in shares {
                    if formula.check().is_err() {
                        break;
                    }
                    let rest = self.at_least(formula, second, count - share);
                    let enough = self.at_least(formula, first, share);
                    formula.require_any([!enough, !rest, reached]);
                    let more = self.at_least(formula, first, share + 1);
                    formula.require_any([more, rest, !reached]);
                }
            }
        }
        reached
    }
}

fn define_by_subsets(formula: &mut Formula, literals: &[Literal], count: usize, reached: Literal) {
    for subset in 0_usize..1 << literals.len() {
        let members = (0..literals.len()).filter(|i| subset >> i & 1 == 1).map(|i| literals[i]);
        let size = subset.count_ones() as usize;
        if size == count {
            formula.require_any(members.clone().map(|member| !member).chain([reached]));
        }
        if size == literals.len() + 1 - count {
            formula.require_any(members.chain([!reached]));
        }
    }
}
