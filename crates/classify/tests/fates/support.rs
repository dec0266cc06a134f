use ca_classify::{Classification, Classifier, Kind, Limits};
use ca_pattern::{Cell, Cells, CellsBuilder};
use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stepper};

pub const LIFE: &str = "B3/S23";
pub const GLIDER: &str = "bo$2bo$3o!";
pub const LWSS: &str = "o2bo$4bo$o3bo$b4o!";
pub const BLOCK: &str = "2o$2o!";
pub const PENTADECATHLON: &str = "2bo4bo$2ob4ob2o$2bo4bo!";
/// Found by Bill Gosper.
pub const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
/// Found by Michael Simkin.
pub const SIMKIN_GUN: &str = "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$\
    26bo4$20b2o$20bo$21b3o$23bo!";
/// Found by Robert Wainwright.
pub const BLINKER_PUFFER: &str =
    "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!";
/// Found by Bill Gosper.
pub const PUFFER_2: &str = "b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!";
/// Found by Paul Callahan. It becomes Charles Corderman's block-laying switch engine.
pub const SWITCH_ENGINE: &str = "6bo$4bob2o$4bobo$4bo$2bo$obo!";
pub const SPACE_RAKE: &str = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$\
    7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";

pub fn rle(text: &str) -> Cells {
    Cells::from_rle(text).unwrap()
}

pub fn together(parts: &[(&Cells, i64, i64)]) -> Cells {
    let mut builder = CellsBuilder::default();
    parts.iter().for_each(|&(cells, x, y)| builder.add_cells(cells, x, y));
    builder.finish()
}

/// A rule, with the classifier under test and a plain simulation to check it by.
pub struct Lab {
    pub rule: Rule,
    pub classifier: Classifier,
    stepper: Stepper,
}

impl Lab {
    pub fn new(rule: &str) -> Self {
        let rule: Rule = rule.parse().unwrap();
        let stepper = Stepper::new(&rule, Options::default());
        Self { rule, classifier: Classifier::new(&stepper), stepper }
    }

    pub fn classify(&mut self, cells: &Cells) -> Classification {
        self.classify_within(cells, Limits::default())
    }

    pub fn classify_within(&mut self, cells: &Cells, limits: Limits) -> Classification {
        self.classifier.classify(&cells.clone().into(), false, limits, &Budget::default()).unwrap()
    }

    /// The cells of generation `from`, this many generations later.
    pub fn run(&self, cells: &Cells, from: u64, generations: u64) -> Cells {
        let mut field = self.stepper.field();
        field.load(cells, from).unwrap();
        field.advance(generations, &Budget::default()).unwrap();
        field.cells()
    }
}

/// The kind, preperiod, period and displacement of a fate that must be proven.
#[track_caller]
pub fn proven(fate: &Classification) -> (Kind, u64, u64, (i64, i64)) {
    assert!(fate.proven, "{} after {} generations", fate.kind, fate.generations);
    let (period, moved) = (fate.period.as_ref().unwrap(), fate.displacement.as_ref().unwrap());
    let moved = ((&moved.x).try_into().unwrap(), (&moved.y).try_into().unwrap());
    (fate.kind, fate.preperiod.unwrap(), period.try_into().unwrap(), moved)
}

pub fn soup(random: &mut fastrand::Rng, side: i64) -> Cells {
    let square = (0..side * side).map(|index| (index % side - side / 2, index / side - side / 2));
    square.filter(|_| random.bool()).collect()
}

/// Groups of cells that are more than `gap` apart, found the plain way.
pub fn groups(cells: &Cells, gap: i64) -> Vec<Cells> {
    let mut rest: Vec<Cell> = cells.iter().collect();
    let mut groups = Vec::new();
    while let Some(seed) = rest.pop() {
        let (mut group, mut next) = (vec![seed], 0);
        while let Some(&at) = group.get(next) {
            let is_near = |cell: &mut Cell| (cell.x - at.x).abs().max((cell.y - at.y).abs()) <= gap;
            group.extend(rest.extract_if(.., is_near));
            next += 1;
        }
        groups.push(group.into_iter().collect());
    }
    groups
}

/// How far `later` is from `earlier`, if it is a copy.
pub fn moved(earlier: &Cells, later: &Cells) -> Option<(i64, i64)> {
    let corner = |cells: &Cells| cells.bounds().map_or((0, 0), |bounds| (bounds.x, bounds.y));
    let (from, to) = (corner(earlier), corner(later));
    (earlier.at_origin() == later.at_origin()).then_some((to.0 - from.0, to.1 - from.1))
}

