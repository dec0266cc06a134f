//! Finds a small circuit for a rule's table, in about a millisecond.
//!
//! One attempt decomposes the table from the top. Each step reuses a wire that is right on the
//! pictures that still matter, peels off those that one wire decides, or splits on a wire. Many
//! attempts make different choices, from a fixed seed, and the smallest result is kept.

mod network;
mod truth;

use ca_rule::{Neighbourhood, Table};
use fastrand::Rng;

use super::circuit::{Circuit, Formula, Literal, Wire};
use super::logic::{CENTRE_SIGNAL, FIRST_COUNT_SIGNAL, Logic, Op, SIGNALS};
use network::Network;
use truth::Truth;

/// How many wires all attempts together may look at.
const EFFORT: usize = 40_000;
/// No search is worth its time once the circuit is as small as this, next to counting neighbours.
const SMALL_ENOUGH: usize = 3;

const CELLS: [Wire; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const EDGES: [Wire; 4] = [1, 3, 5, 7];
const CORNERS: [Wire; 4] = [0, 2, 6, 8];
const HEXAGON: [Wire; 6] = [0, 1, 3, 5, 7, 8];

/// A circuit with one output. The table must keep empty space empty.
pub fn synthesise(table: &Table) -> Circuit {
    let on = Truth::from_fn(|index| table.get(index));
    let starts = starts(table);
    let (mut random, mut work) = (Rng::with_seed(0), 0);
    let mut best: Option<Circuit> = None;
    for (tried, start) in starts.iter().cycle().enumerate() {
        let mut attempt = Attempt::new(start, &mut random);
        let output = attempt.build(on, !on);
        assert!(!output.inverted && attempt.network.truth(output) == on, "synthesis is exact");
        work += attempt.work;
        let circuit = attempt.network.circuit.pruned(&[output.wire]);
        let best = best.get_or_insert_with(|| circuit.clone());
        if circuit.gates.len() < best.gates.len() {
            *best = circuit;
        }
        if best.gates.len() <= SMALL_ENOUGH || work > EFFORT && tried + 1 >= starts.len() {
            break;
        }
    }
    best.expect("at least one attempt was made")
}

/// What an attempt begins with, and the wires that it splits on before single cells.
struct Start {
    network: Network,
    counts: Vec<Wire>,
}

fn starts(table: &Table) -> Vec<Start> {
    let mut blank = Network::new();
    blank.pool.push(CENTRE_SIGNAL);
    let neighbourhood = table.neighbourhood();
    let is_totalistic = table.counts(neighbourhood).is_some();
    if !is_totalistic {
        blank.pool = (0..FIRST_COUNT_SIGNAL).collect();
    }
    let counting = |groups: &[&[Wire]]| {
        let mut network = blank.clone();
        let mut counts: Vec<Wire> = groups.iter().flat_map(|group| network.tally(group)).collect();
        counts.push(CENTRE_SIGNAL);
        Start { network, counts }
    };
    let moore = || {
        let mut network = blank.clone();
        let [ones, twos, fours, carry, pairs] =
            std::array::from_fn(|index| FIRST_COUNT_SIGNAL + index);
        network.pool.extend(FIRST_COUNT_SIGNAL..SIGNALS);
        let carried = network.gate(Op::And, carry, pairs);
        let exact_fours = network.gate(Op::Xor, fours, carried);
        Start { network, counts: vec![CENTRE_SIGNAL, ones, twos, exact_fours, fours] }
    };
    match neighbourhood {
        Neighbourhood::Hexagonal => vec![counting(&[&HEXAGON])],
        Neighbourhood::VonNeumann => vec![counting(&[&EDGES])],
        _ if is_totalistic => vec![moore()],
        _ => vec![moore(), counting(&[&EDGES, &CORNERS]), counting(&[])],
    }
}

struct Attempt<'a> {
    network: Network,
    split_order: Vec<Wire>,
    /// The least percentage of pictures that is worth a gate to peel off.
    least_peel: u32,
    random: &'a mut Rng,
    work: usize,
}

