//! Splits a file of several syntheses, or of the stages of one, into its separate reactions.

use ca_classify::{Kind, PlacedObject};
use ca_pattern::{Cells, Rect};
use ca_stepper::{Budget, Stepper, Stop};

use crate::probe::Probe;

/// The generations between two looks at the groups.
const STRIDE: i64 = 8;
/// The reactions are over once no object has joined one for this long.
const QUIET: i64 = 256;
/// A ship that has met nothing is followed for at most this long.
const MAX_GENERATIONS: i64 = 1 << 13;

/// Objects that have affected each other.
struct Group {
    start: Cells,
    now: Cells,
    next: Cells,
    ships: usize,
    members: usize,
}

/// The groups of these objects that react with each other, in reading order. Only groups with a ship
/// and something for it to hit are given, which leaves out the products and labels shown beside them.
///
/// The future is followed for a while and not for ever, so this is a guess at what the author meant.
pub fn stages(
    stepper: &Stepper,
    objects: &[PlacedObject],
    odd: bool,
    budget: &Budget,
) -> Result<Vec<Cells>, Stop> {
    let mut probe = Probe::new(stepper, budget);
    let group = |object: &PlacedObject| Group {
        start: object.cells.clone(),
        now: Cells::default(),
        next: object.cells.clone(),
        ships: usize::from(object.kind == Kind::Spaceship),
        members: 1,
    };
    let mut groups: Vec<Group> = objects.iter().map(group).collect();
    let whole = objects.iter().filter_map(|object| object.cells.bounds()).reduce(Rect::union);
    // Long enough for a glider to cross half of it.
    let crossing = whole.map_or(0, |it| it.width.max(it.height).min(MAX_GENERATIONS / 2) * 2);
    let reach = 2 * STRIDE * i64::from(stepper.rule().range());
    let (mut generation, mut last_join) = (0, 0);
    let is_flying = |group: &Group| (group.ships, group.members) == (1, 1);
    while generation < last_join + QUIET || generation < crossing && groups.iter().any(is_flying) {
        budget.check()?;
        let from = generation + i64::from(odd);
        let mut advance =
            |cells: &Cells| Ok::<_, Stop>(probe.run(cells, from, STRIDE as u64)?.cells());
        let mut apart: Vec<(Option<Rect>, Group)> = Vec::with_capacity(groups.len());
        for mut group in groups {
            group.now = std::mem::take(&mut group.next);
            group.next = advance(&group.now)?;
            let (mut bounds, mut index) = (group.now.bounds(), 0);
            while let Some((other_bounds, other)) = apart.get(index) {
                index += 1;
                if !bounds.zip(*other_bounds).is_some_and(|(a, b)| a.is_near(b, reach)) {
                    continue;
                }
                let now = &group.now + &other.now;
                let next = advance(&now)?;
                if next != &group.next + &other.next {
                    let (ships, members) =
                        (group.ships + other.ships, group.members + other.members);
                    group = Group { start: &group.start + &other.start, now, next, ships, members };
                    apart.swap_remove(index - 1);
                    (bounds, index, last_join) = (group.now.bounds(), 0, generation);
                }
            }
            apart.push((bounds, group));
        }
        groups = apart.into_iter().map(|(_, group)| group).collect();
        generation += STRIDE;
    }
    let reactions = groups.into_iter().filter(|group| group.ships > 0 && group.members > 1);
    let mut stages: Vec<Cells> = reactions.map(|group| group.start).collect();
    stages.sort();
    Ok(stages)
}
