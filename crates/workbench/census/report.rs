//! A tally for people: names, frequencies and pictures.

use ca_census::Tally;
use ca_classify::Catalogue;
use ca_pattern::Cells;
use ca_render::{Card, Picture, RenderError, Style};

/// The most objects on a contact sheet.
const CARDS: usize = 400;

/// One object of a census.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row<'a> {
    /// Its apgcode, or the label of a kind of growth.
    pub apgcode: &'a str,
    /// What it is commonly called.
    pub name: Option<&'static str>,
    /// The number of copies.
    pub count: u64,
    /// Its share of all the objects, from 0 to 1.
    pub frequency: f64,
    /// The mean number of copies in a soup.
    pub per_soup: f64,
    /// The first soups that hold it.
    pub samples: &'a [u64],
    states: u16,
}

impl Row<'_> {
    /// Whether it counts an object, and not soups that grew or did not settle.
    pub fn is_object(&self) -> bool {
        self.apgcode.starts_with('x') || self.apgcode.starts_with("ov_")
    }

    /// Its picture, unless the code holds none.
    pub(super) fn cells(&self) -> Option<Cells> {
        Cells::from_apgcode(self.apgcode, self.states).ok()
    }
}

/// What a census found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<'a> {
    /// What it was made from.
    pub tally: &'a Tally,
    /// The number of objects, copies included.
    pub total: u64,
    /// The objects, commonest first.
    pub objects: Vec<Row<'a>>,
}

impl<'a> Report<'a> {
    /// Names and ranks the objects.
    pub fn new(tally: &'a Tally) -> Self {
        let (ranked, rule) = (tally.ranked(), &tally.recipe().rule);
        let mut catalogue = Catalogue::new(rule);
        let total = ranked.iter().fold(0, |total, (_, find)| find.count.saturating_add(total));
        let rows = ranked.into_iter().map(|(apgcode, find)| Row {
            apgcode,
            name: catalogue.name(apgcode),
            count: find.count,
            frequency: find.count as f64 / total as f64,
            per_soup: find.count as f64 / tally.soups() as f64,
            samples: &find.samples,
            states: rule.states(),
        });
        Self { tally, total, objects: rows.collect() }
    }

    /// The objects, rarest first. Of equally rare ones, still lifes come last.
    pub fn rarest(&self) -> Vec<&Row<'a>> {
        let mut rows: Vec<_> = self.objects.iter().collect();
        rows.sort_by_key(|row| (row.count, row.apgcode.starts_with("xs"), row.samples));
        rows
    }

    /// A labelled picture of each object. Of more than 400, the commonest and the rarest 200.
    pub fn contact_sheet(&self, style: &Style) -> Result<Picture, RenderError> {
        let card = |row: &Row| {
            let note = format!("{} from soup {}", row.count, row.samples[0]);
            Some(Card::new(row.cells()?, row.name.unwrap_or(row.apgcode)).with_note(note))
        };
        let mut rows = self.rarest();
        rows.retain(|row| row.apgcode.starts_with('x'));
        let kinds = rows.len();
        if kinds > CARDS {
            rows.drain(CARDS / 2..kinds - CARDS / 2);
        }
        let cards: Vec<_> = rows.into_iter().rev().filter_map(card).collect();
        let recipe = self.tally.recipe();
        let shown = if kinds > CARDS { format!("{CARDS} of ") } else { String::new() };
        let seed =
            if recipe.is_streamed { String::new() } else { format!(" of seed {}", recipe.seed) };
        let title = format!(
            "{}, {}: {shown}{kinds} kinds of object from {} soups{seed}",
            recipe.rule,
            recipe.symmetry_name(),
            self.tally.soups(),
        );
        ca_render::contact_sheet(&title, &cards, &recipe.rule, style)
    }
}
