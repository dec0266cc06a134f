use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use ca_classify::Catalogue;
use ca_pattern::Cells;
use ca_rule::{Rule, Table};
use ca_stepper::{Budget, Stop, reference_step};

use super::solve::{METHODS, Method};
use super::{Objective, Search, Template};
use crate::testing::{flashing_between, random_table, tamed, with_ships, with_threads};
use crate::{Error, Find, Symmetry, scope};

fn finds_with(methods: &[Method], search: &Search) -> Vec<Find> {
    let mut finds = Vec::new();
    let keep = |find| {
        finds.push(find);
        ControlFlow::Continue(())
    };
    let count = search.run_with(methods, &Budget::default(), keep).unwrap();
    assert_eq!(count, finds.len() as u64);
    finds
}

/// Every pattern in a small box as a number, and what it becomes if that stays in the box.
struct BruteForce {
    rule: Rule,
    size: (i64, i64),
    next: [Vec<Option<usize>>; 2],
}

impl BruteForce {
    fn new(rule: Rule, (width, height): (i64, i64)) -> Self {
        let bit = |x, y| match (0..width).contains(&x) && (0..height).contains(&y) {
            true => 1 << (y * width + x),
            false => 0_usize,
        };
        let square =
            |x: i64, y: i64| [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|i| bit(x + 1 - i % 3, y + 1 - i / 3));
        let squares: Vec<_> =
            (-1..=width).flat_map(|x| (-1..=height).map(move |y| square(x, y))).collect();
        let step = |table: &Table, pattern: usize| {
            squares.iter().try_fold(0, |next, square| {
                let index = (0..9).map(|i| usize::from(pattern & square[i] != 0) << i).sum();
                if table.get(index) {
                    (square[4] != 0).then_some(next | square[4])
                } else {
                    Some(next)
                }
            })
        };
        let all = |table| (0..1 << (width * height)).map(|pattern| step(&table, pattern)).collect();
        Self { next: rule.stored_tables().unwrap().map(all), rule, size: (width, height) }
    }

    fn cells(&self, pattern: usize) -> Cells {
        let (width, height) = self.size;
        (0..width * height)
            .filter(|i| pattern >> i & 1 == 1)
            .map(|i| (i % width, i / width))
            .collect()
    }

    /// Each pattern that recurs within six generations, by its least period and displacement.
    fn cycles(&self) -> BTreeMap<(u32, (i32, i32)), Vec<Cells>> {
        let mut cycles: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for start in 1..self.next[0].len() {
            let mut now = start;
            for period in 1..=6 {
                let Some(next) = self.next[(period as usize - 1) % 2][now] else { break };
                now = next;
                if now.count_ones() != start.count_ones()
                    || self.rule.alternates() && period % 2 == 1
                {
                    continue;
                }
                let (first, last) = (self.cells(start), self.cells(now));
                if first.at_origin() == last.at_origin() {
                    let (from, to) = (first.bounds().unwrap(), last.bounds().unwrap());
                    let moved = ((to.x - from.x) as i32, (to.y - from.y) as i32);
                    cycles.entry((period, moved)).or_default().push(first);
                    break;
                }
            }
        }
        cycles
    }

    fn phases(&self, cells: &Cells, period: u32) -> Vec<Cells> {
        let mut phases = vec![cells.clone()];
        for generation in 0..period as usize - 1 {
            phases.push(reference_step(&self.rule, &phases[generation], generation % 2 == 1));
        }
        phases.into_iter().step_by(1 + usize::from(self.rule.alternates())).collect()
    }

    fn canonical(&self, cells: &Cells, period: u32) -> Cells {
        let (phases, symmetries) = (self.phases(cells, period), scope::symmetries(&self.rule));
        let images =
            |phase| symmetries.iter().map(move |&s| Cells::transformed(phase, s).at_origin());
        phases.iter().flat_map(images).min().unwrap()
    }

