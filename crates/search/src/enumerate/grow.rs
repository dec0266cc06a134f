//! The search tree: every linked still life with its first cell at a given place, once.
//!
//! Cells are *linked* if they touch or share a crowded dead neighbour. Whatever is linked to
//! nothing else is stable alone, so every strict still life is linked throughout.
//!
//! A *defect* is a cell that would change if all unknown cells were dead. One of its unknown
//! neighbours must be live, and is then linked, so the search branches there. With no defect left
//! the cells are a still life, and the search goes on by trying each way of linking one more cell.

use std::ops::ControlFlow;

use ca_stepper::Stop;

use super::board::{Board, Place};
use super::demands::{Demands, Role, State, bits};

/// What becomes of the search's results, and which parts of its tree it enters.
pub(super) trait Visitor {
    /// Whether to search the next branch: a subtree whose root has just reached the fork size.
    fn enters_branch(&mut self) -> bool;
    /// Receives a still life, which lies in a branch or in the trunk above them.
    fn still_life(&mut self, board: &Board, in_branch: bool) -> ControlFlow<Stop>;
    /// Called now and then.
    fn poll(&mut self) -> ControlFlow<Stop>;
}

const NODES_PER_POLL: u64 = 1 << 14;

/// Visits the still lifes of up to `max_cells`. Branches begin at `fork_cells`.
pub(super) fn grow(
    demands: &Demands,
    max_cells: usize,
    fork_cells: usize,
    visitor: &mut impl Visitor,
) -> ControlFlow<Stop> {
    let (board, first) = Board::new(demands, max_cells);
    let mut growth = Growth { demands, board, visitor, fork_cells, in_branch: false, nodes: 0 };
    growth.try_state(first, State::Live, 0)
}

struct Growth<'a, V> {
    demands: &'a Demands,
    board: Board<'a>,
    visitor: &'a mut V,
    fork_cells: usize,
    in_branch: bool,
    nodes: u64,
}

impl<V: Visitor> Growth<'_, V> {
    /// Searches with one more cell known. All defects are among the suspects from `suspects` on.
    fn try_state(&mut self, place: Place, state: State, suspects: usize) -> ControlFlow<Stop> {
        let mark = self.board.mark();
        if self.board.assign(place, state) {
            self.descend(suspects)?;
        }
        self.board.undo(mark);
        ControlFlow::Continue(())
    }

    #[inline]
    fn descend(&mut self, suspects: usize) -> ControlFlow<Stop> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_POLL) {
            self.visitor.poll()?;
        }
        if self.in_branch || self.board.live.len() < self.fork_cells {
            return self.mend(suspects);
        }
        if self.visitor.enters_branch() {
            self.in_branch = true;
            self.mend(suspects)?;
            self.in_branch = false;
        }
        ControlFlow::Continue(())
    }

    /// Branches at the narrowest defect, unless the defects need more cells than there is room for.
    fn mend(&mut self, suspects: usize) -> ControlFlow<Stop> {
        let board = &mut self.board;
        let defects = board.suspects.len();
        let (mut listed, mut claimed, mut needed) = (0_u64, 0_u64, 0);
        let mut narrowest = (u8::MAX, 0);
        for index in suspects..defects {
            let centre = board.suspects[index];
            let demand = board.demand(centre);
            let centre_bit = 1 << (centre % 64);
            if demand.need == 0
                || listed & centre_bit != 0 && board.suspects[defects..].contains(&centre)
            {
                continue;
            }
            listed |= centre_bit;
            board.suspects.push(centre);
            narrowest = narrowest.min((demand.breadth, centre));

            // Defects with no open cell in common cannot be mended by the same cells.
            let open = folded(demand.open, centre);
            if claimed & open == 0 {
                claimed |= open;
                needed += usize::from(demand.need);
            }
        }
        if listed == 0 {
            self.visitor.still_life(board, self.in_branch)?;
            return self.extend();
        }
        if needed > board.room() {
            return ControlFlow::Continue(());
        }
        let (_, centre) = narrowest;
        let open = board.demand(centre).open;
        let bit = [4, 1, 3, 5, 7].into_iter().chain(bits(open)).find(|bit| open >> bit & 1 == 1);
        let place = board.around(centre, bit.unwrap_or_default());
        self.try_state(place, State::Live, defects)?;
        self.try_state(place, State::Dead, defects)
    }

    /// Tries each way of linking another cell to a still life, ruling each out for the next.
    fn extend(&mut self) -> ControlFlow<Stop> {
        if self.board.room() == 0 {
            return ControlFlow::Continue(());
        }
        let population = self.board.live.len();
        for index in 0..population {
            self.try_each_live(self.board.live[index], self.demands.touching)?;
        }
        let read = self.demands.read;
        let mut uncrowded = Vec::new();
        for index in 0..population {
            for bit in bits(read) {
                let gap = self.board.around(self.board.live[index], bit);
                if self.board.state(gap) == State::Live || self.board.demand(gap).open == 0 {
                    continue;
                }
                if self.demands.is_crowded(self.board.live_among(gap, read)) {
                    self.try_each_live(gap, read)?;
                } else if !self.board.has_role(gap) {
                    self.try_crowding(gap)?;
                    self.board.give_role(gap, Role::Uncrowded);
                    uncrowded.push(gap);
                }
            }
        }
        uncrowded.into_iter().for_each(|gap| self.board.take_role(gap));
        ControlFlow::Continue(())
    }

    /// Tries each of these cells of a square live, and then leaves it dead.
    fn try_each_live(&mut self, centre: Place, mask: u16) -> ControlFlow<Stop> {
        for bit in bits(mask) {
            let place = self.board.around(centre, bit);
            if self.board.state(place) == State::Unknown {
                self.try_state(place, State::Live, self.board.suspects.len())?;
                // There is no defect, so a dead cell contradicts nothing.
                self.board.assign(place, State::Dead);
            }
        }
        ControlFlow::Continue(())
    }

    fn try_crowding(&mut self, gap: Place) -> ControlFlow<Stop> {
        let (mark, suspects) = (self.board.mark(), self.board.suspects.len());
        if self.board.give_role(gap, Role::Crowded) {
            self.descend(suspects)?;
        }
        self.board.undo(mark);
        self.board.take_role(gap);
        ControlFlow::Continue(())
    }
}

/// Cells of a square, each as the bit for its place modulo 64. Distant cells may share a bit.
#[inline]
fn folded(mask: u16, centre: Place) -> u64 {
    let mask = u64::from(mask);
    (mask & 0o7 | (mask & 0o70) << 5 | (mask & 0o700) << 10).rotate_right(centre as u32)
}
