//! From what users type to patterns and rules.

mod adapt;
mod algebra;
mod archive;
mod document;
mod expression;
mod listing;
mod memory;
mod origins;
mod provenance;
mod rule;
mod rule_files;
mod rule_names;
mod settle;
mod source;
mod stream;

use std::path::{Path, PathBuf};

use ca_pattern::{Cells, Notes, Pattern};
use ca_rule::Rule;
use ca_stepper::{Budget, Stepper, Universe};
use num_bigint::BigUint;

use crate::{Error, Place, Result};
use origins::Origins;
pub use rule::{NamedRule, rule_source};
use rule_files::{RuleFiles, Surroundings};
use source::Source;
pub use stream::PatternStream;

/// A pattern that is ready to run: in position, with its rule and its generation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// What to call it in a report: the argument or the path, and `#2` for a file's second pattern.
    pub label: String,
    /// The cells.
    pub pattern: Pattern,
    /// The chosen rule, or else the file's, or else Life.
    pub rule: Rule,
    /// The generation that the file gives, or else 0.
    pub generation: BigUint,
    /// The name, author and comments.
    pub metadata: Notes,
    /// What the user should be told about how it was read.
    pub notes: Vec<String>,
    /// The apgcode that it was read from.
    pub(crate) apgcode: Option<String>,
}

impl Input {
    /// A pattern that came from no file, at generation 0.
    pub fn new(label: impl Into<String>, pattern: Pattern, rule: Rule) -> Self {
        let (generation, metadata, notes, apgcode) = Default::default();
        Self { label: label.into(), pattern, rule, generation, metadata, notes, apgcode }
    }

    /// A universe that holds it. The stepper must be for [`Input::rule`].
    pub fn universe(&self, stepper: &Stepper) -> Result<Universe> {
        self.check_room_to_run(stepper.options())?;
        (stepper.universe(&self.pattern, self.generation.clone()))
            .map_err(|cause| Error::from(cause).about(&self.label))
    }

    /// The universe's cells and generation, ready to be written, with notes that say where they
    /// came from.
    pub fn advanced_to(&self, universe: &Universe) -> Self {
        Self {
            label: self.label.clone(),
            pattern: universe.pattern(),
            rule: self.rule.clone(),
            generation: universe.generation(),
            metadata: provenance::evolved(&self.metadata, &self.generation, &universe.generation()),
            notes: Vec::new(),
            apgcode: None,
        }
    }

    /// Its cells at an even generation, for a use that cannot tell the phases of a rule apart.
    pub(crate) fn even_cells(&self, stepper: &Stepper, budget: &Budget) -> Result<Cells> {
        if self.rule.alternates() && self.generation.bit(0) {
            let mut universe = self.universe(stepper)?;
            universe.advance(&1_u32.into(), &budget.quiet())?;
            return self.advanced_to(&universe).cells();
        }
        stepper.check(&self.pattern).map_err(|cause| Error::from(cause).about(&self.label))?;
        self.cells()
    }

    /// Its cells one by one, at their true coordinates.
    pub fn cells(&self) -> Result<Cells> {
        self.pattern.to_cells().map_err(|cause| Error::from(cause).about(&self.label))
    }
}

/// One of many patterns, or why it could not be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The same as [`Input::label`].
    pub label: String,
    /// The pattern.
    pub input: Result<Input>,
}

/// Reads rules and patterns as users give them.
#[derive(Clone, Debug, Default)]
pub struct Resolver {
    may_open_files: bool,
    chosen: Option<NamedRule>,
    max_memory: Option<usize>,
    budget: Budget,
    origins: Origins,
    /// The chosen rule's text, if it is a name that each pattern may have its own file for.
    chosen_name: Option<String>,
    keeps_markings: bool,
    rule_files: RuleFiles,
}

impl Resolver {
    /// A resolver that touches neither the file system nor standard input, whatever it is given.
    pub fn new() -> Self {
        Self::default()
    }

    /// A resolver that also takes paths, and `-` for standard input.
    ///
    /// A rule named inside a pattern file is still never a path. It is sought as `NAME.rule` beside
    /// the pattern, in the folders of `CA_RULE_PATH`, and in Golly's.
    pub fn with_files() -> Self {
        Self { may_open_files: true, rule_files: RuleFiles::installed(), ..Self::default() }
    }

    /// Counts a file that was read some other way among those that no result may replace.
    #[doc(hidden)]
    pub fn protect(&self, path: &Path) {
        self.origins.record(path, origins::Contents::Other);
    }

    /// The same resolver, with a rule that overrides each pattern's own.
    pub fn with_rule(self, rule: &str) -> Result<Self> {
        let chosen_name = rule::is_sought(rule, &self).then(|| rule.to_owned());
        Ok(Self { chosen: Some(self.rule(rule)?), chosen_name, ..self })
    }

