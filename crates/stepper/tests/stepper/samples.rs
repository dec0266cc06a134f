//! Random rules, grids and patterns.

use ca_pattern::{Cell, Cells};
use ca_rule::{Counts, Neighbourhood, Rule, Table};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::with_cases(cases)
    }
}

pub fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// A two-state rule of range 1 in any notation, B0 included.
pub fn two_state_rule() -> impl Strategy<Value = String> {
    let neighbourhood = prop_oneof![
        3 => Just(Neighbourhood::Moore),
        1 => Just(Neighbourhood::Hexagonal),
        1 => Just(Neighbourhood::VonNeumann),
    ];
    let totalistic =
        (0..512_u16, 0..512_u16, neighbourhood).prop_map(|(birth, survival, neighbourhood)| {
            Table::from_counts(Counts { birth, survival }, neighbourhood)
        });
    let map = any::<[u64; 8]>()
        .prop_map(|words| Table::from_fn(|index| words[index / 64] >> (index % 64) & 1 == 1));
    let tables =
        prop_oneof![3 => totalistic, 2 => any::<u128>().prop_map(Table::from_classes), 1 => map];
    // Random rules mostly explode. These settle, which is what makes tiles sleep.
    let calm = prop::sample::select(&[
        "B3/S23",
        "B3/S12345",
        "B36/S125",
        "B2-a/S12",
        "B3/S012345678",
        "B0123478/S01234678",
        "B03/S23",
        "W30",
    ]);
    prop_oneof![tables.prop_map(|table| Rule::from(table).to_string()), calm.prop_map(String::from)]
}

pub fn generations_rule() -> impl Strategy<Value = String> {
    (two_state_rule(), prop_oneof![3..10_u16, 3..=256_u16])
        .prop_map(|(text, states)| format!("{text}/{states}"))
        .prop_filter("B0 and Wolfram rules have two states", |text| text.parse::<Rule>().is_ok())
}

/// Limits near those of Bosco's rule, so that soups neither die nor fill up at once.
pub fn ranged_rule(most_range: u32) -> impl Strategy<Value = String> {
    let shape = prop::sample::select(&[('M', 4.0), ('N', 2.0), ('C', 3.1)]);
    (
        2..=most_range,
        shape,
        prop_oneof![Just(0), 3..20_u32],
        0..2,
        [0.1..0.35, 0.35..0.6, 0.15..0.35, 0.35..0.5],
    )
        .prop_map(|(range, (shape, area), states, middle, limits)| {
            let [s0, s1, b0, b1] =
                limits.map(|share: f64| (share * area * (f64::from(range) + 0.5).powi(2)).ceil());
            format!("R{range},C{states},M{middle},S{s0}..{s1},B{b0}..{b1},N{shape}")
        })
}

/// Every neighbourhood of Larger than Life, with B0, weights and state weights.
pub fn weighted_rule() -> impl Strategy<Value = String> {
    let shape = "[MNC2BD+X*#HA3LG]|@[0-9A-F]{6}[HL]?|W[0-49A]{25}(,[0-2]{3})?[HL]?";
    let counts = || prop::collection::btree_set(0..7_u32, 0..4);
    let list = |counts: std::collections::BTreeSet<u32>| {
        counts.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
    };
    (2..4, shape, counts(), counts())
        .prop_map(move |(range, shape, survival, birth)| {
            let range = if shape.len() > 1 { 2 } else { range };
            let states = if shape.contains(',') { 3 } else { 2 };
            format!("R{range},C{states},S{},B{},N{shape}", list(survival), list(birth))
        })
        .prop_filter("B0 takes two states", |text| text.parse::<Rule>().is_ok())
}

/// History, Super, Investigator, alternating and Margolus rules.
pub fn other_narrow_rule() -> impl Strategy<Value = String> {
    let marked = (two_state_rule(), "History|Super|Investigator").prop_map(|(a, b)| a + &b);
    let alternating = (two_state_rule(), two_state_rule()).prop_map(|(a, b)| format!("{a}|{b}"));
    let margolus = "M(0(,[0-9]|,1[0-5]){15}|15(,[0-9]|,1[0-5]){14},0)";
    prop_oneof![2 => marked, 1 => alternating, 1 => margolus]
        .prop_filter("B0 takes none of these", |text| text.parse::<Rule>().is_ok())
}

