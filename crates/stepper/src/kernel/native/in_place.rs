//! Arranges for ternary operations to overwrite a value that is no longer needed.
//!
//! `vpternlog` destroys its first input, so one that lives on must be copied first. Such copies
//! would be a third of the instructions for Life.

use super::program::{Kind, Operation, TERNARY_INPUTS, Value, apply_ternary};

/// The same results with fewer copies.
pub fn avoid_copies(mut program: Vec<Operation>) -> Vec<Operation> {
    // For each value, the needed operations that read it.
    let mut readers = vec![Vec::new(); program.len()];
    for (value, operation) in program.iter().enumerate().rev() {
        if matches!(operation.kind, Kind::Store(_)) || !readers[value].is_empty() {
            operation.inputs().iter().for_each(|&input| readers[input].push(value));
        }
    }
    for value in 0..program.len() {
        let Some((table, mut inputs)) = ternary(&program[value]) else { continue };
        let later = |input: Value| Vec::from_iter(readers[input].iter().filter(|&&it| it > value));
        let mut spent = inputs.iter().position(|&input| later(input).is_empty());
        // A carry can be found from the sum in place of one of its terms, which frees that term.
        for place in 0..3 {
            if let (None, &[&reader]) = (spent, &later(inputs[place])[..])
                && !readers[value].is_empty()
                && let Some(rewritten) = by_result(&program[reader], value, (table, inputs), place)
            {
                readers[inputs[place]].retain(|&it| it != reader);
                for input in rewritten.inputs() {
                    readers[*input].retain(|&it| it != reader);
                    readers[*input].push(reader);
                }
                (program[reader], spent) = (rewritten, Some(place));
                break;
            }
        }
        let mut truths = TERNARY_INPUTS;
        truths.swap(0, spent.unwrap_or(0));
        inputs.swap(0, spent.unwrap_or(0));
        program[value] = Operation::new(Kind::Ternary(apply_ternary(table, truths)), &inputs);
    }
    program
}

fn ternary(operation: &Operation) -> Option<(u8, [Value; 3])> {
    let Kind::Ternary(table) = operation.kind else { return None };
    Some((table, operation.inputs().try_into().ok()?))
}

/// `reader` with the result of an earlier operation in place of one of that one's inputs. It must
/// read nothing else, and the input must be one whose every change changes the result.
fn by_result(
    reader: &Operation,
    result: Value,
    (table, mut inputs): (u8, [Value; 3]),
    place: usize,
) -> Option<Operation> {
    let mut truths = TERNARY_INPUTS;
    truths[place] = !truths[place];
    let is_alone = inputs.iter().filter(|&&input| input == inputs[place]).count() == 1;
    (is_alone && apply_ternary(table, truths) == !table).then_some(())?;
    // Such an operation is its own inverse.
    truths[place] = table;
    let (wanted, read) = ternary(reader)?;
    let [a, b, c] = read.map(|value| Some(truths[inputs.iter().position(|&it| it == value)?]));
    inputs[place] = result;
    Some(Operation::new(Kind::Ternary(apply_ternary(wanted, [a?, b?, c?])), &inputs))
}
