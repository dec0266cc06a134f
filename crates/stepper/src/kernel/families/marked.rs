//! History, Super and Investigator on bit planes. [`Rule::next_cell`](ca_rule::Rule::next_cell)
//! is the plain twin that says what they do.

use ca_rule::{Markings, Table};

use super::builder::Builder;
use crate::kernel::circuit::{FIRST_PLANE, Formula, Literal, Wiring};

pub fn marked(table: &Table, markings: Markings) -> Wiring {
    let mut builder = Builder::new(markings.states().into());
    let planes = match markings {
        Markings::History => history(&mut builder, table).to_vec(),
        Markings::Investigator => investigator(&mut builder, table),
        _ => labelled(&mut builder, table),
    };
    builder.finish(&planes)
}

/// History or Super without marks: cells are dead, alive, or once alive, and stay among those states.
pub fn unmarked(table: &Table) -> Wiring {
    let mut builder = Builder::new(3);
    let [lives, alive] = builder.holds(table, is_odd);
    let has_lived = builder.or(alive, own_plane(1));
    let trail = builder.and(has_lived, !lives);
    builder.finish(&[lives, trail])
}

fn own_plane(plane: usize) -> Literal {
    Literal::of(FIRST_PLANE + plane)
}

fn is_odd(state: u8) -> bool {
    state % 2 == 1
}

/// Super's first seven states, for which this takes a tenth of the gates.
fn history(builder: &mut Builder, table: &Table) -> [Literal; 3] {
    let [holds, alive] = builder.holds(table, is_odd);
    let is_bounded = builder.sees(table.neighbourhood().mask(), |state| state == 6);
    let (twos, fours) = (own_plane(1), own_plane(2));
    let (is_boundary, is_killed) = (builder.and(twos, fours), builder.and(alive, is_bounded));
    let lives = builder.all(&[holds, !is_killed, !is_boundary]);
    // A marked cell is in state 3, 4 or 5, or is the boundary.
    let marked_on = builder.and(alive, twos);
    let is_marked = builder.or(marked_on, fours);
    let stays_five = builder.all(&[alive, fours, lives]);
    let trail = builder.xor(alive, twos);
    let dead_twos = builder.select(fours, twos, trail);
    let live_twos = builder.xor(is_marked, stays_five);
    [
        lives,
        builder.select(lives, live_twos, dead_twos),
        builder.select(lives, stays_five, is_marked),
    ]
}

/// The planes of the state given by the one case that applies, or else of the cell's own.
fn by_cases(builder: &mut Builder, cases: &[(Literal, u8)]) -> Vec<Literal> {
    let changes = builder.any(&cases.iter().map(|case| case.0).collect::<Vec<_>>());
    let plane = |plane: usize| {
        let setting = cases.iter().filter(|case| case.1 >> plane & 1 == 1).map(|case| case.0);
        let kept = builder.and(own_plane(plane), !changes);
        builder.any(&setting.chain([kept]).collect::<Vec<_>>())
    };
    (0..5).map(plane).collect()
}

