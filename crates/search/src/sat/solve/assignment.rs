//! A partial assignment, kept closed under the formula's transitions and clauses.

use super::inference::{Inference, SLOTS, WEIGHTS, inferences};
use crate::sat::formula::{Formula, Literal};

/// A variable's digit in a description.
const UNKNOWN: u8 = 0;

#[inline]
fn digit(value: bool) -> u8 {
    1 + u8::from(value)
}

/// A variable's place in a transition.
#[derive(Clone, Copy)]
struct Occurrence {
    transition: u32,
    weight: u32,
}

/// A cell occurs in ten transitions at most, unless a symmetry merges it with others. A loop of a
/// fixed length has no branch to mispredict, so its occurrences are padded with weightless ones.
type Occurrences = Box<[[Occurrence; SLOTS]]>;

pub(super) struct Assignment {
    digits: Vec<u8>,
    /// The true literals, in order of assignment.
    trail: Vec<Literal>,
    /// How many assignments have ever been made: a measure of work that no clock disturbs.
    pub steps: u64,

    inferences: Vec<Inference>,
    descriptions: Vec<u32>,
    slots: Vec<[u32; SLOTS]>,
    occurrences: Vec<Occurrences>,
    /// Transitions from which something may follow: the first `pending_len`.
    pending: Vec<u32>,
    pending_len: usize,
    /// All that was looked up since the last propagation, merged.
    noticed: Inference,

    /// The first two literals of each are watched.
    clauses: Vec<Box<[Literal]>>,
    /// By variable and value: the clauses to look at when the variable takes that value.
    watchers: Vec<[Vec<u32>; 2]>,
    /// How much of the trail the clauses have seen.
    watched: usize,
}

impl Assignment {
    /// Takes the formula's transitions, but none of its clauses.
    pub fn new(formula: &Formula) -> Self {
        let transitions = formula.transitions();
        let tables = transitions.iter().map(|transition| transition.table + 1).max().unwrap_or(0);
        let mut occurrences = vec![Vec::new(); formula.variables() + 1];
        let (mut descriptions, mut slots) = (Vec::new(), Vec::new());
        for (number, transition) in (0..).zip(transitions) {
            let literals: [Literal; SLOTS] = std::array::from_fn(|slot| {
                *transition.square.get(slot).unwrap_or(&transition.next)
            });
            let mut description = transition.table as u32 * WEIGHTS[SLOTS];
            for (literal, weight) in literals.into_iter().zip(WEIGHTS) {
                match literal {
                    Literal::TRUE | Literal::FALSE => {
                        description += weight * u32::from(digit(literal.is_positive()));
                    }
                    _ => match &mut occurrences[literal.variable()][..] {
                        [.., Occurrence { transition, weight: sum }] if *transition == number => {
                            *sum += weight
                        }
                        _ => occurrences[literal.variable()]
                            .push(Occurrence { transition: number, weight }),
                    },
                }
            }
            descriptions.push(description);
            slots.push(literals.map(|literal| literal.variable() as u32));
        }
        let mut inferences = inferences(&formula.tables[..tables]);
        let padding = Occurrence { transition: transitions.len() as u32, weight: 0 };
        descriptions.push(inferences.len() as u32);
        inferences.push(Inference::NOTHING);
        let padded =
            |chunk: &[Occurrence]| std::array::from_fn(|i| *chunk.get(i).unwrap_or(&padding));

        let mut pending: Vec<u32> = (0..transitions.len() as u32).collect();
        // Each is pending once at first, and at most once more for each of its slots.
        pending.resize((SLOTS + 1) * transitions.len() + 1, 0);
        Self {
            digits: Vec::new(),
            trail: Vec::new(),
            steps: 0,
            inferences,
            descriptions,
            slots,
            occurrences: occurrences
                .iter()
                .map(|all| all.chunks(SLOTS).map(padded).collect())
                .collect(),
            pending,
            pending_len: transitions.len(),
            noticed: Inference::NOTHING,
            clauses: Vec::new(),
            watchers: Vec::new(),
            watched: 0,
        }
    }

    /// Makes room for the variables up to this one.
    pub fn grow(&mut self, variables: usize) {
        self.digits.resize(variables + 1, UNKNOWN);
        self.occurrences.resize_with(variables + 1, Default::default);
        self.watchers.resize_with(variables + 1, Default::default);
    }