    fn is_symmetric(&self, cells: &Cells, symmetry: Symmetry) -> bool {
        let centred =
            |cell: ca_pattern::Cell| (2 * cell.x + 1 - self.size.0, 2 * cell.y + 1 - self.size.1);
        let centred: Cells = cells.iter().map(centred).collect();
        symmetry.transforms().iter().all(|&transform| centred.transformed(transform) == centred)
    }

    /// Asserts that a search for all finds exactly the objects among these patterns, once each.
    fn check<'a>(
        &self,
        method: Method,
        search: Search,
        period: u32,
        patterns: impl Iterator<Item = &'a Cells>,
    ) {
        let search = search.all(true);
        let expected: BTreeSet<_> = patterns.map(|cells| self.canonical(cells, period)).collect();
        let canonical = |find: &Find| self.canonical(&find.cells, period);
        let mut found: Vec<_> = finds_with(&[method], &search).iter().map(canonical).collect();
        found.sort();
        assert_eq!(found, Vec::from_iter(expected), "{method:?}, {search:?}");
    }
}

const SYMMETRIES: [&str; 9] = ["C2", "C4", "D2|", "D2-", "D2\\", "D2/", "D4+", "D4x", "D8"];

#[test]
fn every_method_agrees_with_brute_force_in_random_rules() {
    let mut random = fastrand::Rng::with_seed(8);
    let (mut ships, mut flashing, mut symmetric) = (0, 0, 0);
    for number in 0..36 {
        let size = *random.choice(&[(4, 3), (3, 4), (4, 3), (3, 4), (5, 3), (3, 3)]).unwrap();
        let (brute, mut cycles) = loop {
            let table = match number % 5 {
                0 if number % 20 == 0 => tamed(random_table(number, &mut random)).reversed(),
                0 => flashing_between(with_ships(&mut random), with_ships(&mut random)),
                1 | 2 => tamed(random_table(number, &mut random)),
                _ => with_ships(&mut random),
            };
            let brute = BruteForce::new(table.into(), size);
            let cycles = brute.cycles();
            if number % 5 < 4 || size == (3, 3) || cycles.keys().any(|&(_, moved)| moved != (0, 0))
            {
                break (brute, cycles);
            }
        };
        cycles.entry((random.u32(1..=4), (random.i32(-1..=1), random.i32(-2..=2)))).or_default();
        cycles.retain(|_, patterns| patterns.len() < 150);

        for (&(period, moved), patterns) in &cycles {
            let search =
                Search::periodic(&brute.rule, (size.0 as u32, size.1 as u32), period, moved);
            for method in METHODS {
                brute.check(method, search.clone(), period, patterns.iter());
            }
            ships += usize::from(moved != (0, 0) && !patterns.is_empty());
            flashing += usize::from(brute.rule.alternates() && !patterns.is_empty());

            let mut method = || *random.choice(&METHODS).unwrap();
            let populations = || patterns.iter().map(Cells::population);
            let extremes = [
                (Objective::Smallest, populations().min()),
                (Objective::Densest, populations().max()),
            ];
            for (objective, extreme) in extremes {
                let best = patterns.iter().filter(|cells| Some(cells.population()) == extreme);
                brute.check(method(), search.clone().objective(objective), period, best);
            }
            let is_medium = |cells: &&Cells| {
                cells.population() <= 6
                    && brute.phases(cells, period).iter().all(|p| p.population() >= 4)
            };
            brute.check(
                method(),
                search.clone().population(4, Some(6)),
                period,
                patterns.iter().filter(is_medium),
            );

            let mut catalogue = Catalogue::new(&brute.rule);
            let is_one_object =
                |cells: &&Cells| catalogue.objects(cells, false, period.into()).unwrap().len() == 1;
            brute.check(
                method(),
                search.clone().strict(true),
                period,
                patterns.iter().filter(is_one_object),
            );

            for symmetry in SYMMETRIES.map(|name| name.parse().unwrap()) {
                let search = search.clone().symmetry(symmetry);
                let wanted = patterns.iter().filter(|cells| brute.is_symmetric(cells, symmetry));
                if search.checked_area().is_ok() {
                    symmetric += usize::from(wanted.clone().count() > 0);
                    brute.check(method(), search, period, wanted);
                }
            }
        }
    }
    assert!(ships > 10 && flashing > 1 && symmetric > 30, "{ships}, {flashing}, {symmetric}");
}

