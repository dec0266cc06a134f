use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use ca_pattern::{Cells, Transform};
use ca_rule::Rule;
use ca_stepper::{Budget, Stop, reference_step};

use super::{Ending, RowSearch, ShipQuestion, ShipSymmetry, Step};
use crate::testing::with_threads;
use crate::{Error, scope};

const SYMMETRIES: [ShipSymmetry; 4] =
    [ShipSymmetry::None, ShipSymmetry::Mirror, ShipSymmetry::Gutter, ShipSymmetry::Glide];

/// Ships of every symmetry, orthogonal and diagonal, with their rules and periods. Those that are
/// not Life's came out of random soups in random rules.
const SHIPS: [(&str, u32, &str); 16] = [
    ("B3/S23", 4, "bo$2bo$3o!"),
    ("B3/S23", 4, "bo2bo$o$o3bo$4o!"),
    ("B3/S23", 4, "4bo$5b2o$4b2o2$obo$b2o$bo!"),
    ("B2ce4c8/S14cj5r", 4, "o$obo!"),
    ("B2cei3ny5r/S13r4ty6i", 6, "o$obo!"),
    ("B2ce4c5n8/S012ci3r4qy", 3, "obo2$2bo!"),
    ("B2-ck4a5ay6e7c/S1c3cn4kn5qy", 2, "o$o$3o!"),
    ("B3-y4qrt6e7e8/S1c23ci4jqt5ai6a8", 3, "3ob3o$bo3bo!"),
    // At the speed of light.
    ("B2a3in/S3n7e", 2, "o2$2o!"),
    ("B2-ci6a7e/S2e5j6i7e", 1, "2ob2o$bobo!"),
    (
        "MAPAACABAAABIUAARQAUAEEEgQEICEEAAEAAAFUEkAAAkiACgYEAQEAEiAgWoggAMCAAAgPEAEAEkgAUAAgCkgggA",
        2,
        "o!",
    ),
    // On a flashing background.
    ("B012an34-kqw7/S01c2-n34ajnq6ce", 4, "2o2$o!"),
    ("B012aik3-e4-n/S01c23-k4w5r6a", 4, "o2$2o!"),
    ("B012ck34-ajz5c6k/S01c2-i3-a4w6e", 2, "o$2o!"),
    ("B012-a3-akr45nr7/S012-k34jqw5ny", 2, "2ob2o$bobo!"),
    ("B012-ac3-e45n/S01234ajqw6a", 4, "2o2$bo!"),
];

/// The question that a ship answers, but for its width and symmetry.
fn asked_of(rule: &Rule, period: u32, ship: &Cells) -> ShipQuestion {
    let step = |cells, time| reference_step(rule, &cells, time % 2 == 1);
    let later = (0..period).fold(ship.clone(), step);
    assert_eq!(later.at_origin(), ship.at_origin());
    let (from, to) = (ship.bounds().unwrap(), later.bounds().unwrap());
    ShipQuestion::new(rule, 0, period, ((to.x - from.x) as i32, (to.y - from.y) as i32))
}

fn life(width: u32, period: u32, displacement: (i32, i32), symmetry: ShipSymmetry) -> ShipQuestion {
    ShipQuestion { symmetry, ..ShipQuestion::new(&Rule::life(), width, period, displacement) }
}

fn start(question: &ShipQuestion) -> RowSearch {
    RowSearch::new(question, &Budget::default()).unwrap()
}

/// At most so many ships, and the ending if that came first.
fn ships(search: &mut RowSearch, most: usize) -> (Vec<Cells>, Option<Ending>) {
    let mut ships = Vec::new();
    while ships.len() < most {
        match search.step(&Budget::default()).unwrap() {
            Step::Found(find) => ships.push(find.cells),
            Step::Ended(ending) => return (ships, Some(ending)),
            Step::Working => {}
        }
    }
    (ships, None)
}

fn generations(question: &ShipQuestion, ship: &Cells) -> Vec<Cells> {
    let mut generations = vec![ship.clone()];
    for time in 0..question.period as usize - 1 {
        generations.push(reference_step(&question.rule, &generations[time], time % 2 == 1));
    }
    generations
}

fn canonical(question: &ShipQuestion, ship: &Cells) -> Cells {
    let (generations, transforms) = (generations(question, ship), question.transforms());
    let phases = generations.iter().step_by(1 + usize::from(question.rule.alternates()));
    let images =
        |phase| transforms.iter().map(move |&it| Cells::transformed(phase, it).at_origin());
    phases.flat_map(images).min().unwrap()
}

