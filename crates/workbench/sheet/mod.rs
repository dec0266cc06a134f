//! Many patterns in one stamp collection or one picture.
//!
//! ```
//! use ca_stepper::{Budget, Options};
//! use ca_workbench::Resolver;
//! use ca_workbench::sheet::Sheet;
//!
//! let inputs = ["glider", "xq4_6frc", "xp2_7"].map(|name| Resolver::new().pattern(name));
//! let mut sheet = Sheet::of_patterns("three", inputs, Options::default(), &Budget::default())?;
//! sheet.make_room(Options::default(), &Budget::default())?;
//! assert_eq!(sheet.pattern().pattern.population(), (5_u32 + 12 + 3).into());
//! # Ok::<(), ca_workbench::Error>(())
//! ```

mod format;
mod layout;
mod room;

use ca_classify::Classifier;
use ca_pattern::{Cells, CellsBuilder, Rect};
use ca_render::{Card, MAX_CARDS, Picture, Style};
use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stepper};

use crate::{Error, Input, Result};
pub use format::SheetFormat;
use room::Room;

/// Labelled patterns, in order.
#[derive(Clone, Debug)]
pub struct Sheet {
    title: String,
    rule: Rule,
    /// How far a pattern whose room is not known may stray beyond the box of the phase shown.
    reach: i64,
    stamps: Vec<Stamp>,
}

#[derive(Clone, Debug)]
struct Stamp {
    label: String,
    cells: Cells,
    /// Its own rule, where the patterns have several.
    rule: Option<Rule>,
    room: Option<Room>,
}

impl Sheet {
    /// An empty sheet for objects that never stray more than `reach` cells from the phase shown.
    pub fn new(title: impl Into<String>, rule: Rule, reach: u32) -> Self {
        Self { title: title.into(), rule, reach: reach.into(), stamps: Vec::new() }
    }

    /// A sheet of any patterns, each labelled with its name or apgcode. It lies on the unbounded plane.
    ///
    /// Call [`Sheet::make_room`] before [`Sheet::pattern`].
    pub fn of_patterns(
        title: impl Into<String>,
        inputs: impl IntoIterator<Item = Result<Input>>,
        options: Options,
        budget: &Budget,
    ) -> Result<Self> {
        let mut sheet = Self::new(title, Rule::life(), 0);
        let mut stepper = Stepper::new(&sheet.rule, options);
        for input in inputs {
            budget.check()?;
            let input = input?;
            if input.rule != *stepper.rule() {
                stepper = Stepper::new(&input.rule, options);
            }
            let (cells, rule) = (input.even_cells(&stepper, budget)?, input.rule.unbounded());
            // A picture takes its colours from the rule with the most states.
            if sheet.is_empty() || rule.states() > sheet.rule.states() {
                sheet.rule = rule.clone();
            }
            let label = input.metadata.name.or(input.apgcode).unwrap_or(input.label);
            sheet.stamps.push(Stamp { label, cells, rule: Some(rule), room: None });
        }
        if sheet.stamps.iter().all(|stamp| stamp.rule.as_ref() == Some(&sheet.rule)) {
            sheet.stamps.iter_mut().for_each(|stamp| stamp.rule = None);
        }
        Ok(sheet)
    }

    /// Adds an object.
    pub fn add(&mut self, label: impl Into<String>, cells: Cells) {
        self.stamps.push(Stamp { label: label.into(), cells, rule: None, room: None });
    }

    /// The number of objects.
    pub fn len(&self) -> usize {
        self.stamps.len()
    }

    /// Whether it has no objects.
    pub fn is_empty(&self) -> bool {
        self.stamps.is_empty()
    }

    /// Runs each pattern to see where it goes, so that [`Sheet::pattern`] keeps them apart for ever.
    ///
    /// Returns a warning if some cannot be contained, such as guns. Several rules are an error.
    pub fn make_room(&mut self, options: Options, budget: &Budget) -> Result<Option<String>> {
        let mut rules = self.stamps.iter().filter_map(|it| Some((&it.label, it.rule.as_ref()?)));
        if let Some((label, rule)) = rules.find(|(_, rule)| **rule != self.rule) {
            let several = format!("its rule is {rule}, but others have {}", self.rule);
            let help = "a pattern file has one rule: choose it with --rule, or make a picture";
            return Err(Error::input(several).about(label).with_help(help));
        }
        let mut classifier = Classifier::new(&Stepper::new(&self.rule, options));
        let mut spreading = Vec::new();
        for Stamp { label, cells, room, .. } in &mut self.stamps {
            *room = Room::of(cells, &mut classifier, budget).map_err(|error| error.about(label))?;
            spreading.extend(room.filter(|room| !room.is_lasting).map(|_| &*label));
        }
        let others = match spreading.len() {
            0 | 1 => String::new(),
            count => format!(" and {} more", count - 1),
        };
        let warning = |first| {
            format!(
                "{first}{others} may spread, and disturb other patterns after generation {}",
                room::HORIZON
            )
        };
        let warning = spreading.first().map(warning);
        Ok(warning.filter(|_| self.len() > 1))
    }

    /// The objects in rows, in reading order and too far apart to meet. Spaceships are grouped by
    /// velocity, so that none overtakes another. A lone object keeps its position.
    pub fn pattern(&self) -> Input {
        let boxes = self.stamps.iter().filter_map(|stamp| Some((stamp, stamp.cells.bounds()?)));
        let side = boxes.clone().map(|(_, rect)| rect.width.max(rect.height)).max().unwrap_or(0);
        let (width, height) = (side + 2 * self.reach, side + 2 * self.reach);
        let room = |(stamp, own): (&Stamp, Rect)| {
            stamp.room.unwrap_or(Room::at_rest(Rect { width, height, ..own }))
        };
        let rooms: Vec<Room> = boxes.clone().map(room).collect();
        let mut builder = CellsBuilder::default();
        for ((stamp, _), [dx, dy]) in boxes.zip(layout::shifts(&rooms, &self.rule)) {
            let (dx, dy) = if self.len() == 1 { (0, 0) } else { (dx, dy) };
            builder.add_cells(&stamp.cells, dx, dy);
        }
        let mut input = Input::new(&self.title, builder.finish().into(), self.rule.clone());
        input.metadata.name = Some(self.title.clone());
        input
    }

    /// A contact sheet of the first [`MAX_CARDS`] objects. Its title says if there are more.
    pub fn picture(&self, style: &Style) -> Result<Picture> {
        let card = |Stamp { label, cells, rule, .. }: &Stamp| {
            let population = || crate::words::plural(cells.population(), "cell");
            Card::new(cells.clone(), label)
                .with_note(rule.as_ref().map_or_else(population, Rule::to_string))
        };
        let cards: Vec<Card> = self.stamps.iter().take(MAX_CARDS).map(card).collect();
        let title = match self.len() {
            total if total > MAX_CARDS => {
                format!("{} (the first {MAX_CARDS} of {total})", self.title)
            }
            total => format!("{} ({total})", self.title),
        };
        Ok(ca_render::contact_sheet(&title, &cards, &self.rule, style)?)
    }
}