#[test]
fn every_method_finds_the_parents_that_brute_force_does() {
    let mut random = fastrand::Rng::with_seed(9);
    let mut parents = 0;
    for number in 0..36 {
        let table = random_table(number, &mut random);
        let rule = match number % 4 {
            0 => {
                ["B0123/S01", "B01245/S0125", "B0123478/S01234678"][number / 4 % 3].parse().unwrap()
            }
            _ => Rule::from(tamed(table)),
        };
        let (odd, brute) = (random.bool(), BruteForce::new(rule, (4, 3)));
        let domino = 0b0110_0000;
        let becomes_domino =
            |&pattern: &usize| brute.next[usize::from(!odd)][pattern] == Some(domino);
        let place = |pattern| brute.cells(pattern).translated(-70, 9);
        let expected: BTreeSet<Cells> = (0..1 << 12).filter(becomes_domino).map(place).collect();
        parents += expected.len();
        let search = Search::parent(&brute.rule, &place(domino), odd, 1).all(true);
        for method in METHODS {
            let mut found: Vec<_> =
                finds_with(&[method], &search).into_iter().map(|find| find.cells).collect();
            found.sort();
            assert!(found.iter().eq(&expected), "{method:?}, {search:?}");
        }
    }
    assert!(parents > 100, "{parents}");
}

#[test]
fn generations_between_an_ancestor_and_its_child_may_pass_the_margin() {
    let mut ancestors = 0;
    for rule in ["B3/S23", "B01245/S0125"] {
        let brute = BruteForce::new(rule.parse().unwrap(), (4, 3));
        let domino = brute.cells(0b0110_0000);
        for (generations, odd) in [(2, false), (3, true)] {
            let step = |cells, back| reference_step(&brute.rule, &cells, odd != (back % 2 == 1));
            let leads = |cells: &Cells| (1..=generations).rev().fold(cells.clone(), step) == domino;
            let expected: BTreeSet<Cells> =
                (0..1 << 12).map(|it| brute.cells(it)).filter(leads).collect();
            let search = Search::ancestor(&brute.rule, &domino, odd, 1, generations).all(true);
            let found = finds_with(&METHODS, &search).into_iter().map(|find| find.cells);
            assert_eq!(found.collect::<BTreeSet<_>>(), expected, "{search:?}");
            ancestors += expected.len();
        }
    }
    assert!(ancestors > 20, "{ancestors}");
}

#[test]
fn every_method_fills_in_a_template_as_brute_force_does() {
    let mut random = fastrand::Rng::with_seed(10);
    let mut solutions = 0;
    for number in 0..40 {
        let brute = BruteForce::new(tamed(random_table(number, &mut random)).into(), (3, 3));
        let words = ["*", "*", "*", "*", "*", "*", "0", "0", "1", "a", "-a"];
        let cells: Vec<&str> = (0..18).map(|_| *random.choice(&words).unwrap()).collect();
        let rows: Vec<String> = cells.chunks(3).map(|row| row.join(" ")).collect();
        let template = format!("{}\n\n{}", rows[..3].join("\n"), rows[3..].join("\n"));
        let fits = |both: usize, a: bool| {
            cells.iter().enumerate().all(|(at, &word)| match (word, both >> at & 1 == 1) {
                ("*", _) | ("0", false) | ("1", true) => true,
                (_, lives) => word == if lives == a { "a" } else { "-a" },
            })
        };
        let answers = |&first: &usize| {
            brute.next[0][first]
                .is_some_and(|next| [false, true].iter().any(|&a| fits(next << 9 | first, a)))
        };
        let expected: BTreeSet<Cells> =
            (1..512).filter(answers).map(|it| brute.cells(it)).collect();
        let search = Search::template(&brute.rule, &template.parse().unwrap()).all(true);
        for method in METHODS {
            let found = finds_with(&[method], &search).into_iter().map(|find| find.cells);
            assert_eq!(found.collect::<BTreeSet<_>>(), expected, "{template}");
        }
        solutions += expected.len();
    }
    assert!(solutions > 30, "{solutions}");
}