    /// Does as [`Resolver::with_rule`] does, but also takes a name that only a pattern's own file,
    /// zip or folder defines. There is then no [`Resolver::chosen_rule`], and a pattern without
    /// such a rule is an error.
    pub fn with_rule_or_name(self, rule: &str) -> Result<Self> {
        let chosen_name = rule::is_sought(rule, &self).then(|| rule.to_owned());
        let chosen = match self.rule(rule) {
            Err(_) if chosen_name.is_some() => None,
            found => Some(found?),
        };
        Ok(Self { chosen, chosen_name, ..self })
    }

    /// The same resolver, also seeking `NAME.rule` in this folder, after any given before.
    ///
    /// Call it before [`Resolver::with_rule`].
    pub fn with_rule_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.rule_files.add_folder(folder.into());
        self
    }

    /// The same resolver, keeping every state of a History or Super rule.
    ///
    /// Otherwise such a pattern is reduced to two states wherever that is exact.
    pub fn with_markings(self) -> Self {
        Self { keeps_markings: true, chosen: self.chosen.map(NamedRule::marked), ..self }
    }

    /// The same resolver for text that is not to be trusted: it takes no path, but still finds rule
    /// files by name.
    pub fn without_paths(self) -> Self {
        Self { may_open_files: false, ..self }
    }

    /// The same resolver, refusing a file whose cells would take more bytes than this.
    pub fn with_max_memory(self, bytes: usize) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// The same resolver, stopping an expression's work when the budget says so.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The rule given to [`Resolver::with_rule`].
    pub fn chosen_rule(&self) -> Option<&NamedRule> {
        self.chosen.as_ref()
    }

    /// Refuses to let a result replace a file that this resolver or a clone of it has read.
    ///
    /// The exception is a pattern in place of a file that held just one.
    pub fn check_overwrite(&self, path: &Path, with_pattern: bool) -> Result<()> {
        self.origins.check_overwrite(path, with_pattern)
    }

    /// Reads a rule string, a rule's name, or the path of a rule file in TOML or in Golly's formats.
    /// Each may end in a grid. It also reads what [`rule_source`] gives.
    pub fn rule(&self, text: &str) -> Result<NamedRule> {
        self.rule_near(text, &Surroundings::default())
    }

    /// Reads the contents of a `.rule`, `.table` or `.tree` file of this name.
    pub fn rule_from_bytes(&self, file_name: &str, bytes: &[u8]) -> Result<Rule> {
        self.rule_files.parse_bytes(&rule_files::stem(file_name.as_ref()), bytes, file_name)
    }

    fn rule_near(&self, text: &str, near: &Surroundings<'_>) -> Result<NamedRule> {
        let place = |offset| Place::new("rule", 1, offset + 1, text);
        let named = rule::Lookup { resolver: self, near, takes_paths: self.may_open_files }
            .resolve(text, &place)?;
        Ok(if self.keeps_markings { named.marked() } else { named })
    }

    /// Reads a PATTERN: `-`, a path, a built-in's name, an apgcode, the text of a pattern file, or
    /// an expression such as `glider + block.at(9,9)`.
    ///
    /// Of several patterns in one file it takes the first, with a note.
    pub fn pattern(&self, argument: &str) -> Result<Input> {
        let read = || document::first(Source::find(argument, self.may_open_files)?, self);
        self.expression(argument).unwrap_or_else(read)
    }

    /// Reads the contents of a pattern file of any format, calling it `label`.
    pub fn pattern_from_bytes(&self, label: &str, bytes: &[u8]) -> Result<Input> {
        document::first(Source::in_memory(label, bytes), self)
    }

    /// Reads every pattern of a PATTERN, in order: a file may hold many, and a folder many files.
    ///
    /// Files are read one at a time, as the iterator reaches them.
    pub fn patterns(&self, argument: &str) -> impl Iterator<Item = Entry> + Send + use<'_> {
        let expression = self.expression(argument);
        let sources: Box<dyn Iterator<Item = (String, Result<Source<'_>>)> + Send> =
            if expression.is_some() {
                Box::new(std::iter::empty())
            } else if self.may_open_files && argument != "-" && Path::new(argument).is_dir() {
                Box::new(source::in_folder(Path::new(argument)))
            } else {
                let source = Source::find(argument, self.may_open_files);
                Box::new([(argument.to_owned(), source)].into_iter())
            };
        let value = expression.map(|input| Entry { label: argument.to_owned(), input });
        value.into_iter().chain(sources.flat_map(|(label, source)| match source {
            Ok(source) => document::all(source, self),
            Err(error) => Box::new([Entry { label, input: Err(error) }].into_iter()),
        }))
    }
}