impl<'a> Attempt<'a> {
    fn new(start: &Start, random: &'a mut Rng) -> Self {
        let mut split_order = [&start.counts[..], &CELLS].concat();
        let (counts, cells) = split_order.split_at_mut(start.counts.len());
        random.shuffle(counts);
        random.shuffle(cells);
        let least_peel = 1 + random.u32(..40);
        Self { network: start.network.clone(), split_order, least_peel, random, work: 100 }
    }

    /// A literal that is true on `on` and false on `off`; other pictures do not matter.
    fn build(&mut self, on: Truth, off: Truth) -> Literal {
        if on.is_empty() || off.is_empty() {
            return Literal::FALSE.flipped(!on.is_empty());
        }
        self.work += self.network.pool.len();
        let peel = self.best_peel(on, off);
        if let Some(Peel { cover, inverted, percent: 100 }) = peel {
            return cover.flipped(inverted);
        }
        if let Some((a, b)) = self.xor_pair(on, off) {
            return self.network.xor(a, b);
        }
        match peel.filter(|peel| peel.percent >= self.least_peel) {
            Some(Peel { cover, inverted, .. }) => {
                let (on, off) = if inverted { (off, on) } else { (on, off) };
                let rest = self.build(on, off & self.network.truth(cover));
                self.network.and(cover, rest).flipped(inverted)
            }
            None => self.split(on, off),
        }
    }

    /// The literal that covers all of one side and the least of the other.
    fn best_peel(&mut self, on: Truth, off: Truth) -> Option<Peel> {
        let mut best = None;
        let mut best_score = 0;
        for (inverted, covered, other) in [(false, on, off), (true, off, on)] {
            let others = other.len();
            for &wire in &self.network.pool {
                let shared = covered & self.network.truth(Literal::of(wire));
                if shared != covered && !shared.is_empty() {
                    continue;
                }
                let cover = Literal::of(wire).flipped(shared.is_empty());
                let percent = 100 * (other & !self.network.truth(cover)).len() / others;
                if percent == 100 {
                    return Some(Peel { cover, inverted, percent });
                }
                let score = percent as usize * (64 + self.random.usize(..64));
                if score > best_score {
                    (best, best_score) = (Some(Peel { cover, inverted, percent }), score);
                }
            }
        }
        best
    }

    /// Two literals whose XOR is right.
    fn xor_pair(&self, on: Truth, off: Truth) -> Option<(Literal, Literal)> {
        let within = |wire| self.network.truth(Literal::of(wire)) & (on | off);
        let mut hashes: Vec<_> =
            self.network.pool.iter().map(|&wire| (within(wire).linear_hash(), wire)).collect();
        hashes.sort_unstable();
        [(false, on), (true, off)].into_iter().find_map(|(inverted, wanted)| {
            let wanted_hash = wanted.linear_hash();
            hashes.iter().find_map(|&(hash, a)| {
                let (_, b) = hashes
                    [hashes.binary_search_by_key(&(hash ^ wanted_hash), |entry| entry.0).ok()?];
                (within(a) ^ within(b) == wanted)
                    .then_some((Literal::of(a), Literal::of(b).flipped(inverted)))
            })
        })
    }

    /// Solves where a wire is false, and then corrects that where it is true.
    fn split(&mut self, on: Truth, off: Truth) -> Literal {
        let divides = |wire: &&Wire| {
            let inside = (on | off) & self.network.truth(Literal::of(**wire));
            !inside.is_empty() && inside != on | off
        };
        let wire = *self.split_order.iter().find(divides).expect("two pictures differ in a cell");
        let choice = Literal::of(wire).flipped(self.random.bool());
        let chosen = self.network.truth(choice);
        let mut base = self.build(on & !chosen, off & !chosen);
        if self.random.u8(..3) == 0 {
            base = self.network.and(choice.flipped(true), base);
        }
        let (wrong, care) = (on ^ self.network.truth(base), (on | off) & chosen);
        let correction = self.build(wrong & care, !wrong & care);
        let correction = self.network.and(choice, correction);
        self.network.xor(base, correction)
    }
}

/// A literal that is true on all of `on`, or of `off` if inverted, and so decides the pictures
/// where it is false: this percentage of the other side.
#[derive(Clone, Copy)]
struct Peel {
    cover: Literal,
    inverted: bool,
    percent: u32,
}