#[test]
fn a_template_reads_as_people_save_it_or_says_where_it_is_wrong() {
    let clean: Template = "1 a\n-a *\n\n0' 1\nb 0".parse().unwrap();
    let saved = "\u{feff}# a note\r\n1,\"a\",\r\n-a\t*  # more\r\n,,\r\n\r\n-1’;--1\r\nb,0\r\n\r\n";
    assert_eq!(saved.parse(), Ok(clean));
    let faults = [
        ("", (1, 1)),
        ("0 1\n0 ?", (2, 3)),
        ("0 a+b", (1, 4)),
        ("0 2", (1, 3)),
        ("0 -", (1, 3)),
        ("010\n", (1, 1)),
        ("0 1\n0", (2, 2)),
        ("0 1\n0 1 é", (2, 5)),
        ("0\n1\n\n0\n\n1", (5, 1)),
        ("0\n\n0\n 1", (4, 2)),
    ];
    for (text, place) in faults {
        let fault = text.parse::<Template>().unwrap_err();
        assert_eq!((fault.line, fault.column), place, "{text:?}: {fault}");
    }
}

#[test]
fn threads_change_nothing() {
    let search =
        Search::periodic(&Rule::life(), (7, 7), 1, (0, 0)).objective(Objective::Densest).all(true);
    let [one, two] = [1, 2].map(|threads| {
        let finds = with_threads(threads, || finds_with(&METHODS, &search));
        finds.into_iter().map(|find| find.cells).collect::<Vec<_>>()
    });
    assert_eq!(one, two);
    assert!(!one.is_empty() && one.iter().all(|cells| cells.population() == 28));
}

#[test]
fn a_spent_budget_is_never_an_answer() {
    let hard = Search::periodic(&Rule::life(), (30, 30), 7, (3, 0));
    for method in METHODS {
        let budget = Budget::default().with_deadline(Instant::now() + Duration::from_millis(100));
        let outcome = hard.run_with(&[method], &budget, |_| panic!("nothing can be found so soon"));
        assert_eq!(outcome, Err(Error::Stopped(Stop::Timeout)));
    }
    // The first limit is too small for the transitions, and the second for their clauses.
    for bytes in [1 << 16, 1 << 24] {
        let outcome = hard.clone().max_memory(bytes).run(&Budget::default(), |_| panic!("no room"));
        assert_eq!(outcome, Err(Error::Stopped(Stop::Memory)));
        let outcome = hard.run(&Budget::default().with_max_memory(bytes as usize), |_| panic!());
        assert_eq!(outcome, Err(Error::Stopped(Stop::Memory)));
    }
}

#[test]
fn the_clauses_that_cadical_learns_are_charged() {
    let hard = Search::periodic(&Rule::life(), (10, 10), 5, (1, 0));
    // The outcome within so many bytes and rounds, and the bytes that were left after each round.
    let run = |bytes: usize, rounds: usize| {
        let (budget, done) = (Budget::default().with_max_memory(bytes), Arc::default());
        let left = Arc::new(Mutex::new(Vec::new()));
        let (account, record) = (budget.clone(), left.clone());
        let budget = budget.with_cancel(Arc::clone(&done)).with_progress(move |_| {
            let mut record = record.lock().unwrap();
            record.push(account.memory_left());
            done.store(record.len() == rounds, Ordering::Relaxed);
        });
        let outcome = hard.run_with(&[Method::Cadical], &budget, |_| panic!("too soon"));
        (outcome, left.lock().unwrap().clone())
    };
    let (_, left) = run(1 << 30, 1);
    let (outcome, left) = run((1 << 30) - left[0] + (1 << 16), 50);
    assert_eq!((outcome, left.is_empty()), (Err(Error::Stopped(Stop::Memory)), false));
}
