//! Prints what a row of n cells becomes in Life, as three sequences of the OEIS.
//!
//!     cargo run --release -p ca-workbench-classify --example rows -- 0 105

use std::error::Error;

use ca_classify::{Classifier, Limits};
use ca_pattern::Cells;
use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stepper};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).map(|argument| argument.parse::<i64>());
    let first = arguments.next().unwrap_or(Ok(0))?;
    let last = arguments.next().unwrap_or(Ok(first.max(105)))?;

    let mut classifier = Classifier::new(&Stepper::new(&Rule::life(), Options::default()));
    let (mut distinct, mut settling, mut periods) = (Vec::new(), Vec::new(), Vec::new());
    for length in first..=last {
        let row: Cells = (0..length).map(|x| (x, 0)).collect();
        let fate =
            classifier.classify(&row.into(), false, Limits::default(), &Budget::default())?;
        let (true, Some(preperiod), Some(period)) = (fate.proven, fate.preperiod, fate.period)
        else {
            return Err(format!("the row of {length} is undecided").into());
        };
        distinct.push(if fate.kind.recurs() {
            (&period + preperiod).to_string()
        } else {
            "0".into()
        });
        settling.push(preperiod.to_string());
        periods.push(period.to_string());
    }
    println!("A110910, generations before a repeat, or 0 if none: {}", distinct.join(", "));
    println!("A152389, generations to settle: {}", settling.join(", "));
    println!("A061342, period of the stationary part: {}", periods.join(", "));
    Ok(())
}
