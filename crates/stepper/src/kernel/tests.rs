//! Kernels against the rule's table, cell by cell.

use ca_rule::{Counts, Neighbourhood, Rule, Table};

use super::circuit::Circuit;
use super::{Kernels, Lanes, Phase, Shape, Vector};
use crate::SimdLevel;

pub fn noise(seed: u64) -> impl FnMut() -> u64 {
    let mut state = seed;
    move || {
        state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed ^ mixed >> 27
    }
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
        let step = |rows: Vec<Vec<u8>>, _| {
            let next = |x: usize, y: usize| {
                let is_alive = |&(dx, dy): &(i8, i8)| {
                    let row = &rows[(y + height).wrapping_add_signed(dy.into()) % height];
                    row.get(x.wrapping_add_signed(dx.into())) == Some(&1)
                };
                let square = (0..9).map(|cell| (cell % 3 - 1, cell / 3 - 1));
                let index = square.filter(is_alive).map(|(dx, dy)| Table::bit(dx, dy)).sum();
                rule.next_state(rows[y][x], rule.table().unwrap().get(index))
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
                let kernel = kernels.for_block(shape.lanes, shape.rows);
                let is_interpreted = matches!(kernel.phases[0], Phase::Interpreted(..));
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
fn life_takes_the_three_gates_that_one_would_write() {
    // (ones | centre) & twos & !fours
    let life = Rule::life();
    assert_eq!(Circuit::new(life.table().unwrap(), &life).gates.len(), 3);
}
