use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Instant;

use ca_classify::{Catalogue, Stability};
use ca_pattern::Cells;
use ca_rule::{Neighbourhood, Rule, Table};
use ca_stepper::{Budget, Stop, reference_step};

use super::{Enumeration, StillLifes};
use crate::testing::{random_table, tamed};
use crate::{Error, scope};

fn sizes(enumeration: &Enumeration) -> Vec<StillLifes> {
    let mut sizes = Vec::new();
    let keep = |size| {
        sizes.push(size);
        ControlFlow::Continue(())
    };
    enumeration.run(&Budget::default(), keep).unwrap();
    sizes
}

fn counts(rule: &str, max_cells: u32, pseudo: bool) -> Vec<u64> {
    let enumeration = Enumeration::new(&rule.parse().unwrap(), max_cells).pseudo(pseudo);
    sizes(&enumeration).iter().map(|size| size.count).collect()
}

#[test]
fn published_counts_are_reproduced() {
    assert_eq!(counts("B3/S12345", 9, false), [0, 2, 1, 5, 7, 18, 40, 197, 669]);
    assert_eq!(counts("B36/S23", 13, false)[3..], [2, 1, 4, 4, 9, 9, 25, 44, 111, 218]);
    // A019473 and A056613.
    let strict = [2, 1, 5, 4, 9, 10, 25, 46, 121, 240, 619, 1353, 3286];
    assert_eq!(counts("B3/S23", 16, false)[3..], strict);
    assert_eq!(counts("B3/S23", 16, true)[7..], [1, 1, 7, 16, 55, 110, 279, 620, 1645]);
}

#[test]
fn rules_without_death_have_the_polyominoes_of_their_lattice() {
    // A030222, joined at edges or corners, and A018190, the polyhexes without a hole.
    assert_eq!(counts("B/S012345678", 7, false), [1, 2, 5, 22, 94, 524, 3031]);
    assert_eq!(counts("B6/S0123456H", 7, false), [1, 1, 3, 7, 22, 81, 331]);
}

/// The definitions, applied literally.
struct Oracle {
    rule: Rule,
    table: Table,
}

type Place = (i64, i64);

impl Oracle {
    fn around(&self, (x, y): Place, mask: usize) -> impl Iterator<Item = (Place, usize)> {
        let offsets = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
        let cell = move |(dx, dy)| ((x + i64::from(dx), y + i64::from(dy)), Table::bit(dx, dy));
        offsets.map(cell).filter(move |(_, bit)| mask & bit != 0)
    }

    fn picture(&self, cells: &[Place], centre: Place) -> usize {
        let offsets = cells.iter().map(|(x, y)| (x - centre.0, y - centre.1));
        let near = offsets.filter(|(dx, dy)| dx.abs() < 2 && dy.abs() < 2);
        near.map(|(dx, dy)| Table::bit(dx as i8, dy as i8)).sum()
    }

    fn is_stable(&self, cells: &[Place]) -> bool {
        let stays = |place| self.table.get(self.picture(cells, place)) == cells.contains(&place);
        cells.iter().all(|&cell| stays(cell))
            && cells.iter().all(|&cell| self.around(cell, 511).all(|(place, _)| stays(place)))
    }

    fn touch(&self, a: Place, b: Place) -> bool {
        let is_hexagonal = self.table.neighbourhood() == Neighbourhood::Hexagonal;
        let mask = if is_hexagonal { Neighbourhood::Hexagonal.mask() } else { 511 };
        self.around(a, mask).any(|(place, _)| place == b)
    }

    fn crowd(&self, cells: &[Place], a: Place, b: Place) -> bool {
        let read = self.table.neighbourhood().mask();
        self.around(a, read).any(|(gap, _)| {
            let picture = self.picture(cells, gap);
            !cells.contains(&gap)
                && self.around(gap, read).any(|(place, _)| place == b)
                && (0..picture).any(|part| part & picture == part && self.table.get(part))
        })
    }

    /// Whether some islands, or all if `whole` allows, are stable and the rest divides likewise.
    fn divides(&self, islands: &[Vec<Place>], whole: bool) -> bool {
        let subsets = (1..(1_usize << islands.len()) - usize::from(!whole)).step_by(2);
        islands.is_empty()
            || subsets.into_iter().any(|subset| {
                let side = |wanted| (0..islands.len()).filter(move |i| subset >> i & 1 == wanted);
                let [rest, part] =
                    [0, 1].map(|bit| side(bit).map(|i| islands[i].clone()).collect::<Vec<_>>());
                self.is_stable(&part.concat()) && self.divides(&rest, true)
            })
    }

    fn canonical(&self, cells: &Cells) -> Cells {
        let image = |symmetry| cells.transformed(symmetry).at_origin();
        scope::symmetries(&self.rule).into_iter().map(image).min().unwrap()
    }

