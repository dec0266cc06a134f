//! Apgcodes, names, and how ash divides.

use ca_classify::{Catalogue, ObjectCounts, Stability};
use ca_pattern::{Cells, Transform};

use crate::support::*;

fn divide(rule: &str, cells: &Cells) -> Vec<(String, u64)> {
    let objects = Catalogue::new(&rule.parse().unwrap()).objects(cells, false, 64).unwrap();
    let counts = ObjectCounts::from_iter(objects);
    counts.iter().map(|(object, count)| (object.apgcode().to_owned(), count)).collect()
}

#[test]
fn pseudo_objects_divide_and_true_ones_do_not() {
    let pulsar = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
    for (cells, apgcode, count) in [
        (rle("2ob2o$2ob2o!"), "xs4_33", 2),
        (rle("2b3o2$o5bo$o5bo$o5bo2$2b3o!"), "xp2_7", 4),
        (rle("2o$o2bo$2b2o!"), "xs6_39c", 1),
        (rle("2o$2o2$4o$o2bo!"), "xs10_32qr", 1),
        (rle("2o$o$3bo$2b2o!"), "xp2_318c", 1),
        (Cells::from_apgcode(pulsar, 2).unwrap(), pulsar, 1),
        (together(&[(&rle(LWSS), 0, 0), (&rle(LWSS), 0, 6)]), "xq4_6frc", 2),
    ] {
        assert_eq!(divide(LIFE, &cells), [(apgcode.to_owned(), count)]);
    }
}

#[test]
fn ash_with_a_collision_ahead_has_no_objects() {
    let mut catalogue = Catalogue::new(&LIFE.parse().unwrap());
    let start = together(&[(&rle(GLIDER), 0, 0), (&rle(BLOCK), 500, 500)]);
    assert_eq!(catalogue.objects(&start, false, 64), None);
}

#[test]
fn still_lifes_are_strict_pseudo_or_quasi() {
    let mut catalogue = Catalogue::new(&LIFE.parse().unwrap());
    for (pattern, stability) in [
        (BLOCK, Some(Stability::Strict)),
        ("2o$2o2$4o$o2bo!", Some(Stability::Strict)),
        ("2ob2o$2ob2o!", Some(Stability::Pseudo)),
        ("2o$2o2$3b2o$3b2o!", Some(Stability::Quasi)),
        ("2o2b2o$2o2b2o!", Some(Stability::Constellation)),
        ("3o!", None),
    ] {
        assert_eq!(catalogue.stability(&rle(pattern)), stability, "{pattern}");
    }
}

#[test]
fn an_apgcode_is_the_same_in_every_phase_and_orientation_that_the_rule_has() {
    for rule in [LIFE, "B2/S34H", "B017/S1", "B34/S12/C3", "R2,C2,S5-9,B7-8", "B2/S013V"] {
        let (mut lab, mut tested) = (Lab::new(rule), 0);
        for seed in 0..40 {
            let start = soup(&mut fastrand::Rng::with_seed(seed), 5);
            let fate = lab.classify_within(&start, ca_classify::Limits::default().with_work(2000));
            let Some(apgcode) = fate.apgcode.clone().filter(|code| code != "xs0_0") else {
                continue;
            };
            let (_, preperiod, period, _) = proven(&fate);
            let decoded = Cells::from_apgcode(&apgcode, lab.rule.states()).unwrap();
            assert_eq!(lab.classify(&decoded).apgcode.unwrap(), apgcode, "{rule}");
            for (later, matrix) in (preperiod..).zip(lab.rule.symmetries()) {
                let image = start.transformed(Transform::from_matrix(matrix));
                let image = lab.run(&image, 0, later);
                let object = lab.classifier.catalogue().identify(&image, later % 2 == 1, period);
                assert_eq!(object.unwrap().apgcode(), apgcode, "{rule}");
            }
            tested += 1;
        }
        assert!(tested > 0, "{rule}");
    }
}

#[test]
fn a_rule_without_symmetry_tells_orientations_apart() {
    // Life, with survival in one more lopsided picture.
    let life = *ca_rule::Rule::life().table().unwrap();
    let table = ca_rule::Table::from_fn(|index| life.get(index) || index == 0b111_110_010);
    let mut catalogue = Catalogue::new(&table.into());
    let beehive = rle("b2o$o2bo$b2o!");
    let codes = [Transform::IDENTITY, Transform::ROTATE_90].map(|turn| {
        catalogue.identify(&beehive.transformed(turn), false, 1).unwrap().apgcode().to_owned()
    });
    assert_eq!(codes, ["xs6_2552", "xs6_696"]);
}

#[test]
fn a_name_is_given_only_where_the_object_behaves_so() {
    let name = |rule: &str, apgcode| Catalogue::new(&rule.parse().unwrap()).name(apgcode);
    assert_eq!(name("B36/S23", "xq4_153"), Some("glider"));
    assert_eq!(name("B3/S12345", "xs4_33"), Some("block"));
    assert_eq!(name("B3/S12345", "xq4_153"), None);
    assert_eq!(name("B3/S123", "xp2_7"), None);
}

#[test]
fn every_listed_name_belongs_to_a_canonical_apgcode() {
    for line in include_str!("../../src/objects/names.tsv").lines().skip(1) {
        let [apgcode, rule, name] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let rule: ca_rule::Rule = rule.parse().unwrap();
        let cells = Cells::from_apgcode(apgcode, rule.states()).unwrap();
        let object = Catalogue::new(&rule).identify(&cells, false, 1000).expect(line);
        assert_eq!((object.apgcode(), object.name()), (apgcode, Some(name)));
    }
}