fn labelled(builder: &mut Builder, table: &Table) -> Vec<Literal> {
    let [holds, alive] = builder.holds(table, is_odd);
    let near = table.neighbourhood().mask();
    let is_bounded = builder.sees(near, |state| state == 6);
    let is_fragile = builder.is(|state| matches!(state, 7 | 8 | 13..));
    let is_wiped = builder.and(is_fragile, is_bounded);
    let lasts = builder.and(holds, !is_bounded);
    let dies = builder.all(&[alive, !lasts, !is_wiped]);
    let is_born = builder.all(&[!alive, holds, !is_wiped]);
    let rests = builder.all(&[!alive, !holds, !is_wiped]);

    let [sees_18, sees_20, sees_22] =
        [18, 20, 22].map(|label| builder.sees(near, |it| it == label));
    let is_touched = builder.sees(near, |state| is_odd(state) || state == 14);
    let is_revealed = builder.or(is_touched, sees_18);
    let mut cases = vec![(is_wiped, 0)];
    let mut case = |conditions: &[Literal], own: &[u8], next: u8| {
        let is_own = builder.is(|state| own.contains(&state));
        cases.push((builder.all(&[conditions, &[is_own]].concat()), next));
    };
    for (own, next) in [(&[1][..], 2), (&[3, 5], 4), (&[7], 8), (&[9], 10), (&[11], 12)] {
        case(&[dies], own, next);
    }
    case(&[dies], &[13, 15, 17, 19, 21, 23, 25], 0);
    case(&[is_born], &[4], 3);
    case(&[is_born], &[8], 7);
    case(&[rests], &[14], 0);
    let labels = [
        (is_touched, 16, 14),
        (sees_22, 18, 22),
        (sees_18, 20, 18),
        (sees_20, 22, 20),
        (is_revealed, 24, 18),
    ];
    for (trigger, own, next) in labels {
        case(&[rests, trigger], &[own], next);
    }
    let has_own_way = builder.is(|state| matches!(state, 4 | 6 | 8));
    let is_newborn = builder.and(is_born, !has_own_way);
    for (applies, state) in inheritance(builder, near) {
        cases.push((builder.and(is_newborn, applies), state));
    }
    by_cases(builder, &cases)
}

/// The cases of a birth's state.
fn inheritance(builder: &mut Builder, near: usize) -> Vec<(Literal, u8)> {
    let [three, seven, nine, eleven] = [3, 7, 9, 11].map(|own| builder.sees(near, |it| it == own));
    let plain = builder.sees(near, |state| matches!(state, 1 | 5));
    let states = [13, 15, 17, 19, 21, 23, 25];
    let trailless = states.map(|own| builder.sees(near, |state| state == own));
    let (mut some, mut several) = (Literal::FALSE, Literal::FALSE);
    for one in trailless {
        let again = builder.and(some, one);
        (some, several) = (builder.or(some, one), builder.or(several, again));
    }
    let without_trails = builder.all(&[!plain, !nine, !eleven]);
    let passes_on = builder.all(&[without_trails, !seven, !several]);
    let is_mixed = builder.or(seven, several);
    let of_thirteen = builder.all(&[without_trails, !three, is_mixed]);
    let with_trails = builder.all(&[!plain, !three, !some]);
    let mut cases = vec![
        (of_thirteen, 13),
        (builder.all(&[with_trails, nine, !eleven]), 9),
        (builder.all(&[with_trails, eleven, !nine]), 11),
    ];
    cases.extend(
        trailless.into_iter().zip(states).map(|(it, state)| (builder.and(passes_on, it), state)),
    );
    let inherits = builder.any(&cases.iter().map(|case| case.0).collect::<Vec<_>>());
    cases.push((!inherits, 1));
    cases
}

fn investigator(builder: &mut Builder, table: &Table) -> Vec<Literal> {
    let [is_born, survives] = [0, 1].map(|own| {
        let centre = usize::from(own) * Table::CENTRE;
        let side = Table::from_fn(|index| table.get(index & !Table::CENTRE | centre));
        builder.holds(&side, |state| Markings::Investigator.looks_alive(state, own))[0]
    });
    let near = table.neighbourhood().mask();
    let [killer, parent, catalyst, one] =
        [&[2, 3, 6, 7, 14, 16][..], &[8, 9, 12, 13, 14], &[15, 16], &[1]]
            .map(|states| builder.sees(near, |state| states.contains(&state)));
    let is_allowed = builder.or(!catalyst, one);
    let is_born = builder.and(is_born, is_allowed);
    let changes = [builder.or(parent, is_born), builder.or(killer, !survives)];
    let mut cases = Vec::new();
    for own in [0, 1] {
        let is_own = builder.is(|state| state == own);
        cases.push((builder.and(is_own, changes[usize::from(own)]), 1 - own));
    }
    for (own, next) in [6, 10, 12, 19].into_iter().flat_map(|it| [(it, it + 1), (it + 1, it)]) {
        cases.push((builder.is(|state| state == own), next));
    }
    by_cases(builder, &cases)
}
