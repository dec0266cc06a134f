//! The lists against the definition: objects thrown at each other at random, and followed with the
//! reference stepper, collide in a way that is listed exactly once.

use std::collections::HashSet;

use ca_classify::Classifier;
use ca_collide::{Collider, Periodic};
use ca_pattern::{Cells, Transform};
use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stepper, reference_step};

const GLIDER: &str = "xq4_153";

struct Lab {
    rule: Rule,
    classifier: Classifier,
    objects: Vec<Cells>,
    max_delay: u32,
}

/// The parity of the first interaction and the least image of the cells then.
type Identity = (bool, Cells);

impl Lab {
    fn new(rule: &str, apgcodes: &[&str], max_delay: u32) -> Self {
        let rule: Rule = rule.parse().unwrap();
        let classifier = Classifier::new(&Stepper::new(&rule, Options::default()));
        let objects = apgcodes.iter().map(|it| Cells::from_apgcode(it, rule.states()).unwrap());
        Self { objects: objects.collect(), rule, classifier, max_delay }
    }

    fn symmetries(&self) -> Vec<Transform> {
        self.rule.symmetries().into_iter().map(Transform::from_matrix).collect()
    }

    fn step(&self, cells: &Cells, generation: u32) -> Cells {
        reference_step(&self.rule, cells, generation % 2 == 1)
    }

    /// The collision that these objects make within so many generations, and its delay.
    fn follow(&self, objects: &[Cells], generations: u32) -> Option<(Identity, u32)> {
        let sum = |parts: &[Cells]| parts.iter().fold(Cells::default(), |all, part| &all + part);
        let (mut groups, mut first) = (objects.to_vec(), None);
        for generation in 0..generations {
            let next: Vec<Cells> = groups.iter().map(|it| self.step(it, generation)).collect();
            let differs = |now: &[Cells], next: &[Cells]| {
                sum(next).population() != next.iter().map(Cells::population).sum()
                    || self.step(&sum(now), generation) != sum(next)
            };
            let pair = |parts: &[Cells], index: usize| {
                [parts[index].clone(), parts[(index + 1) % parts.len()].clone()]
            };
            let reacting: Vec<usize> = (0..groups.len())
                .filter(|&it| differs(&pair(&groups, it), &pair(&next, it)))
                .collect();
            if reacting.is_empty() && (groups.len() == 2 || !differs(&groups, &next)) {
                groups = next;
                continue;
            }
            let (since, identity) = first.get_or_insert_with(|| {
                let image = |turn| sum(&groups).transformed(turn).at_origin();
                let least = self.symmetries().into_iter().map(image).min().unwrap();
                (generation, (self.rule.alternates() && generation % 2 == 1, least))
            });
            if let ([index], 3) = (&reacting[..], groups.len()) {
                let reaction = self.step(&sum(&pair(&groups, *index)), generation);
                let apart = [reaction, next[(index + 2) % 3].clone()];
                if !differs(&groups, &apart) {
                    groups = apart.into();
                    continue;
                }
            }
            return Some((identity.clone(), generation - *since));
        }
        None
    }

    /// Each listed collision, after checking that it comes from infinity and is listed once.
    fn listed(&mut self) -> HashSet<Identity> {
        let (stepper, budget) = (self.classifier.stepper().clone(), Budget::default());
        let periodic = |cells| Periodic::new(&stepper, cells, false, &budget).unwrap();
        let collider =
            Collider::new(&stepper, self.objects.iter().map(periodic).collect()).unwrap();
        let mut listed = HashSet::new();
        for start in collider.with_max_delay(self.max_delay).starts(&budget).map(Result::unwrap) {
            self.classifier.check_past(&start.cells, false, &budget).unwrap();
            let objects = self.classifier.placed_objects(&start.cells, false, &budget).unwrap();
            let objects: Vec<Cells> = objects.into_iter().map(|object| object.cells).collect();
            assert_eq!(objects.len(), self.objects.len(), "{}", start.cells.to_rle());
            let (identity, delay) = self.follow(&objects, 1000).unwrap();
            assert_eq!(delay, start.delay.unwrap_or(0), "{}", start.cells.to_rle());
            assert!(listed.insert(identity), "{} is listed twice", start.cells.to_rle());
        }
        listed
    }

    /// Checks the list against this many throws, and returns its length.
    fn check(mut self, throws: u32) -> usize {
        let listed = self.listed();
        let (mut random, symmetries, mut hits) =
            (fastrand::Rng::with_seed(1), self.symmetries(), 0);
        let spread = self.objects.len() as i64 + 2;
        for _ in 0..throws {
            // Each is taken back alone from a place near the origin.
            let mut objects = Vec::new();
            for object in &self.objects {
                let turned = object.transformed(symmetries[random.usize(..symmetries.len())]);
                let near =
                    turned.translated(random.i64(-spread..spread), random.i64(-spread..spread));
                let back = 32 + random.u64(..8) * if self.rule.alternates() { 2 } else { 1 };
                objects
                    .push(self.classifier.rewind(&near, false, back, &Budget::default()).unwrap());
            }
            let all = objects.iter().fold(Cells::default(), |all, part| &all + part);
            let budget = &Budget::default();
            let parts = self.classifier.placed_objects(&all, false, budget).unwrap();
            if parts.len() == objects.len()
                && parts.iter().all(|part| objects.contains(&part.cells))
                && self.classifier.check_past(&all, false, budget).is_ok()
                && let Some((identity, delay)) = self.follow(&objects, 60)
                && delay <= self.max_delay
            {
                assert!(listed.contains(&identity), "{} is not listed", all.to_rle());
                hits += 1;
            }
        }
        assert!(hits >= 10, "only {hits} throws collide");
        listed.len()
    }
}

#[test]
fn two_objects_in_life() {
    assert_eq!(Lab::new("B3/S23", &[GLIDER, GLIDER], 0).check(200), 71);
    assert_eq!(Lab::new("B3/S23", &["xs4_33", GLIDER], 0).check(100), 6);
    Lab::new("B3/S23", &[GLIDER, "xq4_6frc"], 0).check(100);
}

#[test]
fn three_objects_in_life() {
    Lab::new("B3/S23", &["xs4_33", "xs5_253", GLIDER], 2).check(400);
}

#[test]
fn other_rules() {
    Lab::new("B36/S23", &[GLIDER, "xp2_7"], 0).check(100);
    Lab::new("B2/S/C3", &["xq1_3_03", "xq1_3_03"], 0).check(100);
}
