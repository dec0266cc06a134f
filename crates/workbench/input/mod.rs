//! From what users type to patterns and rules.

mod adapt;
mod document;
mod memory;
mod rule;
mod source;

use std::path::Path;

use ca_pattern::{Cells, Notes, Pattern};
use ca_rule::Rule;
use ca_stepper::{Stepper, Universe};
use num_bigint::BigUint;

use crate::{Error, Place, Result};
pub use rule::NamedRule;
use source::Source;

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
}

impl Input {
    /// A pattern that came from no file, at generation 0.
    pub fn new(label: impl Into<String>, pattern: Pattern, rule: Rule) -> Self {
        let (generation, metadata, notes) = Default::default();
        Self { label: label.into(), pattern, rule, generation, metadata, notes }
    }

    /// A universe that holds it. The stepper must be for [`Input::rule`].
    pub fn universe(&self, stepper: &Stepper) -> Result<Universe> {
        self.check_room_to_run(stepper.options())?;
        (stepper.universe(&self.pattern, self.generation.clone()))
            .map_err(|cause| Error::from(cause).about(&self.label))
    }

    /// The same rule and metadata with the universe's cells and generation, ready to be written.
    pub fn advanced_to(&self, universe: &Universe) -> Self {
        Self {
            label: self.label.clone(),
            pattern: universe.pattern(),
            rule: self.rule.clone(),
            generation: universe.generation(),
            metadata: self.metadata.clone(),
            notes: Vec::new(),
        }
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
}

impl Resolver {
    /// A resolver that touches neither the file system nor standard input, whatever it is given.
    pub fn new() -> Self {
        Self::default()
    }

    /// A resolver that also takes paths, and `-` for standard input.
    ///
    /// A rule named inside a pattern file is still never a path.
    pub fn with_files() -> Self {
        Self { may_open_files: true, ..Self::default() }
    }

    /// The same resolver, with a rule that overrides each pattern's own.
    pub fn with_rule(self, rule: &str) -> Result<Self> {
        Ok(Self { chosen: Some(self.rule(rule)?), ..self })
    }

    /// The same resolver, refusing a file whose cells would take more bytes than this.
    pub fn with_max_memory(self, bytes: usize) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// The rule given to [`Resolver::with_rule`].
    pub fn chosen_rule(&self) -> Option<&NamedRule> {
        self.chosen.as_ref()
    }

    /// Reads a rule string, a preset's name or alias, or a rule file's path. Each may end in a grid.
    pub fn rule(&self, text: &str) -> Result<NamedRule> {
        rule::resolve(text, self.may_open_files, &|offset| Place::new("rule", 1, offset + 1, text))
    }

    /// Reads a PATTERN: `-`, a path, a built-in's name, an apgcode, or the text of a pattern file.
    ///
    /// Of several patterns in one file it takes the first, with a note.
    pub fn pattern(&self, argument: &str) -> Result<Input> {
        document::first(&Source::find(argument, self.may_open_files)?, self)
    }

    /// Reads the contents of a pattern file of any format, calling it `label`.
    pub fn pattern_from_bytes(&self, label: &str, bytes: &[u8]) -> Result<Input> {
        document::first(&Source::in_memory(label, bytes), self)
    }

    /// Reads every pattern of a PATTERN, in order: a file may hold many, and a folder many files.
    ///
    /// Files are read one at a time, as the iterator reaches them.
    pub fn patterns(&self, argument: &str) -> impl Iterator<Item = Entry> + Send + use<'_> {
        let sources: Box<dyn Iterator<Item = (String, Result<Source<'_>>)> + Send> =
            if self.may_open_files && argument != "-" && Path::new(argument).is_dir() {
                Box::new(source::in_folder(Path::new(argument)))
            } else {
                let source = Source::find(argument, self.may_open_files);
                Box::new([(argument.to_owned(), source)].into_iter())
            };
        sources.flat_map(|(label, source)| match source {
            Ok(source) => document::all(&source, self),
            Err(error) => vec![Entry { label, input: Err(error) }],
        })
    }
}
