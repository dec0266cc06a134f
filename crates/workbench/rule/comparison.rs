//! How two rules differ, and what carries over.

use ca_pattern::Cells;
use ca_stepper::{Budget, Options, Stepper};
use ca_sweep::Comparison;
use serde::Serialize;

use super::{CommonObject, RuleReport};
use crate::Result;

/// Two rules compared, as `ca rule A B --json` prints it. Pairs have the first rule's entry first.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ComparisonReport {
    /// The two rules.
    pub rules: [RuleReport; 2],
    /// The transitions that only this rule has, unless their neighbourhoods cannot be compared.
    pub only: Option<[Vec<String>; 2]>,
    /// Whether it is proven that every still life of this rule is one of the other.
    pub still_lifes_carry: [bool; 2],
    /// How they differ, as sentences.
    pub differences: Vec<String>,
    /// What is proven to carry over, as sentences.
    pub consequences: Vec<String>,
    /// This rule's commonest objects, tried in the other. Empty without a measured character.
    pub common_objects: [Vec<SharedObject>; 2],
}

/// An object of one rule, tried in another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SharedObject {
    /// Its apgcode.
    pub apgcode: String,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Whether it goes through the same phases in the other rule.
    pub carries: bool,
}

impl ComparisonReport {
    /// Compares two rules, and tries the objects of their characters in each other.
    pub fn new(rules: [RuleReport; 2], options: Options, budget: &Budget) -> Result<Self> {
        let [first, second] = &rules;
        let comparison = Comparison::new(&first.rule, &second.rule);
        let names = match first.name == second.name {
            true => [first, second].map(|report| report.rule.to_string()),
            false => {
                [first, second].map(|it| it.name.clone().unwrap_or_else(|| it.rule.to_string()))
            }
        };
        Ok(Self {
            differences: differences(&rules, &names, &comparison),
            consequences: consequences(&names, &comparison, first.rule == second.rule),
            common_objects: [
                tried(first, second, options, budget)?,
                tried(second, first, options, budget)?,
            ],
            only: comparison.only,
            still_lifes_carry: comparison.still_lifes_carry,
            rules,
        })
    }
}

fn differences(
    rules: &[RuleReport; 2],
    names: &[String; 2],
    comparison: &Comparison,
) -> Vec<String> {
    let ([first, second], [one, other]) = (rules.each_ref().map(|report| &report.rule), names);
    let mut sentences: Vec<_> = match &comparison.only {
        _ if first == second => vec!["They are the same rule.".into()],
        Some(only) => (names.iter().zip(only).filter(|(_, only)| !only.is_empty()))
            .map(|(name, only)| format!("Only {name} has {}.", only.join(", ")))
            .collect(),
        None => vec!["They count different neighbourhoods, so no transition compares.".into()],
    };
    if first.states() != second.states() {
        let (states, others) = (first.states(), second.states());
        sentences.push(format!("{one} has {states} states, and {other} has {others}."));
    }
    if first.grid() != second.grid() {
        sentences.push("They run on different grids.".into());
    }
    sentences
}

fn consequences([one, other]: &[String; 2], comparison: &Comparison, same: bool) -> Vec<String> {
    if same {
        return vec!["Everything carries over.".into()];
    }
    let still_lifes = match comparison.still_lifes_carry {
        [true, true] => Some("They have the same still lifes.".into()),
        [true, false] => Some(format!("Every still life of {one} is one of {other}.")),
        [false, true] => Some(format!("Every still life of {other} is one of {one}.")),
        [false, false] => None,
    };
    let agreement = "A pattern evolves alike in both until it uses a transition that only one has.";
    let reversal = "Each is the other's black/white reversal: exchange live and dead, and \
                    everything carries over.";
    let others = [(comparison.are_reversals, reversal), (comparison.agree_otherwise, agreement)];
    let others = others.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text.to_owned());
    still_lifes.into_iter().chain(others).collect()
}

/// Runs each common object of one rule through its period in both, on the plane.
fn tried(
    from: &RuleReport,
    to: &RuleReport,
    options: Options,
    budget: &Budget,
) -> Result<Vec<SharedObject>> {
    let steppers = [from, to].map(|report| Stepper::new(&report.rule.unbounded(), options));
    let mut shared = Vec::new();
    for CommonObject { apgcode, name, .. } in
        from.character.iter().flat_map(|it| &it.common_objects)
    {
        let Ok(cells) = Cells::from_apgcode(apgcode, from.rule.states()) else { continue };
        let number = apgcode[2..].split('_').next().and_then(|digits| digits.parse().ok());
        let period: u64 = number.filter(|_| !apgcode.starts_with("xs")).unwrap_or(1);
        let mut carries = u16::from(cells.max_state()) < to.rule.states()
            && from.rule.alternates() == to.rule.alternates();
        let mut fields = steppers.each_ref().map(Stepper::field);
        for generation in 0..=period {
            for field in fields.iter_mut().filter(|_| carries) {
                if generation == 0 { field.load(&cells, 0) } else { field.advance(1, budget) }?;
            }
            carries = carries && fields[0].cells() == fields[1].cells();
        }
        shared.push(SharedObject { apgcode: apgcode.clone(), name: name.clone(), carries });
    }
    Ok(shared)
}