/// Whether a ship has the width and the symmetry, going by its cells alone.
fn answers(question: &ShipQuestion, ship: &Cells) -> bool {
    let (dx, dy) =
        (question.displacement.0.signum().into(), question.displacement.1.signum().into());
    let generations = generations(question, ship);
    let lanes: BTreeSet<i64> =
        generations.iter().flat_map(Cells::iter).map(|cell| cell.x * dy - cell.y * dx).collect();
    let (first, last) = (*lanes.first().unwrap(), *lanes.last().unwrap());
    let mirror = Transform::SQUARE[1..].iter().find(|it| it.apply(dx, dy) == (dx, dy)).unwrap();
    let is_image = |other: &Cells| ship.transformed(*mirror).at_origin() == other.at_origin();
    let spare = i64::from(question.width) - (last - first + 1);
    let is_centred = question.is_diagonal() || spare % 2 == 0;
    spare >= 0
        && match question.symmetry {
            ShipSymmetry::None => true,
            ShipSymmetry::Mirror => is_centred && is_image(ship),
            ShipSymmetry::Glide => is_centred && is_image(&generations[generations.len() / 2]),
            ShipSymmetry::Gutter => {
                is_image(ship) && (first + last) % 2 == 0 && !lanes.contains(&((first + last) / 2))
            }
        }
}

