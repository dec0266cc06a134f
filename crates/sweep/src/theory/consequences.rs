//! Which theorems hold in a rule.

use ca_pattern::Transform;
use ca_rule::{Rule, Table};

use super::conditions::{Conditions, Offset, along, bit, is_later, mask, pictures};
use super::notation::{Notation, list};
use super::{Speed, Theorem};

/// The normals of a row, of a diagonal, and of a line of slope one half.
const ROW: Offset = (0, 1);
const DIAGONAL: Offset = (1, 1);
const KNIGHT: Offset = (1, 2);

/// A theorem that holds in a rule, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Consequence {
    /// What holds: on the rule's grid, unless it [needs the plane](Theorem::needs_plane).
    pub theorem: Theorem,
    /// The transitions that it follows from, such as `no B1, B2 or B3`, or else the argument.
    pub because: String,
}

/// What is true of every pattern in the rule. What a stronger entry implies is left out.
pub fn consequences(rule: &Rule) -> Vec<Consequence> {
    let explained = |theorem: Theorem| Consequence {
        theorem,
        because: premises(rule, theorem).unwrap_or_else(|| theorem.reason().into()),
    };
    let Some(conditions) = Conditions::new(rule) else {
        return Vec::from_iter(rule.grid().is_finite().then(|| explained(Theorem::AlwaysRecurs)));
    };
    let growth = growth(&conditions, rule);
    let cells = fate_of_cells(&conditions).filter(|_| !rule.alternates());
    let is_restless = matches!(growth, Some(Theorem::Grows | Theorem::NeverRests));
    let is_monotone = matches!(cells, Some(Theorem::NoDeaths | Theorem::NoBirths));
    let holding = |holds: bool, theorem: Theorem| holds.then_some(theorem);
    let lacks_corners =
        conditions.views().any(|view| !conditions.may_live(true, |at| is_later(ROW, view, at)));
    let persistence = persistence(&conditions, rule).filter(|_| !is_restless && !is_monotone);
    let may_move = !is_monotone && persistence != Some(Theorem::NoSpaceships);
    let table = rule.table().filter(|_| rule.states() == 2);
    [
        holding(rule.has_b0() && !rule.alternates(), Theorem::LiveBackground),
        holding(rule.alternates(), Theorem::FlashingBackground),
        holding(rule.grid().is_finite(), Theorem::AlwaysRecurs),
        growth.filter(|_| cells != Some(Theorem::NoBirths)),
        speed_limit(&conditions).filter(|_| growth.is_none() && may_move),
        cells,
        persistence,
        holding(
            lacks_corners
                && !is_restless
                && !rule.alternates()
                && cells != Some(Theorem::NoSurvivals),
            Theorem::NoStillLifes,
        ),
        holding(rule.states() > 2 && !is_monotone, Theorem::LeastPeriod(rule.states())),
        holding(table.is_some_and(|table| table.reversed() == *table), Theorem::SelfComplementary),
        holding(table.is_some_and(is_linear), Theorem::Linear),
    ]
    .into_iter()
    .flatten()
    .map(explained)
    .collect()
}

fn growth(conditions: &Conditions, rule: &Rule) -> Option<Theorem> {
    let advances = |view| ca_classify::edge_always_advances(rule, view);
    let holds_ground = |view| conditions.never_retreats(ROW, view, rule.states() == 2);
    let opposites = [
        (Transform::IDENTITY, Transform::ROTATE_180),
        (Transform::ROTATE_90, Transform::ROTATE_270),
    ];
    let mut edges = opposites.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
    if edges.any(|(front, back)| advances(front) && (advances(back) || holds_ground(back))) {
        Some(Theorem::Grows)
    } else if conditions.views().any(advances) {
        Some(Theorem::NeverRests)
    } else if conditions.reach(ROW) == 0 {
        Some(Theorem::StaysInBox)
    } else {
        (conditions.reach(DIAGONAL) == 0).then_some(Theorem::StaysInDiamond)
    }
}