    /// The strict and the pseudo still lifes among some sets of cells.
    fn sort(&self, candidates: impl Iterator<Item = Vec<Place>>) -> [BTreeSet<Cells>; 2] {
        let mut found = [BTreeSet::new(), BTreeSet::new()];
        for cells in candidates.filter(|cells| self.is_stable(cells)) {
            let pseudo = self.divides(&components(&cells, |a, b| self.touch(a, b)), false);
            let linked = |a, b| self.touch(a, b) || self.crowd(&cells, a, b);
            if !pseudo || components(&cells, linked).len() == 1 {
                found[usize::from(pseudo)].insert(self.canonical(&cells.iter().copied().collect()));
            }
        }
        found
    }
}

fn components(cells: &[Place], joined: impl Fn(Place, Place) -> bool) -> Vec<Vec<Place>> {
    let mut components: Vec<Vec<Place>> = Vec::new();
    for &cell in cells {
        let meets = |component: &mut Vec<Place>| component.iter().any(|&other| joined(cell, other));
        let merged = components.extract_if(.., meets).flatten().chain([cell]).collect();
        components.push(merged);
    }
    components
}

#[test]
fn random_rules_agree_with_brute_force_in_a_box() {
    const MAX_CELLS: u32 = 6;
    let mut random = fastrand::Rng::with_seed(8);
    let (mut several_islands, mut pseudos) = (0, 0);
    for number in 0..18 {
        let rule = Rule::from(tamed(random_table(number, &mut random)));
        let oracle = Oracle { table: *rule.table().unwrap(), rule: rule.clone() };
        let (width, height) = [(5, 4), (6, 3), (4, 4)][number / 6];
        let left_column: u32 = (0..height).map(|y| 1 << (y * width)).sum();
        let pictures = (0_u32..1 << (width * height)).filter(|picture| {
            picture.count_ones() <= MAX_CELLS
                && picture % (1 << width) != 0
                && picture & left_column != 0
        });
        let places = |picture: u32| {
            (0..width * height)
                .filter(|i| picture >> i & 1 == 1)
                .map(|i| (i % width, i / width))
                .collect()
        };
        let fits = |cells: &Cells| {
            let mut boxes =
                scope::symmetries(&rule).into_iter().filter_map(|s| cells.transformed(s).bounds());
            boxes.any(|rect| rect.width <= width && rect.height <= height)
        };
        for (pseudo, expected) in [false, true].into_iter().zip(oracle.sort(pictures.map(places))) {
            let enumeration = Enumeration::new(&rule, MAX_CELLS).pseudo(pseudo).listed(true);
            let apgcodes = sizes(&enumeration).into_iter().flat_map(|size| size.apgcodes);
            let decode = |code: String| oracle.canonical(&Cells::from_apgcode(&code, 2).unwrap());
            let listed: Vec<Cells> = apgcodes.map(decode).collect();
            assert_eq!(listed.iter().collect::<BTreeSet<_>>().len(), listed.len(), "{rule}");
            assert!(
                listed.iter().take(200).all(|cells| reference_step(&rule, cells, false) == *cells)
            );
            let in_box: BTreeSet<Cells> = listed.into_iter().filter(fits).collect();
            assert_eq!(in_box, expected, "{rule}, pseudo: {pseudo}");

            let is_scattered = |cells: &&Cells| {
                let places: Vec<Place> = cells.iter().map(|cell| (cell.x, cell.y)).collect();
                components(&places, |a, b| oracle.touch(a, b)).len() > 1
            };
            *(if pseudo { &mut pseudos } else { &mut several_islands }) +=
                in_box.iter().filter(is_scattered).count();
        }
    }
    assert!(several_islands > 10 && pseudos > 10, "{several_islands}, {pseudos}");
}

#[test]
fn the_classifier_gives_the_same_verdicts() {
    for (rule, max_cells) in
        [("B3/S23", 13), ("B3/S12345", 8), ("B2-a35/S013", 6), ("B24/S012H", 6), ("B3/S01V", 6)]
    {
        let rule: Rule = rule.parse().unwrap();
        let mut catalogue = Catalogue::new(&rule);
        for pseudo in [false, true] {
            let enumeration = Enumeration::new(&rule, max_cells).pseudo(pseudo).listed(true);
            for apgcode in sizes(&enumeration).into_iter().flat_map(|size| size.apgcodes) {
                let verdict = catalogue.stability(&Cells::from_apgcode(&apgcode, 2).unwrap());
                let expected = if pseudo { Stability::Pseudo } else { Stability::Strict };
                assert_eq!(verdict, Some(expected), "{apgcode} in {rule}");
            }
        }
    }
}

#[test]
fn threads_change_nothing() {
    let enumeration = Enumeration::new(&"B3/S1234".parse().unwrap(), 9).listed(true);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| sizes(&enumeration))
    });
    assert_eq!(one, three);
}

#[test]
fn limits_stop_it() {
    let life = Enumeration::new(&Rule::life(), 40);
    let late = Budget::default().with_deadline(Instant::now());
    assert_eq!(life.run(&late, |_| panic!("too late")), Err(Error::Stopped(Stop::Timeout)));

    let mut complete = 0;
    let cramped = life.listed(true).max_memory(10_000).run(&Budget::default(), |size| {
        complete = size.cells;
        ControlFlow::Continue(())
    });
    assert_eq!((cramped, complete), (Err(Error::Stopped(Stop::Memory)), 8));
}
