//! A rule's transitions and grid in plain words.

use std::ops::RangeInclusive;

use ca_rule::{
    CellShape, Grid, IsotropicClass, Margolus, Neighbourhood, Ranged, Rule, Shape, Table, Topology,
    Transition, Weighted,
};
use serde::Serialize;

/// One of Hensel's letters, drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagram {
    /// The count and the letter, such as `2a`.
    pub name: String,
    /// Three rows: `O` for a live neighbour, `.` for a dead one, and `+` for the cell itself.
    pub rows: [String; 3],
}

/// The rule's family, its transitions as sentences, and the letters that those use.
pub(super) struct Words {
    pub family: String,
    pub sentences: Vec<String>,
    pub diagrams: Vec<Diagram>,
}

impl Words {
    pub fn new(rule: &Rule) -> Self {
        let mut words = match (rule.table(), rule.transition()) {
            (Some(table), _) => of_table(rule, table),
            (_, Transition::Ranged(ranged)) => of_ranged(ranged),
            (_, Transition::Weighted(weighted)) => of_weighted(rule, weighted),
            (_, Transition::Tables(tables)) => of_alternating(tables),
            (_, Transition::Margolus(margolus)) => of_margolus(rule, margolus),
            (_, Transition::Marked(table, markings)) => {
                let mut words = of_table(&rule.without_markings(), table);
                words.family += &format!(", with {} markings", markings.name());
                words
            }
            _ => of_rule_table(rule),
        };
        if rule.colours().is_some() {
            let named = |state| Some(format!("{state} is {}", rule.state_name(state)?));
            let names: Vec<_> = (0..=255).filter_map(named).collect();
            words
                .sentences
                .extend((!names.is_empty()).then(|| format!("State {}.", names.join("; "))));
        } else if rule.states() > 2 {
            words.family += &format!(", with {} states (Generations)", rule.states());
            let spell = match rule.states() - 2 {
                1 => "one generation".into(),
                dying => format!("{dying} generations"),
            };
            words.sentences.push(format!(
                "Otherwise it spends {spell} dying, when it is no neighbour and cannot be born."
            ));
        }
        words.sentences.extend(of_grid(rule.grid()));
        words
    }

    fn counting(family: &str, neighbours: &str, [birth, survival]: [Vec<String>; 2]) -> Self {
        let when = |counts: &[String]| match counts {
            [one] if one == "1" => "1 live neighbour".to_owned(),
            _ => format!("{} live neighbours", alternatives(counts)),
        };
        let sentence = |counts: &[String], does: &str, never: &str| match counts {
            [] => never.to_owned(),
            _ => format!("{does} with {}.", when(counts)),
        };
        let sentences = vec![
            format!("A cell's neighbours are {neighbours}."),
            sentence(&birth, "A dead cell is born", "A dead cell is never born."),
            sentence(&survival, "A live cell survives", "A live cell never survives."),
        ];
        Self { family: family.into(), sentences, diagrams: Vec::new() }
    }
}

/// `a`, `a or b`, `a, b or c`.
fn alternatives(items: &[String]) -> String {
    let (others, last) = items.split_at(items.len().saturating_sub(1));
    format!("{}{}{}", others.join(", "), if others.is_empty() { "" } else { " or " }, last.concat())
}

/// Runs of three or more counts as `3 to 8`, and shorter ones count by count.
fn runs(runs: &[RangeInclusive<u32>]) -> Vec<String> {
    let spell = |run: &RangeInclusive<u32>| match run.end() - run.start() {
        0 | 1 => run.clone().map(|count| count.to_string()).collect(),
        _ => vec![format!("{} to {}", run.start(), run.end())],
    };
    runs.iter().flat_map(spell).collect()
}