    /// Adds a clause, when nothing assigned will be taken back. False if it cannot hold.
    pub fn add_clause(&mut self, clause: &[Literal]) -> bool {
        if clause.iter().any(|&literal| self.value(literal) == Some(true)) {
            return true;
        }
        let mut open: Vec<_> =
            clause.iter().copied().filter(|&l| self.value(l).is_none()).collect();
        open.sort_unstable_by_key(|literal| std::cmp::Reverse((literal.variable(), *literal)));
        open.dedup();
        match open[..] {
            [] => return false,
            [only] => self.assign(only),
            [first, second, ..] => {
                let number = self.clauses.len() as u32;
                self.watch(first, number);
                self.watch(second, number);
                self.clauses.push(open.into());
            }
        }
        true
    }

    fn watch(&mut self, literal: Literal, clause: u32) {
        self.watchers[literal.variable()][usize::from(!literal.is_positive())].push(clause);
    }

    #[inline]
    pub fn value(&self, literal: Literal) -> Option<bool> {
        let known = self.digits[literal.variable()];
        (known != UNKNOWN).then_some(known == digit(literal.is_positive()))
    }

    /// The number of assigned variables.
    pub fn len(&self) -> usize {
        self.trail.len()
    }

    /// Makes an unassigned literal true.
    #[inline(always)]
    pub fn assign(&mut self, literal: Literal) {
        let digit = digit(literal.is_positive());
        self.digits[literal.variable()] = digit;
        self.trail.push(literal);
        self.steps += 1;
        let (descriptions, pending) = (&mut self.descriptions[..], &mut self.pending[..]);
        let (inferences, mut pending_len, mut noticed) =
            (&self.inferences[..], self.pending_len, self.noticed);
        for occurrences in &self.occurrences[literal.variable()] {
            for &Occurrence { transition, weight } in occurrences {
                let description = &mut descriptions[transition as usize];
                *description += weight << (digit - 1);
                let inference = inferences[*description as usize];
                noticed = noticed.merged(inference);
                // Always written and seldom kept, because a branch here would be unpredictable.
                pending[pending_len] = transition;
                pending_len += usize::from(inference != Inference::NOTHING);
            }
        }
        (self.pending_len, self.noticed) = (pending_len, noticed);
    }

    /// Takes back all but the first `len` assignments.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        let descriptions = &mut self.descriptions[..];
        for literal in self.trail.drain(len..) {
            let digit = std::mem::replace(&mut self.digits[literal.variable()], UNKNOWN);
            for occurrences in &self.occurrences[literal.variable()] {
                for &Occurrence { transition, weight } in occurrences {
                    descriptions[transition as usize] -= weight << (digit - 1);
                }
            }
        }
        self.watched = self.watched.min(len);
    }

    /// Draws all consequences. False at a contradiction, after which something must be taken back.
    pub fn propagate(&mut self) -> bool {
        let consistent = loop {
            if !self.propagate_transitions() {
                break false;
            }
            let Some(&literal) = self.trail.get(self.watched) else { break true };
            self.watched += 1;
            if !self.propagate_clauses(literal) {
                break false;
            }
        };
        (self.pending_len, self.noticed) = (0, Inference::NOTHING);
        consistent
    }

    #[inline]
    fn propagate_transitions(&mut self) -> bool {
        let mut next = 0;
        while next < self.pending_len {
            let transition = self.pending[next] as usize;
            next += 1;
            let inference = self.inferences[self.descriptions[transition] as usize];
            if self.noticed.merged(inference) == Inference::CONFLICT {
                return false;
            }
            for (slot, value) in inference.forced() {
                // A variable that fills two slots may just have been assigned.
                let variable = self.slots[transition][slot] as usize;
                if self.digits[variable] == UNKNOWN {
                    self.assign(Literal::of_variable(variable).is(value));
                    if self.noticed == Inference::CONFLICT {
                        return false;
                    }
                }
            }
        }
        self.pending_len = 0;
        true
    }

    /// Visits the clauses that watch the negation of a true literal.
    #[inline]
    fn propagate_clauses(&mut self, literal: Literal) -> bool {
        let (variable, side) = (literal.variable(), usize::from(literal.is_positive()));
        let mut index = 0;
        while let Some(&number) = self.watchers[variable][side].get(index) {
            self.steps += 1;
            let (clause, digits) = (&mut self.clauses[number as usize], &self.digits);
            let is_false =
                |literal: &Literal| digits[literal.variable()] == digit(!literal.is_positive());
            if clause[0] == !literal {
                clause.swap(0, 1);
            }
            let other = clause[0];
            if is_false(&!other) {
                index += 1;
            } else if let Some(open) = clause[2..].iter().position(|literal| !is_false(literal)) {
                clause.swap(1, open + 2);
                let replacement = clause[1];
                self.watchers[variable][side].swap_remove(index);
                self.watch(replacement, number);
            } else if is_false(&other) {
                return false;
            } else {
                self.assign(other);
                index += 1;
            }
        }
        true
    }
}
