//! A tally as JSON: the result of `ca census --json`, and its checkpoint.

use std::collections::BTreeMap;

use ca_pattern::Cells;
use ca_rule::Rule;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Find, LongLived, Recipe, SoupSet, Tally, migration};

const FORMAT: &str = "ca-census";
const VERSION: u64 = 2;

/// Why a file is not a tally.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It is not JSON, or a field is missing or of the wrong type.
    #[error("it is not a census file: {0}")]
    Syntax(String),
    /// It is in a version of the format that this program does not know.
    #[error("it is a census file of version {0}, and this program reads 1 to {VERSION}")]
    Version(u64),
    /// Its fields contradict each other.
    #[error("the census file is damaged: {0}")]
    Damaged(String),
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
struct Body {
    rule: String,
    rule_file: Option<RuleFile>,
    symmetry: String,
    seed: String,
    max_work: u64,
    soups: u64,
    planned: [u64; 2],
    done: Vec<[u64; 2]>,
    objects: BTreeMap<String, u64>,
    samples: BTreeMap<String, Vec<u64>>,
    unsettled: u64,
    unsettled_soups: Vec<u64>,
    longest: Vec<LongLived>,
    #[serde(default)]
    patterns: BTreeMap<u64, Placed>,
    checksum: Option<String>,
}

/// A rule that its name does not define. With it, a census can be merged and continued anywhere.
#[derive(Deserialize, Serialize)]
struct RuleFile {
    text: String,
    grid: String,
}

impl RuleFile {
    fn of(rule: &Rule) -> Option<Self> {
        Some(Self { text: rule.file_text()?, grid: rule.grid().to_string() })
    }

    fn rule(&self) -> Result<Rule, String> {
        let rule = Rule::from_rule_file("", &self.text).map_err(|error| error.to_string())?;
        rule.on_grid(&self.grid).map_err(|error| error.to_string())
    }
}

/// RLE data, and where its top left corner is.
#[derive(Deserialize, Serialize)]
struct Placed {
    x: i64,
    y: i64,
    rle: String,
}

impl Placed {
    fn of(cells: &Cells) -> Self {
        let (x, y) = cells.bounds().map_or((0, 0), |bounds| (bounds.x, bounds.y));
        Self { x, y, rle: cells.to_rle() }
    }

    fn cells(&self) -> Option<Cells> {
        let is_near = [self.x, self.y].iter().all(|at| at.unsigned_abs() <= 1 << 60);
        Some(Cells::from_rle(&self.rle).ok().filter(|_| is_near)?.translated(self.x, self.y))
    }
}

impl Tally {
    /// One line of JSON, with no line end.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }

    /// Reads what [`Tally::to_json`] wrote, and checks that it is consistent.
    pub fn from_json(json: &str) -> Result<Self, FileError> {
        let syntax = |error: serde_json::Error| FileError::Syntax(error.to_string());
        let header: Header = serde_json::from_str(json).map_err(syntax)?;
        if header.format != FORMAT {
            return Err(FileError::Syntax(format!("its `format` is not \"{FORMAT}\"")));
        }
        if !(1..=VERSION).contains(&header.version) {
            return Err(FileError::Version(header.version));
        }
        let body: Body = serde_json::from_str(json).map_err(syntax)?;
        let tally = body.check().map_err(FileError::Damaged)?;
        Ok(if header.version == 1 { migration::from_version_1(tally) } else { tally })
    }
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

/// Whether the list ascends, and holds only soups that were done.
fn is_list_of(soups: &[u64], done: &SoupSet) -> bool {
    soups.is_sorted_by(|a, b| a < b) && soups.iter().all(|&soup| done.contains(soup))
}

impl Body {
    fn check(mut self) -> Result<Tally, String> {
        let (recipe, done) = (self.recipe()?, self.done()?);
        let (objects, patterns) = (self.objects(&done)?, self.patterns()?);
        let checksum = self.checksum.as_deref().map(|hex| u64::from_str_radix(hex, 16));
        let checksum = checksum.unwrap_or(Ok(0)).map_err(|error| format!("`checksum`: {error}"))?;
        let Self { planned: [start, end], unsettled, unsettled_soups, longest, .. } = self;
        require(start <= end && done.without(&(start..end).into()).is_empty(), || {
            "`planned` does not cover `done`".into()
        })?;
        let listed = unsettled.min(Tally::LISTED_UNSETTLED as u64);
        require(unsettled <= done.len() && unsettled_soups.len() as u64 == listed, || {
            format!("`unsettled` is {unsettled}, which does not match `unsettled_soups`")
        })?;
        require(is_list_of(&unsettled_soups, &done), || {
            "`unsettled_soups` is not an ascending list of soups that were done".into()
        })?;
        let ranked = longest.is_sorted_by(|a, b| a.rank() < b.rank());
        let counted = longest.iter().all(|long| done.contains(long.soup));
        require(ranked && counted && longest.len() <= Tally::LONGEST, || {
            "`longest` is not a ranking of soups that were done".into()
        })?;
        let planned = start..end;
        let tally = Tally {
            recipe,
            planned,
            done,
            objects,
            unsettled,
            unsettled_soups,
            longest,
            patterns,
            checksum,
        };
        let kept = tally.mentioned().into_iter().filter(|_| tally.recipe.is_streamed);
        require(kept.eq(tally.patterns.keys().copied()), || {
            "`patterns` does not match `samples` and `longest`".into()
        })?;
        Ok(tally)
    }