fn of_table(rule: &Rule, table: &Table) -> Words {
    let around = table.neighbourhood();
    let (family, neighbours) = match around {
        Neighbourhood::Hexagonal => {
            ("hexagonal", "the six around it, drawn as all but north-east and south-west")
        }
        Neighbourhood::VonNeumann => ("von Neumann", "the four that share an edge with it"),
        _ => ("Life-like", "the eight around it"),
    };
    if let Some(counts) = table.counts(around) {
        let side = |set: u16| {
            let present: Vec<u32> = (0..=8).filter(|count| set >> count & 1 == 1).collect();
            let chunks = present.chunk_by(|a, b| a + 1 == *b);
            runs(&chunks.map(|run| run[0]..=run[run.len() - 1]).collect::<Vec<_>>())
        };
        Words::counting(family, neighbours, [counts.birth, counts.survival].map(side))
    } else if let Some(classes) = table.classes() {
        of_classes(classes)
    } else if let Some(name) = rule.catagolue_name() {
        let sentences = vec![
            format!("A cell's neighbours are {neighbours}."),
            format!(
                "In {name}, o is a row of adjacent neighbours, p an evenly spread one, and m any other."
            ),
        ];
        Words { family: "isotropic hexagonal".into(), sentences, diagrams: Vec::new() }
    } else if rule.to_string().starts_with('W') {
        of_wolfram(table)
    } else {
        let cases = 1 << around.size();
        let live = |centre: usize| {
            let indices = (0..Table::LEN).filter(|index| index & !around.mask() == centre);
            indices.filter(|&index| table.get(index)).count()
        };
        let sentences = vec![
            format!("A cell's neighbours are {neighbours}, and their directions matter."),
            format!("A dead cell is born in {} of their {cases} arrangements.", live(0)),
            format!("A live cell survives in {} of them.", live(Table::CENTRE)),
        ];
        let family = match rule.symmetries().len() {
            1 => "MAP, with no symmetry".into(),
            symmetries => format!("MAP, with {symmetries} symmetries"),
        };
        Words { family, sentences, diagrams: Vec::new() }
    }
}

fn of_classes(classes: u128) -> Words {
    let mut diagrams = Vec::new();
    let all: Vec<_> = IsotropicClass::all().collect();
    let sides = [&all[..all.len() / 2], &all[all.len() / 2..]].map(|side| {
        let describe = |same_count: &[IsotropicClass]| {
            let (present, absent): (Vec<_>, Vec<_>) =
                same_count.iter().partition(|class| classes >> class.number() & 1 == 1);
            let count = present.first().map(|class: &IsotropicClass| class.count())?;
            let (verb, named) =
                if absent.len() < present.len() { ("not", absent) } else { ("only", present) };
            let drawn: Vec<_> = named.into_iter().map(diagram).collect();
            let names: Vec<_> = drawn.iter().map(|diagram| diagram.name.clone()).collect();
            diagrams.extend(drawn);
            Some(match names.is_empty() {
                true => count.to_string(),
                false => format!("{count} ({verb} {})", names.join(", ")),
            })
        };
        side.chunk_by(|a, b| a.count() == b.count()).filter_map(describe).collect()
    });
    diagrams.sort_by(|a, b| a.name.cmp(&b.name));
    diagrams.dedup();
    let neighbours = "the eight around it, and letters name their shapes, in any orientation";
    Words { diagrams, ..Words::counting("isotropic non-totalistic", neighbours, sides) }
}

fn diagram(class: IsotropicClass) -> Diagram {
    let index = (0..Table::LEN).rfind(|&index| IsotropicClass::of(index) == class).unwrap_or(0);
    let glyph = |dx, dy| match (dx, dy) {
        (0, 0) => '+',
        _ if index & Table::bit(dx, dy) != 0 => 'O',
        _ => '.',
    };
    let rows = [-1, 0, 1].map(|dy| (-1..=1).map(|dx| glyph(dx, dy)).collect());
    Diagram { name: class.to_string()[1..].to_owned(), rows }
}

fn of_wolfram(table: &Table) -> Words {
    let triples = (0..8_usize).rev().filter(|above| table.get(above << 6));
    let triples: Vec<_> = triples.map(|above| format!("{above:03b}")).collect();
    let sentences = vec![
        "It draws the history of a one-dimensional rule, each generation as a new row.".into(),
        format!("A dead cell is born when the three above it are {}.", alternatives(&triples)),
        "A live cell always survives.".into(),
    ];
    Words { family: "Wolfram's elementary".into(), sentences, diagrams: Vec::new() }
}

