//! Files with a pattern on each line: apgcodes, tables of them such as Catagolue's, and the JSON
//! that the commands print.

use ca_pattern::{ApgcodeError, is_apgcode};
use serde_json::Value;

use crate::{Error, Place, Result};

/// One line's pattern, not yet parsed.
pub(super) struct Item {
    pub spelling: Spelling,
    pub rule: Option<String>,
    pub name: Option<String>,
    /// The top-left corner of its box.
    pub corner: Option<(i64, i64)>,
    /// Where it starts.
    pub place: Place,
}

pub(super) enum Spelling {
    Apgcode(String),
    /// The text of a pattern file.
    File(String),
}

#[derive(Default)]
pub(super) struct Listing {
    pub items: Vec<Result<Item>>,
    /// How many rows of a table hold no cells, such as a census's `yl` and `zz_` labels.
    pub skipped: usize,
}

enum Kind {
    Apgcodes,
    /// With this delimiter, under this line.
    Table(u8, usize),
    Json,
}

/// The lines that are neither empty nor comments, with their numbers.
fn content(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty() && !line.starts_with('#'))
}

impl Kind {
    fn of(text: &str) -> Option<Self> {
        let (first, _) = content(text).next()?;
        let has_field = |name| first.contains(&format!(r#""{name}":"#));
        if first.starts_with('{')
            && ["pattern", "rle", "apgcode", "soups"].into_iter().any(has_field)
        {
            return Some(Self::Json);
        } else if is_apgcode(first.split_whitespace().next()?) {
            return Some(Self::Apgcodes);
        }
        // A title or two may stand above the header.
        content(text).take(4).find_map(|(line, number)| {
            let delimiter = b",;\t".iter().copied().find(|&it| line.contains(char::from(it)));
            let delimiter = delimiter.unwrap_or(b',');
            let mut names = line.split(char::from(delimiter)).map(|it| it.trim_matches([' ', '"']));
            names
                .any(|name| name.eq_ignore_ascii_case("apgcode"))
                .then_some(Self::Table(delimiter, number))
        })
    }
}

/// Whether a file that starts with this text is a listing.
pub(super) fn starts(text: &str) -> bool {
    Kind::of(text).is_some()
}

/// `None` if the text is no listing. `source` names it in errors.
pub(super) fn read(text: &str, source: &str) -> Option<Listing> {
    let item = |spelling, rule: Option<&str>, line: &str, number| {
        let indent = line.chars().take_while(|c| c.is_whitespace()).count();
        let place = Place::new(source, number, indent + 1, line);
        Item { spelling, rule: rule.map(str::to_owned), name: None, corner: None, place }
    };
    let fault =
        |what: &str, line, number| Error::input(what).at(Place::new(source, number, 1, line));
    let mut listing = Listing::default();
    match Kind::of(text)? {
        Kind::Apgcodes => listing.items.extend(content(text).map(|(line, number)| {
            Ok(item(Spelling::Apgcode(line.trim().to_owned()), None, line, number))
        })),
        Kind::Json => {
            for (line, number) in content(text) {
                let Ok(object) = serde_json::from_str::<Value>(line) else {
                    listing.items.push(Err(fault(
                        "expected a JSON object on one line",
                        line,
                        number,
                    )));
                    continue;
                };
                let corner = |axis: &str| object["bounds"][axis].as_i64();
                let corner = corner("x").zip(corner("y"));
                let first_of = |fields: [&str; 2]| fields.iter().find_map(|it| object[it].as_str());
                let (rule, name) = (first_of(["rule", "min_rule"]), first_of(["label", "name"]));
                let name = name.or(object["apgcode"].as_str()).map(ca_pattern::printable);
                for spelling in spellings(&object) {
                    let item = spelling.map(|spelling| item(spelling, rule, line, number));
                    listing.add(item.map(|item| Item { name: name.clone(), corner, ..item }));
                }
            }
        }
        Kind::Table(delimiter, header) => {
            let lines: Vec<&str> = text.lines().collect();
            let body = lines[header - 1..].join("\n");
            let mut format = csv::ReaderBuilder::new();
            format.delimiter(delimiter).flexible(true).trim(csv::Trim::All);
            let mut rows = format.from_reader(body.as_bytes());
            let names = rows.headers().ok()?.clone();
            let column = |name| names.iter().position(|it| it.eq_ignore_ascii_case(name));
            let (code, rule) = (column("apgcode")?, column("rule"));
            for row in rows.records().flatten().filter(|row| row.iter().any(|it| !it.is_empty())) {
                let number = header - 1 + row.position().map_or(1, |it| it.line() as usize);
                let rule = rule.and_then(|at| row.get(at)).filter(|rule| !rule.is_empty());
                let spelling = with_cells(row.get(code).unwrap_or_default());
                listing.add(spelling.map(|it| item(it, rule, lines[number - 1], number)));
            }
        }
    }
    Some(listing)
}

impl Listing {
    fn add(&mut self, item: Option<Item>) {
        self.skipped += usize::from(item.is_none());
        self.items.extend(item.map(Ok));
    }
}

/// The apgcode in a table's field, unless it is empty or a label that holds no cells.
fn with_cells(code: &str) -> Option<Spelling> {
    let is_label = ["PATHOLOGICAL", "methuselah_", "messless_", "megasized_"]
        .iter()
        .any(|it| code.starts_with(it));
    let has_no_cells = is_apgcode(code)
        && !code.starts_with('x')
        && !matches!(ca_pattern::Cells::from_apgcode(code, 2), Err(ApgcodeError::Syntax { .. }));
    (!code.is_empty() && !is_label && !has_no_cells).then(|| Spelling::Apgcode(code.to_owned()))
}

/// The patterns in a line of JSON: one, or all the objects of a census.
fn spellings(object: &Value) -> Vec<Option<Spelling>> {
    if let Some(codes) = object["objects"].as_object().filter(|_| object["soups"].is_number()) {
        return codes.keys().map(|code| with_cells(code)).collect();
    }
    let file = object["pattern"].as_str().map(str::to_owned);
    let file = file.or(object["rle"].as_str().map(|rle| format!("x = 0, y = 0\n{rle}")));
    vec![match file {
        Some(text) if is_apgcode(text.trim()) => with_cells(text.trim()),
        Some(text) => Some(Spelling::File(text)),
        None => object["apgcode"].as_str().and_then(with_cells),
    }]
}
