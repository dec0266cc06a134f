//! A partly known still life: assignments, their consequences, and taking them back.

use super::demands::{Demand, Demands, Role, State, WEIGHTS, bits};

/// A cell's place in the board's arrays.
pub(super) type Place = usize;

/// The rows and columns of dead cells around the board.
const BORDER: usize = 3;

/// How much had been assigned, to return to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    assigned: usize,
    suspects: usize,
}

/// The half plane in which a still life grows from its first cell in reading order.
pub(super) struct Board<'a> {
    demands: &'a Demands,
    /// The length of a row. It is 8 modulo 64, so that places fold onto the 64 bits of a word
    /// with no two cells of a square meeting.
    stride: usize,
    /// From a square's centre to each of its cells, wrapping.
    offsets: [usize; 9],
    max_cells: usize,
    states: Vec<State>,
    descriptions: Vec<u16>,
    assigned: Vec<Place>,
    /// The live cells, in order of assignment.
    pub live: Vec<Place>,
    /// Each cell whose square needed more live cells when it last gained one.
    pub suspects: Vec<Place>,
}

impl<'a> Board<'a> {
    /// An empty board, and the place of the first cell.
    pub fn new(demands: &'a Demands, max_cells: usize) -> (Self, Place) {
        // Each cell lies within two of an earlier one.
        let reach = 2 * max_cells;
        let stride = (2 * (reach + BORDER)).next_multiple_of(64) + 8;
        let rows = reach + 2 * BORDER + 1;
        let first = BORDER * stride + stride / 2;
        let offset = |bit: usize| (stride + 1).wrapping_sub(bit / 3 * stride + bit % 3);
        let mut board = Self {
            demands,
            stride,
            offsets: std::array::from_fn(offset),
            max_cells,
            states: vec![State::Unknown; stride * rows],
            descriptions: vec![0; stride * (rows + 2)],
            assigned: Vec::new(),
            live: Vec::new(),
            suspects: Vec::new(),
        };
        for place in stride + 1..stride * rows {
            let beside = !(BORDER..stride - BORDER).contains(&(place % stride));
            if place < first || beside || place / stride >= rows - BORDER {
                board.write(place, State::Dead);
            }
        }
        board.assigned.clear();
        (board, first)
    }

    /// The cell of `centre`'s square that a bit of a mask stands for.
    #[inline]
    pub fn around(&self, centre: Place, bit: usize) -> Place {
        centre.wrapping_add(self.offsets[bit])
    }

    #[inline]
    pub fn state(&self, place: Place) -> State {
        self.states[place]
    }

    #[inline]
    pub fn demand(&self, centre: Place) -> Demand {
        self.demands.of(self.descriptions[centre])
    }

    pub fn has_role(&self, place: Place) -> bool {
        self.descriptions[place] >= WEIGHTS[9]
    }

    /// Which of these cells of a square are live.
    pub fn live_among(&self, centre: Place, mask: u16) -> u16 {
        let is_live = |&bit: &usize| self.state(self.around(centre, bit)) == State::Live;
        bits(mask).filter(is_live).fold(0, |live, bit| live | 1 << bit)
    }

    /// How many more cells may be live.
    #[inline]
    pub fn room(&self) -> usize {
        self.max_cells - self.live.len()
    }

    /// The live cells' coordinates, from an arbitrary origin.
    pub fn positions(&self) -> impl Iterator<Item = (i64, i64)> {
        self.live.iter().map(|place| ((place % self.stride) as i64, (place / self.stride) as i64))
    }

    /// Gives an unknown cell a state, with all that follows. False if that is contradictory.
    pub fn assign(&mut self, place: Place, state: State) -> bool {
        let next = self.assigned.len();
        self.write(place, state);
        self.propagate(next)
    }

    /// Gives a dead cell a role, with all that follows. False if that is contradictory.
    pub fn give_role(&mut self, place: Place, role: Role) -> bool {
        let next = self.assigned.len();
        self.descriptions[place] += role as u16 * WEIGHTS[9];
        self.enforce(place, true) && self.propagate(next)
    }

    pub fn take_role(&mut self, place: Place) {
        self.descriptions[place] %= WEIGHTS[9];
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { assigned: self.assigned.len(), suspects: self.suspects.len() }
    }

    /// Takes back the states assigned since the mark. Roles stay.
    pub fn undo(&mut self, mark: Mark) {
        while self.assigned.len() > mark.assigned {
            let Some(place) = self.assigned.pop() else { break };
            let state = std::mem::replace(&mut self.states[place], State::Unknown);
            self.live.truncate(self.live.len() - usize::from(state == State::Live));
            self.describe(place, (state as u16).wrapping_neg());
        }
        self.suspects.truncate(mark.suspects);
    }

    #[inline]
    fn write(&mut self, place: Place, state: State) {
        self.states[place] = state;
        self.assigned.push(place);
        if state == State::Live {
            self.live.push(place);
        }
        self.describe(place, state as u16);
    }

    /// Adds to a cell's digit in the nine squares that hold it.
    #[inline]
    fn describe(&mut self, place: Place, change: u16) {
        for row in 0..3 {
            let left = place + row * self.stride - self.stride - 1;
            let descriptions = &mut self.descriptions[left..left + 3];
            for (description, weight) in descriptions.iter_mut().zip(&WEIGHTS[3 * row..]) {
                *description = description.wrapping_add(change.wrapping_mul(*weight));
            }
        }
    }

    /// Enforces the squares around each assignment from the `next` on.
    fn propagate(&mut self, mut next: usize) -> bool {
        while let Some(&place) = self.assigned.get(next) {
            let is_live = self.state(place) == State::Live;
            if !(0..9).all(|bit| self.enforce(self.around(place, bit), is_live)) {
                return false;
            }
            next += 1;
        }
        true
    }

    #[inline(always)]
    fn enforce(&mut self, centre: Place, may_be_new_defect: bool) -> bool {
        let demand = self.demand(centre);
        if usize::from(demand.need) > self.room() {
            return false;
        }
        if may_be_new_defect && demand.need > 0 {
            self.suspects.push(centre);
        }
        for bit in bits(demand.forced) {
            let state = if demand.forced_live >> bit & 1 == 1 { State::Live } else { State::Dead };
            self.write(self.around(centre, bit), state);
        }
        true
    }
}