/// A ship cannot outrun any half-plane that holds it. The limit is given if light is faster.
fn speed_limit(conditions: &Conditions) -> Option<Theorem> {
    let mut advances = [ROW, DIAGONAL, KNIGHT].map(|it| (it, conditions.reach(it), 1)).to_vec();
    advances.extend(conditions.diagonals_rest().then_some((DIAGONAL, 1, 2)));
    let limit = |heading: Offset| {
        let speeds = advances.iter().map(|&(normal, cells, generations)| {
            let generations = generations * along(normal, Transform::IDENTITY, heading) as u32;
            let divides = |by: &u32| cells.is_multiple_of(*by) && generations.is_multiple_of(*by);
            let common = (1..=generations).rfind(divides).unwrap_or(1);
            Speed { cells: cells / common, generations: generations / common }
        });
        speeds.min_by(|a, b| (a.cells * b.generations).cmp(&(b.cells * a.generations)))
    };
    let (orthogonal, diagonal) = (limit((0, 1))?, limit((1, 1))?);
    let light = match conditions {
        Conditions::Tables(_) => 1,
        Conditions::Ranged(ranged) => ranged.range(),
    };
    (diagonal.cells > 0 && diagonal.cells < light * diagonal.generations)
        .then_some(Theorem::SpeedLimit { orthogonal, diagonal })
}

fn fate_of_cells(conditions: &Conditions) -> Option<Theorem> {
    if !conditions.may_live(false, |_| true) {
        Some(Theorem::NoBirths)
    } else if conditions.must_survive(|_| true) {
        Some(Theorem::NoDeaths)
    } else {
        (!conditions.may_live(true, |_| true)).then_some(Theorem::NoSurvivals)
    }
}

/// What follows from edges that never retreat.
fn persistence(conditions: &Conditions, rule: &Rule) -> Option<Theorem> {
    let edges = [ROW, DIAGONAL].map(|normal| {
        let holds = |view| conditions.never_retreats(normal, view, rule.states() == 2);
        conditions.views().map(holds).collect::<Vec<_>>()
    });
    if edges.iter().any(|views| !views.contains(&false)) {
        Some(Theorem::NoSpaceships)
    } else {
        edges.concat().contains(&true).then_some(Theorem::NeverDiesOut)
    }
}

fn is_linear(table: &Table) -> bool {
    let taps: usize = (0..9).map(|cell| 1 << cell).filter(|&cell| table.get(cell)).sum();
    taps & !Table::CENTRE != 0
        && *table == Table::from_fn(|index| (index & taps).count_ones() % 2 == 1)
}

/// The transitions behind a theorem, where the rule's notation has names for them.
fn premises(rule: &Rule, theorem: Theorem) -> Option<String> {
    let table = rule.table()?;
    let notation = Notation::of(&[table])?;
    let names = |indices: &[usize]| notation.names(|index| indices.contains(&index));
    let lacking = |indices: &[usize]| Some(format!("no {}", list(&names(indices), "or")));
    let beyond = |normal: Offset, least: i64| -> Vec<usize> {
        let region = mask(|at| along(normal, Transform::IDENTITY, at) >= least);
        let counted = region & table.neighbourhood().mask();
        pictures(false, counted).filter(|&index| index != 0).collect()
    };
    let (corner, edge, full) = (bit((1, 1)), bit((0, 1)), Table::LEN - 1);
    match theorem {
        Theorem::LiveBackground => Some(list(&names(&[0, full]), "and")),
        Theorem::FlashingBackground => Some(format!("B0, and {}", lacking(&[full])?)),
        _ if rule.has_b0() => None,
        Theorem::Grows if table.get(corner) => Some(list(&names(&[corner]), "and")),
        Theorem::Grows => Some(list(&names(&[edge, edge | corner]), "and")),
        Theorem::StaysInBox => lacking(&beyond(ROW, 1)),
        Theorem::StaysInDiamond => lacking(&beyond(DIAGONAL, 1)),
        Theorem::SpeedLimit { diagonal, .. } => match diagonal.generations {
            2 => lacking(&[corner]),
            3 => lacking(&beyond(KNIGHT, 2)),
            _ => {
                let mut premises = beyond(DIAGONAL, 1);
                premises.retain(|index| index.count_ones() < 3);
                let near = mask(|at| matches!(along(DIAGONAL, Transform::IDENTITY, at), 0 | 1));
                premises.extend([near, near | corner].map(|crowd| crowd | Table::CENTRE));
                lacking(&premises)
            }
        },
        Theorem::NoStillLifes => {
            let later = mask(|at| is_later(ROW, Transform::IDENTITY, at));
            lacking(&pictures(true, later).collect::<Vec<_>>())
        }
        _ => None,
    }
}