#[cfg(feature = "sat")]
#[test]
fn it_agrees_with_the_box_search_in_random_rules() {
    use std::ops::ControlFlow;

    use ca_rule::Table;

    use crate::Search;
    use crate::testing::{flashing_between, tamed, with_ships};

    let mut random = fastrand::Rng::with_seed(19);
    // The kinds of question that had a ship in the box, and how many had none at all.
    let (mut kinds, mut proofs) = (BTreeSet::new(), 0);
    for number in 0..400 {
        // Random rules seldom have slow ships, so half are one step away from a rule that has.
        let (rule, period, moved) = if number % 2 == 0 {
            let (rule, period, rle) = *random.choice(&SHIPS).unwrap();
            let rule: Rule = rule.parse().unwrap();
            let turn = *random.choice(&scope::symmetries(&rule)).unwrap();
            let ship = Cells::from_rle(rle).unwrap().transformed(turn);
            let (old, changed) = (rule.table().unwrap(), 1 << random.u32(..102));
            let changed = tamed(Table::from_classes(changed));
            let table = Table::from_fn(|at| old.get(at) != (at % 511 != 0 && changed.get(at)));
            (Rule::from(table), period, asked_of(&rule, period, &ship).displacement)
        } else {
            let (table, flipped) = (with_ships(&mut random), random.usize(1..512));
            let table = match random.u8(..6) {
                0 => flashing_between(table, with_ships(&mut random)),
                1 => Table::from_fn(|index| table.get(index) != (index == flipped)),
                _ => table,
            };
            let period = *random.choice(&[1, 2, 2, 3, 4, 4, 4, 5, 6]).unwrap();
            let shift = random.i32(1..=period.min(2) as i32);
            let turn = *random.choice(&Transform::SQUARE).unwrap();
            let (dx, dy) = turn.apply(shift.into(), (shift * random.i32(0..=1)).into());
            (Rule::from(table), period, (dx as i32, dy as i32))
        };
        let mut boxed = Vec::new();
        let keep = |find: crate::Find| {
            boxed.push(find.cells);
            if boxed.len() < 12 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let search = Search::periodic(&rule, (5, 5), period, moved).all(true).strict(true);
        search.run(&Budget::default(), keep).unwrap();

        for symmetry in SYMMETRIES {
            let halves = matches!(symmetry, ShipSymmetry::Mirror | ShipSymmetry::Gutter);
            let width =
                random.u32(3..=if halves { 7 } else { 5 }) + u32::from(moved.0 * moved.1 != 0);
            let question =
                ShipQuestion { symmetry, ..ShipQuestion::new(&rule, width, period, moved) };
            if question.check().is_err() {
                continue;
            }
            let search = if random.bool() { start(&question) } else { start(&question).sparse() };
            let (found, ending) = ships(&mut search.endless(true), 30);
            assert!(found.iter().all(|ship| answers(&question, ship)), "{question}");
            let forms: BTreeSet<_> = found.iter().map(|ship| canonical(&question, ship)).collect();
            assert_eq!(forms.len(), found.len(), "{question}");
            for ship in boxed.iter().filter(|ship| answers(&question, ship)) {
                let is_listed = forms.contains(&canonical(&question, ship));
                assert!(is_listed || ending.is_none(), "{question}: {}", ship.to_rle());
                kinds.insert(format!("{symmetry:?} {}", question.is_diagonal()));
                kinds.extend(rule.alternates().then(|| "flashing".to_owned()));
                kinds.extend((question.shift() == period).then(|| "light".to_owned()));
            }
            proofs += usize::from(found.is_empty());
        }
    }
    // Only a diagonal gutter needs a larger box.
    assert!(kinds.len() >= 9 && proofs > 100, "{kinds:?}, {proofs}");
}

#[test]
fn it_finds_known_ships_at_their_widths_in_every_direction() {
    let mut kinds = BTreeSet::new();
    for (rule, period, rle) in SHIPS {
        let rule: Rule = rule.parse().unwrap();
        for (number, turn) in scope::symmetries(&rule).into_iter().enumerate() {
            let ship = Cells::from_rle(rle).unwrap().transformed(turn);
            for symmetry in SYMMETRIES {
                let asked = ShipQuestion { symmetry, ..asked_of(&rule, period, &ship) };
                let mut questions = (1..=13).map(|width| ShipQuestion { width, ..asked.clone() });
                let is_quick = |it: &ShipQuestion| it.columns() <= 6 && it.check().is_ok();
                let Some(question) = questions.find(|it| answers(it, &ship)).filter(is_quick)
                else {
                    continue;
                };
                let search =
                    if number % 2 == 0 { start(&question) } else { start(&question).sparse() };
                let (mut search, sought) = (search.endless(true), canonical(&question, &ship));
                let mut finds = std::iter::from_fn(|| ships(&mut search, 1).0.pop()).take(100);
                assert!(finds.any(|find| canonical(&question, &find) == sought), "{question}");
                kinds.insert((symmetry as u8, question.is_diagonal()));
            }
        }
    }
    assert_eq!(kinds.len(), 8);
}

/// A domino in this rule throws off a second one backwards, which only the next generation shows.
#[test]
fn at_the_speed_of_light_two_empty_lines_need_not_end_a_ship() {
    let rule = "B2-ck3e5n6e/S2ei3y4cy5ay6n".parse().unwrap();
    for period in 2..=4 {
        let question = ShipQuestion::new(&rule, 2, period, (period as i32, 0));
        assert_eq!(ships(&mut start(&question), 1), (vec![], Some(Ending::Complete)));
    }
}

#[test]
fn neither_threads_nor_snapshots_change_what_is_found() {
    let question = life(12, 3, (0, 1), ShipSymmetry::Mirror);
    let all = || ships(&mut start(&question), usize::MAX);
    let [one, two] = [1, 2].map(|threads| with_threads(threads, all));
    assert!(one == two && one.0.len() > 1, "{one:?}");

    let longer = life(12, 5, (0, 1), ShipSymmetry::Mirror);
    for start in [start, |question: &_| start(question).sparse()] {
        let [one, three] = [1, 3].map(|threads| {
            let mut search = start(&longer);
            (with_threads(threads, || ships(&mut search, 1)), search.status(), search.partial())
        });
        assert_eq!(one, three);
    }

    let mut search = start(&question);
    while search.status().waiting > 0 {
        search = RowSearch::resume(&question, search.snapshot(), &Budget::default()).unwrap();
        while let Step::Found(_) = search.step(&Budget::default()).unwrap() {}
    }
    search = RowSearch::resume(&question, search.snapshot(), &Budget::default()).unwrap();
    assert_eq!(ships(&mut search, usize::MAX), one);
}

#[test]
fn shards_and_little_memory_lose_no_ship() {
    let question = life(12, 3, (0, 1), ShipSymmetry::Mirror);
    let short = |search: RowSearch| -> BTreeSet<Cells> {
        let is_short = |ship: &Cells| ship.bounds().unwrap().height <= SHORT;
        let (found, _) = ships(&mut search.endless(true), 200);
        found.iter().map(|ship| canonical(&question, ship)).filter(is_short).collect()
    };
    const SHORT: i64 = 40;
    let whole = short(start(&question));
    assert!(whole.len() > 2, "{}", whole.len());
    let shard = |index| short(start(&ShipQuestion { shard: (index, 3), ..question.clone() }));
    let shards = [0, 1, 2].map(shard);
    assert_eq!(shards.iter().map(BTreeSet::len).sum::<usize>(), whole.len());
    assert_eq!(shards.into_iter().flatten().collect::<BTreeSet<_>>(), whole);
    let little = Budget::default().with_max_memory(1_500_000);
    assert_eq!(short(RowSearch::new(&question, &little).unwrap()), whole);
}

#[test]
fn a_stopped_search_is_no_answer_and_can_go_on() {
    let question = life(16, 4, (0, 1), ShipSymmetry::Mirror);
    let (mut search, spent) = (start(&question), Budget::default().with_deadline(Instant::now()));
    assert_eq!(search.step(&spent).err(), Some(Error::Stopped(Stop::Timeout)));

    // Walks are cut off at any moment, and the search is taken up from what it saved.
    let mut allowed = Duration::from_millis(1);
    let find = loop {
        match search.step(&Budget::default().with_deadline(Instant::now() + allowed)) {
            Ok(Step::Found(find)) => break find,
            Ok(step) => assert!(matches!(step, Step::Working)),
            Err(error) => {
                assert_eq!(error, Error::Stopped(Stop::Timeout));
                search =
                    RowSearch::resume(&question, search.snapshot(), &Budget::default()).unwrap();
            }
        }
        allowed *= 2;
    };
    assert!(answers(&question, &find.cells) && !search.partial().is_empty());
}
