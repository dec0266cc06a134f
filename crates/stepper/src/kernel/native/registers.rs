//! Gives each value a register, spilling whichever is needed last.

use super::program::{Kind, Operation, Value};

/// The registers' worth of scratch space that generated code may use.
pub const SPILL_SLOTS: usize = 255;

pub type Register = usize;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// A ternary operation's first input is also its output.
    Run {
        kind: Kind,
        output: Register,
        inputs: [Register; 3],
    },
    Copy {
        to: Register,
        from: Register,
    },
    Spill {
        slot: usize,
        from: Register,
    },
    Reload {
        to: Register,
        slot: usize,
    },
}

/// `None` if more than [`SPILL_SLOTS`] values would be in memory at once.
pub fn allocate(program: &[Operation], registers: usize) -> Option<Vec<Step>> {
    let mut uses = vec![Vec::new(); program.len()];
    for (index, operation) in program.iter().enumerate().rev() {
        if is_needed(operation, &uses[index]) {
            operation.inputs().iter().for_each(|&input| uses[input].push(index));
        }
    }
    let mut allocator = Allocator {
        uses,
        held: vec![None; registers],
        slot_of: vec![None; program.len()],
        free_slots: (0..SPILL_SLOTS).rev().collect(),
        steps: Vec::new(),
    };
    for (value, operation) in program.iter().enumerate() {
        if is_needed(operation, &allocator.uses[value]) {
            allocator.place(value, operation)?;
        }
    }
    Some(allocator.steps)
}

fn is_needed(operation: &Operation, uses: &[usize]) -> bool {
    matches!(operation.kind, Kind::Store(_)) || !uses.is_empty()
}

struct Allocator {
    /// For each value the operations still to use it, the soonest last.
    uses: Vec<Vec<usize>>,
    held: Vec<Option<Value>>,
    slot_of: Vec<Option<usize>>,
    free_slots: Vec<usize>,
    steps: Vec<Step>,
}

impl Allocator {
    fn place(&mut self, value: Value, operation: &Operation) -> Option<()> {
        let mut inputs = [0; 3];
        for (register, &input) in inputs.iter_mut().zip(operation.inputs()) {
            *register = self.fetch(input)?;
        }
        let kind = operation.kind;
        let mut output = None;
        if matches!(kind, Kind::Ternary(_)) {
            let first_lives_on = self.uses[operation.inputs()[0]][0] > value;
            if first_lives_on {
                let copy = self.vacate()?;
                self.steps.push(Step::Copy { to: copy, from: inputs[0] });
                inputs[0] = copy;
            }
            output = Some(inputs[0]);
        }
        operation.inputs().iter().for_each(|&input| self.consume(input));
        if output.is_none() && !matches!(kind, Kind::Store(_)) {
            output = Some(self.vacate()?);
        }
        if let Some(output) = output {
            self.held[output] = Some(value);
        }
        self.steps.push(Step::Run { kind, output: output.unwrap_or(0), inputs });
        Some(())
    }

    fn fetch(&mut self, value: Value) -> Option<Register> {
        if let Some(register) = self.register_of(value) {
            return Some(register);
        }
        let register = self.vacate()?;
        self.steps.push(Step::Reload { to: register, slot: self.slot_of[value]? });
        self.held[register] = Some(value);
        Some(register)
    }

    /// An empty register. Inputs that await the current operation are needed soonest, so they stay.
    fn vacate(&mut self) -> Option<Register> {
        let next_use = |&register: &Register| {
            self.held[register].map_or(Some(&usize::MAX), |value| self.uses[value].last())
        };
        let register = (0..self.held.len()).rev().max_by_key(next_use)?;
        if let Some(value) =
            self.held[register].take().filter(|&value| self.slot_of[value].is_none())
        {
            let slot = self.free_slots.pop()?;
            self.slot_of[value] = Some(slot);
            self.steps.push(Step::Spill { slot, from: register });
        }
        Some(register)
    }

    fn consume(&mut self, value: Value) {
        self.uses[value].pop();
        if self.uses[value].is_empty() {
            self.free_slots.extend(self.slot_of[value].take());
            if let Some(register) = self.register_of(value) {
                self.held[register] = None;
            }
        }
    }

    fn register_of(&self, value: Value) -> Option<Register> {
        self.held.iter().position(|&held| held == Some(value))
    }
}
