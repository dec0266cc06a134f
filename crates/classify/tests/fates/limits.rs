//! Large inputs stop at the budget, or get an answer within the default work.

use std::time::Instant;

use ca_classify::{Kind, Limits};
use ca_pattern::{Cells, CellsBuilder, Pattern};
use ca_stepper::{Budget, Stop};

use crate::support::*;

fn field(side: i64) -> Cells {
    let (mut builder, mut random) = (CellsBuilder::default(), fastrand::Rng::with_seed(17));
    for y in 0..side {
        (0..side).step_by(64).for_each(|x| builder.add_bits(x, y, 0, random.u64(..)));
    }
    builder.finish()
}

#[test]
fn a_large_field_stops_at_the_limits_of_memory_and_time() {
    let (mut lab, field) = (Lab::new(LIFE), Pattern::from(field(1024)));
    for (budget, stop) in [
        (Budget::default().with_max_memory(4 << 20), Stop::Memory),
        (Budget::default().with_deadline(Instant::now()), Stop::Timeout),
    ] {
        let left = budget.memory_left();
        let fate = lab.classifier.classify(&field, false, Limits::default(), &budget).unwrap();
        assert_eq!((fate.kind, fate.stopped), (Kind::Unknown, Some(stop)));
        assert_eq!(budget.memory_left(), left);
    }
}

#[test]
fn a_stop_while_naming_leaves_no_trace_in_the_caches() {
    let (mut lab, bi_block) = (Lab::new(LIFE), rle("2ob2o$2ob2o!"));
    let past = Budget::default().with_deadline(Instant::now());
    let stopped =
        lab.classifier.classify(&bi_block.clone().into(), false, Limits::default(), &past);
    assert_eq!(stopped.unwrap().stopped, Some(Stop::Timeout));
    assert_eq!(lab.classify(&bi_block).objects.unwrap().count("xs4_33"), 2);
}
