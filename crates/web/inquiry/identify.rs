//! What a pattern is or becomes.

use ca_classify::{Classifier, Kind, Object, ObjectCounts};
use ca_stepper::{Budget, Options, Stepper};
use ca_workbench::classify::{Report, Settings};
use ca_workbench::{Input, Result};

use super::{Answer, Card};
use ca_workbench::words::{count, plural};

pub(super) fn answer(input: &Input, options: Options, budget: &Budget) -> Result<Answer> {
    let mut classifier = Classifier::new(&Stepper::new(&input.rule, options));
    let report = Report::new(&mut classifier, input, &Settings::default(), budget)?;
    let mut answer = Answer {
        headline: format!("It {}", report.verdict()),
        subject: format!(
            "{}, generation {}, {}",
            input.label,
            count(&input.generation),
            input.rule
        ),
        proven: Some(report.proven),
        facts: report.facts(),
        ..Answer::default()
    };
    if input.generation.bits() > 0 && report.preperiod != Some(0) {
        answer.notes.push(format!("Generations count from {}.", count(&input.generation)));
    }
    answer.note_stop(report.stopped);
    let card = |(object, copies): (&Object, u64)| Card {
        note: format!("× {}", count(copies)),
        ..Card::of_object(object.apgcode(), object.name(), &input.rule, options)
    };
    // Unless it has settled, what there is depends on when one looks.
    let objects = match report.kind.recurs() || report.kind == Kind::Escaping {
        true => "Objects".into(),
        false => format!("Objects after {}", plural(&report.generations, "generation")),
    };
    for (title, counts) in [("Emits each period", &report.emits), (&objects, &report.objects)] {
        answer.show(title, counts.iter().flat_map(ObjectCounts::iter).collect(), card);
    }
    Ok(answer)
}