fn of_ranged(ranged: &Ranged) -> Words {
    let range = ranged.range();
    let rows = (0..=2 * range).map(|row| 2 * ranged.half_width(row.abs_diff(range)) + 1);
    let shape = match ranged.shape() {
        Shape::Diamond => "diamond",
        Shape::Disc => "disc",
        _ => "square",
    };
    let neighbours = format!("the {} others in a {shape} of range {range}", rows.sum::<u32>() - 1);
    Words::counting("Larger than Life", &neighbours, [ranged.birth(), ranged.survival()].map(runs))
}

fn of_weighted(rule: &Rule, weighted: &Weighted) -> Words {
    let cells = rule.neighbours().len();
    let tiling = match rule.cell_shape() {
        CellShape::Hexagon => "hexagons",
        CellShape::Triangle => "triangles",
        _ => "squares",
    };
    let sentences = vec![
        format!("Its cells are {tiling}, and read {cells} places within {} columns.", weighted.range()),
        "A cell is born at the sums of their weights listed after B, and survives at those after S.".into(),
    ];
    Words { family: "Larger than Life".into(), sentences, diagrams: Vec::new() }
}

fn of_alternating(tables: [Table; 2]) -> Words {
    let mut words = Words { family: "alternating".into(), sentences: vec![], diagrams: vec![] };
    for (table, parity) in tables.into_iter().zip(["even", "odd"]) {
        let Words { sentences, diagrams, .. } = of_table(&table.into(), &table);
        words.sentences.push(format!("From an {parity} generation: {}", sentences.join(" ")));
        words.diagrams.extend(diagrams);
    }
    words
}

fn of_margolus(rule: &Rule, margolus: &Margolus) -> Words {
    let mut images: Vec<u8> = (0..16).map(|block| margolus.next_block(false, block)).collect();
    images.sort_unstable();
    images.dedup();
    let mut sentences = vec![
        "Each 2x2 block is replaced by the one listed for it. Its cells are worth 1, 2, 4 and 8, in reading order.".to_owned(),
        "Blocks start at even coordinates in even generations, and at odd ones in odd.".into(),
    ];
    sentences.extend(
        (images.len() == 16).then(|| "No two blocks become the same, so it is reversible.".into()),
    );
    sentences.extend(
        rule.has_b0().then(|| "Empty space flashes, so odd generations are shown inverted.".into()),
    );
    Words { family: "Margolus".into(), sentences, diagrams: Vec::new() }
}

fn of_rule_table(rule: &Rule) -> Words {
    let (neighbours, symmetries) = (rule.neighbours().len(), rule.symmetries().len());
    let sentences = vec![
        format!("A cell's next state depends on its own and on {neighbours} of its neighbours'."),
        format!(
            "It respects {symmetries} of the rotations and reflections, counting the identity."
        ),
    ];
    Words {
        family: format!("rule table, with {} states", rule.states()),
        sentences,
        diagrams: Vec::new(),
    }
}

fn of_grid(grid: &Grid) -> Option<String> {
    let [width, height] =
        [grid.columns(), grid.rows()].map(|span| span.map(|it| it.end - it.start));
    let size = match (width, height) {
        (Some(width), Some(height)) => format!("{width}x{height}"),
        (Some(width), None) => format!("{width} wide and endlessly tall"),
        (None, height) => format!("{} tall and endlessly wide", height?),
    };
    let edges = match grid.topology() {
        Topology::Torus => "opposite edges are joined",
        Topology::KleinBottle => "opposite edges are joined, one pair with a twist",
        Topology::CrossSurface => "opposite edges are joined, both pairs with a twist",
        Topology::Sphere => "its top is joined to its left, and its bottom to its right",
        _ => "outside it is only background",
    };
    Some(format!("The grid is {size}, and {edges}."))
}