/// Checks any proven fate on the plane against a simulation that goes far beyond it.
#[track_caller]
pub fn assert_holds(lab: &Lab, start: &Cells, fate: &Classification) {
    let context = format!("{} in {}: {:?}", start.to_rle(), lab.rule, fate.kind);
    match fate.kind {
        Kind::Escaping => assert_escapes(lab, start, fate, &context),
        Kind::Gun | Kind::Puffer | Kind::Rake => assert_engine(lab, start, fate, &context),
        Kind::Growing => {
            let at = u64::try_from(&fate.generations).unwrap();
            let [early, late] = [at, 4 * at].map(|at| lab.run(start, 0, at).population());
            assert!(late > 2 * early, "{context}");
        }
        _ => assert_recurs(lab, start, fate, &context),
    }
}

fn assert_recurs(lab: &Lab, start: &Cells, fate: &Classification, context: &str) {
    let (kind, preperiod, period, shift) = proven(fate);
    let first = lab.run(start, 0, preperiod);
    assert_eq!(kind == Kind::Extinct, first.is_empty(), "{context}");
    let mut cells = first.clone();
    for generation in 1..=period {
        cells = lab.run(&cells, preperiod + generation - 1, 1);
        let has_same_background = !lab.rule.alternates() || generation % 2 == 0 || cells.is_empty();
        let found = moved(&first, &cells).filter(|_| has_same_background);
        assert_eq!(found, (generation == period).then_some(shift), "{context}");
    }
    if let Some(before) = preperiod.checked_sub(1) {
        let [early, late] = [before, before + period].map(|at| lab.run(start, 0, at));
        assert_eq!(moved(&early, &late), None, "{context}");
    }
}

/// Far on, the groups of cells must each be periodic. Run backward they must give the pattern at
/// the preperiod, and not at the generation before.
fn assert_escapes(lab: &Lab, start: &Cells, fate: &Classification, context: &str) {
    let (_, preperiod, period, _) = proven(fate);
    let objects = fate.objects.as_ref().unwrap();
    let cycle = objects.iter().fold(2, |all, (object, _)| num_integer::lcm(all, object.period()));
    let laps = 4000_u64.div_ceil(cycle);
    let far = preperiod + laps * cycle;
    let (mut at_preperiod, mut before, mut core) = (Vec::new(), Vec::new(), Vec::new());
    let mut shifts = Vec::new();
    for group in groups(&lab.run(start, 0, far), 16 * i64::from(lab.rule.range())) {
        let shift = moved(&group, &lab.run(&group, far, cycle)).expect(context);
        let back = |cells: Cells, laps: u64| {
            cells.translated(-shift.0 * laps as i64, -shift.1 * laps as i64)
        };
        before.extend(back(lab.run(&group, far, cycle - 1), laps + 1).iter());
        at_preperiod.extend(back(group.clone(), laps).iter());
        core.extend(group.iter().filter(|_| shift == (0, 0)));
        shifts.push(shift);
    }
    assert!(shifts.iter().any(|&shift| shift != shifts[0]), "{context}");
    assert_eq!(lab.run(start, 0, preperiod), Cells::from_iter(at_preperiod), "{context}");
    if preperiod > 0 {
        let population = before.len() as u64;
        let actual = lab.run(start, 0, preperiod - 1);
        let is_the_same = actual.population() == population && actual == Cells::from_iter(before);
        assert!(!is_the_same, "{context}");
    }
    let core = Cells::from_iter(core);
    let step = if lab.rule.alternates() && !core.is_empty() { 2 } else { 1 };
    let least =
        (step..=cycle).step_by(step as usize).find(|&after| lab.run(&core, far, after) == core);
    assert_eq!(least, Some(period), "{context}");
}

/// From the engine's point of view, one period must change no more cells far on than early on.
fn assert_engine(lab: &Lab, start: &Cells, fate: &Classification, context: &str) {
    let (_, preperiod, period, (dx, dy)) = proven(fate);
    let changes = |at: u64| {
        let now = lab.run(start, 0, at);
        let next = lab.run(&now, at, period).translated(-dx, -dy);
        let lost = now.iter().filter(|cell| next.get(cell.x, cell.y) != cell.state).count();
        (now.population(), lost, next.population() as i64 - now.population() as i64)
    };
    let objects = fate.objects.iter().chain(&fate.emits).flat_map(|counts| counts.iter());
    let cycle = objects.fold(4 * period, |all, (object, _)| num_integer::lcm(all, object.period()));
    let proof = u64::try_from(&fate.generations).unwrap().next_multiple_of(cycle);
    let (early, late) = (changes(preperiod + proof), changes(preperiod + 3 * proof));
    assert!(late.0 > early.0, "{context}");
    assert_eq!((early.1, early.2), (late.1, late.2), "{context}");
}