/// The text of a rule file called `Sample`, with variables, bound or not, and any symmetry.
pub fn rule_table(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let (neighbourhood, neighbours, symmetries) = random
        .choice([
            (
                "Moore",
                8,
                "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
            ),
            ("vonNeumann", 4, "none rotate4 rotate4reflect reflect_horizontal permute"),
            ("hexagonal", 6, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
            ("oneDimensional", 2, "none reflect permute"),
        ])
        .unwrap();
    let symmetry = random.choice(symmetries.split(' ').collect::<Vec<_>>()).unwrap();
    let states = random.choice([2, 3, 4, 5, 9, 20, 70_u8]).unwrap();
    let mut text = format!(
        "@RULE Sample\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n"
    );
    let few = |random: &mut fastrand::Rng| random.u8(..states.min(3)).to_string();
    for name in ["q", "p"] {
        text += &format!("var {name}={{{},{}}}\n", random.u8(1..states), few(&mut random));
    }
    let all: Vec<_> = (0..states).map(|state| state.to_string()).collect();
    (0..=neighbours).for_each(|place| text += &format!("var any{place}={{{}}}\n", all.join(",")));
    // Keeps empty space empty.
    text += &format!("{}0\n", "0,".repeat(neighbours + 1));
    for _ in 0..random.usize(1..12) {
        let mut entries: Vec<_> = (0..=neighbours)
            .map(|place| match random.u8(..8) {
                0 => random.choice(["p", "q"]).unwrap().to_owned(),
                1 | 2 => few(&mut random),
                _ => format!("any{place}"),
            })
            .collect();
        let output = entries[random.usize(..=neighbours)].clone();
        entries.push(if random.bool() && states < 10 {
            output
        } else {
            random.u8(..states).to_string()
        });
        text += &(entries.join(",") + "\n");
    }
    text
}

/// A suffix that any rule can take. Sizes crowd around the tiles' sides, where the faults are.
pub fn flat_grid() -> impl Strategy<Value = String> {
    (0..10, side(), side(), -70..70).prop_map(|(kind, width, height, shift)| match kind {
        0 => format!(":P{width},{height}"),
        1 => format!(":T{width},{height}"),
        2 => format!(":T{width}{shift:+},{height}"),
        3 => format!(":T{width},{height}{shift:+}"),
        4 => format!(":K{width}*{:+},{height}", shift % 2),
        5 => format!(":K{width},{height}*{:+}", shift % 2),
        6 => format!(":T{width},0"),
        7 => format!(":T0,{height}"),
        8 => format!(":P{width},0"),
        _ => format!(":P0,{height}"),
    })
}

pub fn grid() -> impl Strategy<Value = String> {
    prop_oneof![
        3 => Just(String::new()),
        5 => flat_grid(),
        1 => (side(), side()).prop_map(|(width, height)| format!(":C{width},{height}")),
        1 => side().prop_map(|side| format!(":S{side}")),
    ]
}

fn side() -> impl Strategy<Value = u32> {
    prop_oneof![1..10_u32, 10..70_u32, 53..67_u32, 110..131_u32]
}

/// A few small soups, on the grid and often at its edges.
pub fn soup(rule: &Rule, seed: u64, side: i64) -> Cells {
    let mut state = seed;
    let mut below = |limit: i64| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as i64 % limit
    };
    let mut cells = std::collections::BTreeMap::new();
    for _ in 0..=below(3) {
        let [left, top] = [rule.grid().columns(), rule.grid().rows()].map(|span| {
            let span = span.unwrap_or(-60..60);
            [span.start, span.end - side, span.start + below(span.end - span.start)]
                [below(3) as usize]
        });
        for (x, y) in (0..side * side).map(|index| (left + index % side, top + index / side)) {
            let state = if below(4) == 0 { below(rule.states().into()) } else { below(2) };
            cells.insert((x, y), state as u8);
        }
    }
    let on_grid = cells.into_iter().filter(|&((x, y), _)| rule.grid().contains(x, y));
    on_grid.map(|((x, y), state)| Cell { x, y, state }).collect()
}
