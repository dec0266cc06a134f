//! A tree answers as the flat cells do.

use ca_pattern::{Cells, Node, Pattern, Point, TooLarge, Tree, TreeBuilder};
use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;

use crate::samples::{any_cells, as_tree, full, seeded};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn measures_agree(cells in any_cells(), state in 1_u8..5) {
        let (flat, tree) = (Pattern::from(cells.clone()), as_tree(&cells));
        prop_assert_eq!(tree.population(), flat.population());
        prop_assert_eq!(tree.bounds(), flat.bounds());
        prop_assert_eq!(tree.max_state(), cells.iter().map(|it| it.state).max().unwrap_or(0));
        prop_assert_eq!(&tree.to_cells().unwrap(), &cells);

        let odd: Cells = cells.iter().filter(|it| it.state % 2 == 1).map(|it| (it.x, it.y)).collect();
        for pattern in [flat, tree] {
            prop_assert_eq!(pattern.has_state(state), cells.iter().any(|it| it.state == state));
            prop_assert_eq!(&pattern.map_states(|state| state % 2).to_cells().unwrap(), &odd);
        }
    }
}

#[test]
fn a_huge_tree_is_counted_and_not_expanded() {
    let pattern = Pattern::from(full(1000));
    let side = BigUint::from(1_u8) << 1000;
    assert_eq!(pattern.population(), &side * &side);
    assert_eq!(pattern.bounds().unwrap().width, side);
    assert_eq!(pattern.flatten().unwrap_err(), TooLarge::Population(pattern.population()));
}

#[test]
fn a_small_pattern_deep_in_a_tree_flattens() {
    let mut builder = TreeBuilder::default();
    let leaf = builder.leaf(&[0b111 << 9]);
    let root = (4..=1000).fold(leaf, |node, level| builder.branch(level, [0, 0, 0, node]));
    let pattern = Pattern::from(builder.finish(root));
    assert_eq!(pattern.to_cells().unwrap_err(), TooLarge::Coordinates);

    let back: BigInt = 8 - (BigInt::from(1) << 1000);
    let cells = pattern.translated(&Point::new(back.clone(), back)).to_cells().unwrap();
    assert_eq!(cells, [(1, 1), (2, 1), (3, 1)].into_iter().collect());
}

#[test]
fn far_cells_cost_a_few_nodes() {
    let cells: Cells = [(-1_000_000_000, 5), (1_000_000_000, 1 << 40)].into_iter().collect();
    assert!(Pattern::from(cells.clone()).to_tree().1.root() < 90);
    assert_eq!(as_tree(&cells).to_cells().unwrap(), cells);
}

#[test]
fn the_builder_shares_equal_nodes_and_drops_unused_ones() {
    let mut builder = TreeBuilder::default();
    builder.leaf(&[5]);
    let (first, second) = (builder.leaf(&[1, 0]), builder.leaf(&[1]));
    assert_eq!((builder.leaf(&[0]), builder.branch(9, [0; 4])), (Tree::EMPTY, Tree::EMPTY));
    let root = builder.branch(4, [first, 0, 0, second]);
    let tree = builder.finish(root);
    let branch = Node::Branch { level: 4, children: [1, 0, 0, 1] };
    assert_eq!(tree.nodes().collect::<Vec<_>>(), [Node::Empty, Node::Leaf(&[1]), branch]);
}