    fn patterns(&self) -> Result<BTreeMap<u64, Cells>, String> {
        let read = |(&soup, placed): (&u64, &Placed)| match placed.cells() {
            Some(cells) => Ok((soup, cells)),
            None => Err(format!("soup {soup} of `patterns` is not a pattern")),
        };
        self.patterns.iter().map(read).collect()
    }

    fn recipe(&self) -> Result<Recipe, String> {
        let is_streamed = self.symmetry == Recipe::STREAM;
        let symmetry = if is_streamed { Ok(Default::default()) } else { self.symmetry.parse() };
        let recipe = Recipe {
            rule: match &self.rule_file {
                Some(file) => file.rule().map_err(|error| format!("`rule_file`: {error}"))?,
                None => self.rule.parse().map_err(|error| format!("`rule`: {error}"))?,
            },
            seed: self.seed.clone(),
            symmetry: symmetry.map_err(|error| format!("`symmetry`: {error}"))?,
            max_work: self.max_work,
            is_streamed,
        };
        recipe.check().map_err(|error| error.to_string())?;
        Ok(recipe)
    }

    fn done(&self) -> Result<SoupSet, String> {
        require(self.done.as_flattened().is_sorted(), || {
            "the ranges of `done` overlap or are out of order".into()
        })?;
        let mut done = SoupSet::default();
        self.done.iter().for_each(|&[start, end]| done.insert(start..end));
        require(done.len() == self.soups, || {
            format!("`soups` is {}, but `done` holds {}", self.soups, done.len())
        })?;
        Ok(done)
    }

    fn objects(&mut self, done: &SoupSet) -> Result<BTreeMap<String, Find>, String> {
        let mut objects = BTreeMap::new();
        for (code, count) in std::mem::take(&mut self.objects) {
            // Codes go on to terminals, spreadsheets and pages, so only their alphabet may pass.
            let plain = code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            require(plain && !code.is_empty(), || format!("{code:?} is not an apgcode"))?;
            let samples = self.samples.remove(&code).unwrap_or_default();
            let possible = 1..=count.min(Tally::SAMPLES as u64);
            require(
                possible.contains(&(samples.len() as u64)) && is_list_of(&samples, done),
                || format!("the `samples` of {code} do not match its count and the soups done"),
            )?;
            objects.insert(code, Find { count, samples });
        }
        match self.samples.keys().next() {
            Some(code) => Err(format!("{code:?} has `samples` but is not in `objects`")),
            None => Ok(objects),
        }
    }
}

/// A map whose entries keep the order of the iterator.
struct InOrder<I>(I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for InOrder<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ranked = self.ranked();
        let counts = ranked.iter().map(|(code, find)| (code, find.count));
        let samples = ranked.iter().map(|(code, find)| (code, &find.samples));
        let done: Vec<_> = self.done.ranges().iter().map(|done| [done.start, done.end]).collect();
        let mut file = serializer.serialize_struct("Tally", 17)?;
        file.serialize_field("rule", &self.recipe.rule.to_string())?;
        file.serialize_field("symmetry", &self.recipe.symmetry_name())?;
        file.serialize_field("seed", &self.recipe.seed)?;
        file.serialize_field("soups", &self.soups())?;
        file.serialize_field("objects", &InOrder(counts))?;
        file.serialize_field("samples", &InOrder(samples))?;
        file.serialize_field("unsettled", &self.unsettled)?;
        file.serialize_field("unsettled_soups", &self.unsettled_soups)?;
        file.serialize_field("longest", &self.longest)?;
        if self.recipe.is_streamed {
            let patterns = self.patterns.iter().map(|(soup, cells)| (soup, Placed::of(cells)));
            file.serialize_field("patterns", &InOrder(patterns))?;
            file.serialize_field("checksum", &format!("{:016x}", self.checksum))?;
        }
        file.serialize_field("done", &done)?;
        file.serialize_field("planned", &[self.planned.start, self.planned.end])?;
        file.serialize_field("max_work", &self.recipe.max_work)?;
        if let Some(rule_file) = RuleFile::of(&self.recipe.rule) {
            file.serialize_field("rule_file", &rule_file)?;
        }
        file.serialize_field("format", FORMAT)?;
        file.serialize_field("version", &VERSION)?;
        file.end()
    }
}
