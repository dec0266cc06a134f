//! Statistics as LifeWiki gives them, and rule ranges as trying every rule does.

use ca_classify::{RuleRanges, Statistics};
use ca_pattern::Cells;
use ca_rule::{IsotropicClass, Rule, Table};
use ca_stepper::{Budget, reference_step};

use crate::support::*;

fn statistics(cells: &Cells) -> Statistics {
    let mut lab = Lab::new(LIFE);
    let fate = lab.classify(cells);
    lab.classifier.statistics(&fate, u64::MAX, &Budget::default()).unwrap().unwrap()
}

fn ranges(lab: &mut Lab, cells: &Cells) -> RuleRanges {
    let (fate, pattern) = (lab.classify(cells), cells.clone().into());
    lab.classifier
        .rule_ranges(&pattern, false, &fate, u64::MAX, &Budget::default())
        .unwrap()
        .unwrap()
}

#[test]
fn oscillators_have_their_published_figures() {
    let hundredths = |value: f64| (value * 100.0).round() as u32;
    for (apgcode, least, sides, modulus, heat, volatility, strict) in [
        ("xp2_7", 3, (3, 3), 1, 400, 80, 80),
        ("xp2_318c", 6, (4, 4), 2, 200, 25, 25),
        ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 48, (15, 15), 3, 4267, 73, 73),
        ("xp15_4r4z4r4", 12, (9, 16), 15, 2240, 100, 100),
    ] {
        let figures = statistics(&Cells::from_apgcode(apgcode, 2).unwrap());
        let rotor = figures.rotor.unwrap();
        assert_eq!((figures.min_population, figures.modulus), (least, Some(modulus)), "{apgcode}");
        assert_eq!((figures.width, figures.height), sides, "{apgcode}");
        let shares = [figures.heat, rotor.volatility, rotor.strict_volatility].map(hundredths);
        assert_eq!(shares, [heat, volatility, strict], "{apgcode}");
    }
}

#[test]
fn no_cell_has_the_full_period_of_two_separate_oscillators() {
    let rotor = statistics(&together(&[(&rle("3o!"), 0, 20), (&rle(PENTADECATHLON), 0, 0)])).rotor;
    assert_eq!(rotor.map(|rotor| (rotor.stator, rotor.strict_volatility)), Some((1, 0.0)));
}

#[test]
fn a_glider_is_its_own_mirror_image_after_two_generations() {
    let figures = statistics(&rle(GLIDER));
    assert_eq!((figures.modulus, figures.heat, figures.rotor), (Some(2), 4.0, None));
}

#[test]
fn symmetries_have_the_names_of_apgsearch() {
    for (pattern, symmetry) in [
        (BLOCK, "D8_4"),
        ("bo$obo$bo!", "D8_1"),
        ("b2o$o2bo$b2o!", "D4_+2"),
        ("3o!", "D4_+1"),
        ("2o$obo$b2o!", "D4_x1"),
        ("2o$obo$bo!", "D2_x"),
        ("2obo$ob2o!", "C2_4"),
        ("2o$o2bo$2b2o!", "C2_2"),
        ("2bo$bobo$bobo$2ob2o!", "D2_+1"),
        ("2o$obo$2bo$2b2o!", "C1"),
    ] {
        assert_eq!(statistics(&rle(pattern)).symmetry.unwrap(), symmetry, "{pattern}");
    }
}

#[test]
fn the_glider_and_the_blinker_have_their_published_rules() {
    for (pattern, expected) in
        [(GLIDER, ["B3/S23", "B3678/S0235678"]), ("3o!", ["B3/S2", "B345678/S02345678"])]
    {
        let range = ranges(&mut Lab::new(LIFE), &rle(pattern)).totalistic.unwrap();
        assert_eq!([range.min.to_string(), range.max.to_string()], expected);
    }
}

#[test]
fn a_transition_is_free_exactly_if_changing_it_changes_nothing() {
    for (rule, pattern) in [
        (LIFE, LWSS),
        (LIFE, "5o!"),
        ("B3/S23:T7,6", GLIDER),
        ("B2/S/C3", "2A$2B!"),
        ("B012345678/S", "o!"),
        ("B0123478/S01234678", "3o!"),
    ] {
        let mut lab = Lab::new(rule);
        let range = ranges(&mut lab, &rle(pattern)).isotropic.unwrap();
        let classes = |rule: &Rule| rule.table().unwrap().classes().unwrap();
        let evolve = |rule: &Rule| {
            let step = |cells: &mut Cells, generation: u32| {
                *cells = reference_step(rule, cells, generation % 2 == 1);
                Some(cells.clone())
            };
            (rule.has_b0(), rule.alternates(), (0..10).scan(rle(pattern), step).collect::<Vec<_>>())
        };
        let expected = evolve(&lab.rule);
        for bit in IsotropicClass::all().map(|class| 1 << class.number()) {
            let changed = lab.rule.with_table(Table::from_classes(classes(&lab.rule) ^ bit));
            let is_free = (classes(&range.min) ^ classes(&range.max)) & bit != 0;
            assert_eq!(is_free, evolve(&changed) == expected, "{changed} against {rule}");
        }
    }
}
