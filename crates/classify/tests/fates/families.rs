//! Rules that are no table of births and survivals, against the reference stepper.

use ca_classify::{Classifier, Kind, Limits};
use ca_pattern::{Cell, Cells};
use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stepper, reference_step};

use crate::support::*;

const BILLIARDS: &str = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";
const WIREWORLD: &str = "n_states:4\nneighborhood:Moore\nsymmetries:permute\n\
    var a={0,1,2,3}\nvar b={a}\nvar c={a}\nvar d={a}\nvar e={a}\nvar f={a}\nvar g={a}\nvar h={a}\n\
    var i={0,2,3}\nvar j={i}\nvar k={i}\nvar l={i}\nvar m={i}\nvar n={i}\n\
    1,a,b,c,d,e,f,g,h,2\n2,a,b,c,d,e,f,g,h,3\nvar o={i}\n3,1,i,j,k,l,m,n,o,1\n3,1,1,i,j,k,l,m,n,1\n";

/// Through two periods, every generation must be the one a period before, moved.
#[track_caller]
fn assert_cycle(rule: &Rule, start: &Cells, (preperiod, period, (dx, dy)): (u64, u64, (i64, i64))) {
    let mut history = vec![start.clone()];
    for generation in 0..preperiod + 3 * period {
        history.push(reference_step(rule, &history[generation as usize], generation % 2 == 1));
    }
    for (earlier, later) in
        history[preperiod as usize..].iter().zip(&history[(preperiod + period) as usize..])
    {
        assert_eq!(&earlier.translated(dx, dy), later, "{} in {rule}", start.to_rle());
    }
}

#[test]
fn what_is_proven_of_a_soup_holds_in_a_longer_run() {
    let mut random = fastrand::Rng::with_seed(16);
    for rule in [
        BILLIARDS,
        "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15",
        "B3/S23|B36/S23",
        "B3/S23|B2/S",
        "M0,8,4,3,2,5,6,7,1,9,10,11,12,13,14,15",
        "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0",
        "LifeInvestigator",
        "R1,C2,S4-6,B4,NL",
        "R1,C2,S3-4,B4-5,NL",
        "R2,C2,S2-3,B3,N+",
    ] {
        let (mut lab, mut proofs) = (Lab::new(rule), 0);
        for index in 0..24 {
            let start =
                soup(&mut random, 3 + index % 4).translated(random.i64(-3..3), random.i64(-3..3));
            let fate = lab.classify_within(&start, Limits::default().with_work(1 << 14));
            if fate.kind.recurs() {
                let (_, preperiod, period, shift) = proven(&fate);
                assert_cycle(&lab.rule, &start, (preperiod, period, shift));
            } else if fate.proven {
                assert_holds(&lab, &start, &fate);
            }
            proofs += u32::from(fate.proven);
        }
        assert!(proofs > 0, "{rule}");
    }
}

#[test]
fn a_billiard_ball_flies_as_its_place_in_the_block_says() {
    let mut lab = Lab::new(BILLIARDS);
    for (x, y) in [(0, 0), (1, 0), (-1, 5), (4, 7)] {
        let ball: Cells = [(x, y)].into_iter().collect();
        let fate = lab.classify(&ball);
        assert_eq!(proven(&fate), (Kind::Spaceship, 0, 1, (1 - 2 * (x & 1), 1 - 2 * (y & 1))));
        assert_eq!(fate.apgcode.unwrap(), "xq1_1");
    }
    let parting: Cells = [(10, 10), (1, 1)].into_iter().collect();
    assert_eq!(lab.classify(&parting).kind, Kind::Escaping);
}

#[test]
fn what_both_of_two_alternating_rules_keep_has_its_usual_period() {
    let mut lab = Lab::new("B3/S23|B38/S23");
    assert_eq!(proven(&lab.classify(&rle(BLOCK))), (Kind::StillLife, 0, 1, (0, 0)));
    assert_eq!(proven(&lab.classify(&rle("3o!"))), (Kind::Oscillator, 0, 2, (0, 0)));
    assert_eq!(proven(&lab.classify(&rle(GLIDER))), (Kind::Spaceship, 0, 4, (1, 1)));
    for (pattern, kind) in [(BLOCK, Kind::StillLife), ("3o!", Kind::Unknown)] {
        let (pattern, odd_period) = (rle(pattern).into(), 3_u8.into());
        let fate = lab.classifier.check_period(&pattern, false, &odd_period, &Budget::default());
        assert_eq!(fate.unwrap().kind, kind);
    }
}

#[test]
fn a_wireworld_clock_has_the_length_of_its_loop() {
    let rule = Rule::from_rule_file("wireworld", WIREWORLD).unwrap();
    // A ring of ten cells with cut corners, and one electron.
    let ring = [(1, 0), (2, 0), (3, 0), (4, 0), (5, 1), (4, 2), (3, 2), (2, 2), (1, 2), (0, 1)];
    let cell = |(index, (x, y))| Cell { x, y, state: [2, 1].get(index).copied().unwrap_or(3) };
    let clock: Cells = ring.into_iter().enumerate().map(cell).collect();
    let two = together(&[(&clock, 0, 0), (&clock, 0, 4)]);
    let mut classifier = Classifier::new(&Stepper::new(&rule, Options::default()));
    let fate =
        classifier.classify(&two.into(), false, Limits::default(), &Budget::default()).unwrap();
    assert_eq!(proven(&fate), (Kind::Oscillator, 0, 10, (0, 0)));
    assert_eq!(fate.objects.unwrap().total(), 2);
}
