//! What a pattern is or becomes.

use ca_classify::{Classifier, Kind, Object, Tally};
use ca_stepper::{Budget, Options, Stepper};
use ca_workbench::classify::{Report, Settings};
use ca_workbench::{Input, Result};

use super::{Answer, Card};
use crate::ui::{count, plural};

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
        facts: facts(&report),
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
    for (title, tally) in [("Emits each period", &report.emits), (&objects, &report.objects)] {
        answer.show(title, tally.iter().flat_map(Tally::iter).collect(), card);
    }
    Ok(answer)
}

fn facts(report: &Report) -> Vec<(&'static str, String)> {
    let statistics = report.statistics.as_ref();
    let moves = report.dx.as_ref().zip(report.dy.as_ref()).filter(|_| report.speed.is_some());
    let population = statistics.map(|it| match (it.min_population, it.max_population) {
        (least, most) if least == most => count(least),
        (least, most) => format!("{} to {}", count(least), count(most)),
    });
    let settles = report.preperiod.is_some_and(|preperiod| preperiod > 0) && statistics.is_none();
    let facts = [
        ("Name", report.name.map(Into::into)),
        ("Apgcode", report.apgcode.clone()),
        ("Period", report.period.as_ref().map(count)),
        ("Speed", report.speed.clone()),
        ("Moves by", moves.map(|(dx, dy)| format!("({dx}, {dy})"))),
        ("Population", population),
        ("Cells by then", settles.then(|| count(&report.final_population))),
        ("Box", statistics.map(|it| format!("{} × {}", it.width, it.height))),
        ("Heat", statistics.filter(|it| it.heat > 0.0).map(|it| format!("{:.1}", it.heat))),
        ("Symmetry", statistics.and_then(|it| it.symmetry.clone())),
        ("Minimum rule", report.min_rule.clone()),
        ("Maximum rule", report.max_rule.clone()),
    ];
    facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
