//! Covers a program's gates with as few operations of three inputs as it can find.
//!
//! This is how logic is mapped to the lookup tables of an FPGA. Each gate can be computed from any
//! of its cuts, which are sets of earlier values. It starts with the cut whose share of the earlier
//! gates is least, and then takes any other that is seen to save an operation.

use super::program::{Kind, Operation, TERNARY_INPUTS, Value};
use crate::kernel::logic::{Direct, Logic};

/// Up to three values, ascending. The last is repeated to fill the array.
type Cut = [Value; 3];

/// Later cuts of a gate lie deeper, and are seldom of use.
const MAX_CUTS: usize = 8;

/// The same results. The gates that others have taken in are left dead.
pub fn fuse(program: &[Operation]) -> Vec<Operation> {
    let is_gate = |value: Value| matches!(program[value].kind, Kind::Gate(_));
    let cuts = cuts(program);
    let mut cover = Cover {
        inputs: program.iter().map(|operation| operation.inputs()).collect(),
        readers: vec![0; program.len()],
    };
    let stores = (0..program.len()).filter(|&it| matches!(program[it].kind, Kind::Store(_)));
    stores.clone().for_each(|store| _ = cover.count(store, 1));

    let mut shares = vec![0.0; program.len()];
    for gate in (0..program.len()).filter(|&value| is_gate(value)) {
        let cost = |cut: &Cut| 1.0 + values(cut).iter().map(|&it| shares[it]).sum::<f32>();
        let best = cuts[gate].iter().min_by(|a, b| cost(a).total_cmp(&cost(b)));
        let best = best.expect("a gate's own inputs are a cut");
        (shares[gate], cover.inputs[gate]) =
            (cost(best) / cover.readers[gate].max(1) as f32, values(best));
    }
    cover.readers.fill(0);
    stores.for_each(|store| _ = cover.count(store, 1));
    for gate in (0..program.len()).filter(|&value| is_gate(value)) {
        cover.improve(gate, &cuts[gate]);
    }

    let fused = |(value, operation): (Value, &Operation)| {
        let inputs = cover.inputs[value];
        if operation.inputs().iter().all(|input| inputs.contains(input)) {
            return *operation;
        }
        let cut = cut_of(inputs.iter().copied()).expect("it was one");
        Operation::new(Kind::Ternary(truth(program, value, cut)), &cut)
    };
    program.iter().enumerate().map(fused).collect()
}

/// For each gate, the cuts that it can be computed from.
fn cuts(program: &[Operation]) -> Vec<Vec<Cut>> {
    let mut cuts: Vec<Vec<Cut>> = Vec::with_capacity(program.len());
    for operation in program {
        let mut own = Vec::new();
        if let (Kind::Gate(_), &[a, b]) = (operation.kind, operation.inputs()) {
            let choices =
                |input: Value| [[input; 3]].into_iter().chain(cuts[input].iter().copied());
            for (of_a, of_b) in choices(a).flat_map(|of_a| choices(b).map(move |of_b| (of_a, of_b)))
            {
                let cut = cut_of(of_a.into_iter().chain(of_b));
                own.extend(cut.filter(|cut| own.len() < MAX_CUTS && !own.contains(cut)));
            }
        }
        cuts.push(own);
    }
    cuts
}

fn cut_of(values: impl Iterator<Item = Value> + Clone) -> Option<Cut> {
    let after = |value: Value| values.clone().filter(|&it| it > value).min();
    let first = values.clone().min()?;
    let second = after(first).unwrap_or(first);
    let third = after(second).unwrap_or(second);
    after(third).is_none().then_some([first, second, third])
}

fn values(cut: &Cut) -> &[Value] {
    &cut[..1 + usize::from(cut[0] != cut[1]) + usize::from(cut[1] != cut[2])]
}

fn truth(program: &[Operation], value: Value, cut: Cut) -> u8 {
    match (cut.iter().position(|&it| it == value), program[value].kind, program[value].inputs()) {
        (Some(place), ..) => TERNARY_INPUTS[place],
        (_, Kind::Gate(op), &[a, b]) => {
            Direct.gate(op, truth(program, a, cut), truth(program, b, cut))
        }
        _ => unreachable!("only gates lie between a gate and its cut"),
    }
}

/// What each operation is computed from, and how many needed ones read it.
struct Cover<'a> {
    inputs: Vec<&'a [Value]>,
    readers: Vec<i32>,
}

impl<'a> Cover<'a> {
    /// Makes an operation needed (1) or no longer needed (-1), with all that only it needs.
    /// Returns how many those are.
    fn count(&mut self, value: Value, change: i32) -> usize {
        let (mut waiting, mut count) = (vec![value], 0);
        while let Some(value) = waiting.pop() {
            for &input in self.inputs[value] {
                self.readers[input] += change;
                waiting.extend((self.readers[input] == change.max(0)).then_some(input));
            }
            count += 1;
        }
        count
    }

    fn improve(&mut self, gate: Value, cuts: &'a [Cut]) {
        if self.readers[gate] == 0 {
            return;
        }
        let mut best = (self.count(gate, -1), self.inputs[gate]);
        for cut in cuts {
            self.inputs[gate] = values(cut);
            let cost = self.count(gate, 1);
            self.count(gate, -1);
            best = if cost < best.0 { (cost, values(cut)) } else { best };
        }
        self.inputs[gate] = best.1;
        self.count(gate, 1);
    }
}
