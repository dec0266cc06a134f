//! Kernels against the rule's table, cell by cell.

use ca_rule::{Counts, Neighbourhood, Rule, Table};

use super::families::decaying;
use super::{Kernels, Lanes, Phase, Shape, Vector};
use crate::SimdLevel;

fn noise(seed: u64) -> impl FnMut() -> u64 {
    let mut random = fastrand::Rng::with_seed(seed);
    move || random.u64(..)
}

/// Rules of every kind without B0, from trivial circuits to ones that spill.
pub fn sample_rules() -> Vec<Rule> {
    let mut random = noise(7);
    let named = [
        "B3/S23",
        "B/S",
        "B/S012345678",
        "B2/S34H",
        "B13/S02V",
        "B2-a/S12",
        "W110",
        "B2/S345/4",
        "B2/S/3",
        "B3/S23/201",
    ];
    let mut rules: Vec<Rule> = named.iter().map(|text| text.parse().unwrap()).collect();
    for _ in 0..4 {
        let counts = Counts { birth: random() as u16 & 510, survival: random() as u16 & 511 };
        rules.push(Table::from_counts(counts, Neighbourhood::Moore).into());
        rules.push(
            Table::from_classes(u128::from(random()) << 64 | u128::from(random() & !1)).into(),
        );
        rules.push(Table::from_fn(|index| index != 0 && random() & 1 == 1).into());
    }
    rules
}

pub const SHAPES: [Shape; 4] = [
    Shape { lanes: Lanes::Bits64, rows: 16 },
    Shape { lanes: Lanes::Bits64, rows: 1 },
    Shape { lanes: Lanes::Bits32, rows: 4 },
    Shape { lanes: Lanes::Bits32, rows: 3 },
];

/// A block as rows of states.
pub struct Picture(Vec<Vec<u8>>);

impl Picture {
    pub fn random(rule: &Rule, shape: Shape) -> Self {
        let width = if shape.lanes == Lanes::Bits32 { 32 } else { 64 };
        let mut random = noise(11);
        let mut state =
            || (random() % if random().is_multiple_of(4) { rule.states().into() } else { 2 }) as u8;
        Self((0..256 / width * shape.rows).map(|_| (0..width).map(|_| state()).collect()).collect())
    }

    pub fn advanced(&self, rule: &Rule, generations: u32) -> Self {
        let height = self.0.len();
        let step = |rows: Vec<Vec<u8>>, generation: u32| {
            let next = |x: usize, y: usize| {
                rule.next_cell((x as i64, y as i64), generation % 2 == 1, |dx, dy| {
                    let row = &rows[(y + height).wrapping_add_signed(dy as isize) % height];
                    row.get(x.wrapping_add_signed(dx as isize)).copied().unwrap_or(0)
                })
            };
            (0..height).map(|y| (0..rows[0].len()).map(|x| next(x, y)).collect()).collect()
        };
        Self((0..generations).fold(self.0.clone(), step))
    }

    pub fn block(&self, rule: &Rule, shape: Shape) -> Vec<Vector> {
        let mut block = vec![Vector::ZERO; rule.planes() * shape.rows];
        for (y, row) in self.0.iter().enumerate() {
            for (x, state) in row.iter().enumerate() {
                let bit = y / shape.rows * row.len() + x;
                for plane in 0..rule.planes() {
                    block[plane * shape.rows + y % shape.rows].0[bit / 64] |=
                        u64::from(state >> plane & 1) << (bit % 64);
                }
            }
        }
        block
    }
}

#[test]
fn every_level_and_shape_follows_the_table() {
    for rule in sample_rules() {
        for level in SimdLevel::available() {
            let kernels = Kernels::new(&rule, level).unwrap();
            for (shape, generations) in SHAPES.into_iter().zip([2, 3, 8, 1]) {
                let kernel = kernels.for_block(shape.lanes, shape.rows, true);
                let is_interpreted =
                    matches!(kernel.phases.compiled.get().unwrap()[0], Phase::Interpreted(..));
                assert_eq!(is_interpreted, level == SimdLevel::Portable, "{rule} at {level:?}");
                let picture = Picture::random(&rule, shape);
                let mut block = picture.block(&rule, shape);
                kernel.advance(&mut block, generations, false);
                assert!(
                    block == picture.advanced(&rule, generations).block(&rule, shape),
                    "{rule} {shape:?} {level:?}"
                );
            }
        }
    }
}

#[test]
fn every_other_family_follows_its_definition() {
    let named = [
        "LifeHistory",
        "B2/S34HSuper",
        "LifeSuper",
        "B2-a3/S12Investigator",
        "B3/S23|B2/S1",
        "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0",
        "M0,4,8,12,4,12,12,13,8,12,12,14,12,13,14,15",
    ];
    let mut rules: Vec<Rule> = named.iter().map(|text| text.parse().unwrap()).collect();
    // The first has two kinds of neighbour, and so gets gates.
    for text in ["B2/S345/5", "B3/S23History", "B2/S13VSuper"] {
        let file = text.parse::<Rule>().unwrap().to_rule_file("Copy").unwrap();
        rules.push(Rule::from_rule_file("Copy", &file).unwrap());
    }
    for rule in rules {
        for level in SimdLevel::available() {
            let kernels = Kernels::new(&rule, level).unwrap();
            for (shape, generations) in [(SHAPES[0], 4), (SHAPES[2], 8)] {
                let picture = Picture::random(&rule, shape);
                let mut block = picture.block(&rule, shape);
                kernels.for_block(shape.lanes, shape.rows, true).advance(
                    &mut block,
                    generations,
                    false,
                );
                let expected = picture.advanced(&rule, generations).block(&rule, shape);
                assert!(block == expected, "{rule} {} {shape:?} {level:?}", rule.states());
            }
        }
    }
}

#[test]
fn life_takes_the_three_gates_that_one_would_write() {
    // (ones | centre) & twos & !fours
    let life = Rule::life();
    assert_eq!(decaying(life.table().unwrap(), 2).next.gates.len(), 3);
}
