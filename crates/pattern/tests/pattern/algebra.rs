//! The algebra, on cells and on trees, against a plain map from positions to states.

use std::collections::BTreeMap;

use ca_pattern::{Cell, Cells, Needle, Pattern, Point, Rect, SetOperation, TooLarge, Transform};
use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;

use crate::samples::{GLIDER, any_cells, as_tree, full, seeded};

type Model = BTreeMap<(i64, i64), u8>;

fn model(cells: &Cells) -> Model {
    cells.iter().map(|cell| ((cell.x, cell.y), cell.state)).collect()
}

fn cells_of(model: impl IntoIterator<Item = ((i64, i64), u8)>) -> Cells {
    model.into_iter().map(|((x, y), state)| Cell { x, y, state }).collect()
}

/// The cells held flat and as a tree, each around an origin of its own.
fn both_forms(cells: &Cells, (x, y): (i64, i64)) -> [Pattern; 2] {
    let local = cells.translated(-x, -y);
    [Pattern::from(local.clone()), as_tree(&local)].map(|it| it.r#move(x, y))
}

fn offset() -> impl Strategy<Value = (i64, i64)> {
    (-300_i64..300, -300_i64..300)
}

fn block() -> Cells {
    Cells::from_iter([(0, 0), (1, 0), (0, 1), (1, 1)])
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn set_operations(a in any_cells(), b in any_cells(), from in offset(), to in offset()) {
        type Meaning = fn(Option<u8>, Option<u8>) -> Option<u8>;
        let meanings: [(SetOperation, Meaning); 4] = [
            (SetOperation::Union, |a, b| b.or(a)),
            (SetOperation::Difference, |a, b| a.filter(|_| b.is_none())),
            (SetOperation::Intersection, |a, b| b.and(a)),
            (SetOperation::ExclusiveOr, Option::xor),
        ];
        let (left, right) = (model(&a), model(&b));
        for (operation, meaning) in meanings {
            let state = |at| Some((at, meaning(left.get(&at).copied(), right.get(&at).copied())?));
            let expected = cells_of(left.keys().chain(right.keys()).copied().filter_map(state));
            for a in both_forms(&a, from) {
                for b in both_forms(&b, to) {
                    let result = a.combine(operation, &b).unwrap();
                    prop_assert_eq!(&result.to_cells().unwrap(), &expected, "{:?}", operation);
                }
            }
        }
    }

    #[test]
    fn comparing(cells in any_cells(), origin in offset()) {
        let [flat, tree] = both_forms(&cells, origin);
        prop_assert!(flat.same_cells(&tree).unwrap());
        let changed = cells.map_states(|state| if state == 2 { 1 } else { state });
        prop_assert_eq!(tree.same_cells(&changed.clone().into()).unwrap(), changed == cells);
    }

    #[test]
    fn turning(cells in any_cells(), origin in offset()) {
        let Rect { x, y, width, height } = cells.bounds().unwrap_or(block().bounds().unwrap());
        let mapped = |map: &dyn Fn(i64, i64) -> (i64, i64)| {
            let local = cells.iter().map(|it| (map(it.x - x, it.y - y), it.state));
            cells_of(local).translated(x, y)
        };
        for pattern in both_forms(&cells, origin) {
            for transform in Transform::SQUARE.into_iter().chain([Transform::from_matrix([1, -1, 1, 0])]) {
                let turned = pattern.transformed(transform).unwrap();
                prop_assert_eq!(turned.to_cells().unwrap(), cells.transformed(transform));
            }
            let turned = pattern.rotate(-270).unwrap().to_cells().unwrap();
            prop_assert_eq!(turned, mapped(&|x, y| (height - 1 - y, x)));
            prop_assert_eq!(pattern.flip_x().to_cells().unwrap(), mapped(&|x, y| (width - 1 - x, y)));
            prop_assert_eq!(pattern.flip_y().to_cells().unwrap(), mapped(&|x, y| (x, height - 1 - y)));
            prop_assert_eq!(pattern.at(x + 5, y - 7).to_cells().unwrap(), cells.translated(5, -7));
        }
    }

    #[test]
    fn cropping(
        cells in any_cells(), origin in offset(),
        (x, y, width, height) in (-150_i64..50, -16_i64..8, 0_i64..300, 0_i64..30),
    ) {
        let rect = Rect { x, y, width, height };
        let expected: Cells = cells.iter().filter(|it| rect.contains(it.x, it.y)).collect();
        for pattern in both_forms(&cells, origin) {
            prop_assert_eq!(&pattern.crop(&rect.at(&Point::default())).to_cells().unwrap(), &expected);
        }
    }

    #[test]
    fn tiling(cells in any_cells(), nx in 0_i64..7, ny in 0_i64..4, dx in -70_i64..70, dy in -30_i64..30) {
        let mut expected = Model::new();
        for copy in 0..nx * ny {
            expected.extend(model(&cells.translated(copy % nx * dx, copy / nx * dy)));
        }
        let expected = cells_of(expected);
        for pattern in both_forms(&cells, (3, 5)) {
            let tiled = pattern.tile(nx as u64, ny as u64, dx, dy).unwrap();
            prop_assert_eq!(&tiled.to_cells().unwrap(), &expected);
        }
    }
}

#[test]
fn a_huge_tree_is_edited_without_expanding_it() {
    let square = Pattern::from(full(2000));
    let area = BigUint::from(1_u8) << 4000;
    let block = Pattern::from(block());
    assert_eq!((&square + &block.at(-1, 5)).unwrap().population(), &area + 2_u8);
    assert_eq!((&square - &block.at(77, 5)).unwrap().population(), &area - 4_u8);
    let side = BigUint::from(1_u8) << 2000;
    assert_eq!((&square ^ &square.r#move(3, 0)).unwrap().population(), side * 6_u8);
    let window = Rect { x: -5, y: 9, width: 1 << 40, height: 3 }.at(&Point::default());
    assert_eq!(square.flip_x().crop(&window).population(), (3 * ((1_u64 << 40) - 5)).into());
}

#[test]
fn distant_and_numerous_copies_become_a_tree() {
    let block = Pattern::from(block());
    let field = block.tile(1_000_000_000, 1_000_000_000, 5, 3).unwrap();
    assert_eq!(field.population(), 4_000_000_000_000_000_000_u64.into());
    let far = block.r#move(BigInt::from(1) << 100, 0);
    let pair = (&block + &far).unwrap();
    assert_eq!((&pair - &far).unwrap().to_cells(), block.to_cells());
    let beyond = block.r#move(BigInt::from(1) << 3000, 0);
    assert_eq!((&block + &beyond).unwrap_err(), TooLarge::Tree);
}

#[test]
fn a_needle_is_found_and_replaced_in_every_orientation() {
    let glider = Cells::from_iter(GLIDER);
    let marker = cells_of([((0, 0), 2), ((3, 1), 1)]);
    let scatter = |cells: &Cells| {
        let copies = (0..).zip(Transform::SQUARE);
        copies.fold(block().translated(-9, 0), |all, (place, transform)| {
            &all + &cells.transformed(transform).translated(61 * place, 10 * place)
        })
    };
    for pattern in both_forms(&scatter(&glider), (7, -2)) {
        let found = pattern.find(Needle::new(&glider)).unwrap();
        let places: Vec<_> = found.into_iter().map(|it| (it.offset, it.transform)).collect();
        let offsets = (0..).map(|place| Point::new(61 * place, 10 * place));
        assert_eq!(places, offsets.zip(Transform::SQUARE).collect::<Vec<_>>());
        assert_eq!(pattern.find(Needle::new(&block())).unwrap().len(), 1);
        let replaced = pattern.replace(Needle::new(&glider), &marker).unwrap();
        assert_eq!(replaced.to_cells().unwrap(), scatter(&marker));
    }
}

#[test]
fn a_match_needs_its_margin_and_its_states() {
    let row = Pattern::from(Cells::from_iter((0..5).map(|x| (x, 0))));
    let domino = Cells::from_iter([(0, 0), (1, 0)]);
    let mut needle = Needle::new(&domino);
    assert_eq!(row.find(needle).unwrap(), []);
    needle.margin = 0;
    assert_eq!(row.find(needle).unwrap().len(), 4);
    assert_eq!(row.map_states(|_| 3).find(needle).unwrap(), []);
    let rest = row.replace(needle, &Cells::default()).unwrap();
    assert_eq!(rest.to_cells().unwrap(), Cells::from_iter([(4, 0)]));
}

#[test]
fn a_needle_is_found_in_a_tree_too_large_to_expand() {
    let field = Pattern::from(block()).tile(1 << 30, 1 << 30, 4, 4).unwrap();
    let glider = Cells::from_iter(GLIDER);
    let pattern = (&field + &Pattern::from(glider.clone()).at(-9, 1000)).unwrap();
    let found = pattern.find(Needle::new(&glider)).unwrap();
    assert_eq!(found.into_iter().map(|it| it.offset).collect::<Vec<_>>(), [Point::new(-9, 1000)]);
    assert_eq!(pattern.find(Needle::new(&block())).unwrap_err(), TooLarge::Matches);
}
