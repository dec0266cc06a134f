//! Where `run`, `convert` and `soup` put a pattern.

use std::path::{Path, PathBuf};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use ca_pattern::{Cell, Cells, Loss, Metadata, Pattern, Writer};
use ca_rule::Rule;
use ca_stepper::{Budget, Options};
use ca_workbench::render::ImageFormat;
use ca_workbench::{Encoded, Input, OutputFormat, Result, Summary};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use crate::context::Context;
use crate::output::file_of;
use crate::ui;

#[derive(clap::Args)]
pub struct ExportArgs {
    /// Write the pattern to this file, in the format of its extension (.gz compresses it)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write [default: by the file's extension, or rle]
    #[arg(short, long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(OutputFormat::names())
        .try_map(|name| name.parse::<OutputFormat>()))]
    format: Option<OutputFormat>,
}

/// A file or standard output, and a format.
pub struct Export {
    file: Option<PathBuf>,
    format: OutputFormat,
    /// Whether the user asked for the pattern as text on standard output.
    printed: bool,
    options: Options,
    noted: Once,
    has_printed: AtomicBool,
}

/// A line of `--json`.
#[derive(Serialize)]
pub struct Line {
    #[serde(flatten)]
    pub summary: Summary,
    /// The pattern in `--format`, when no file takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
}

impl ExportArgs {
    /// Finds out, before any long work, whatever would keep the result from being written.
    pub fn check(self, context: &Context) -> Result<Export> {
        let asked = self.output.is_some() || self.format.is_some();
        let file = file_of(self.output.as_deref()).map(PathBuf::from);
        file.as_deref().map(|file| context.claim_pattern_output(file)).transpose()?;
        let format = match self.format {
            Some(format) => format,
            None => file.as_deref().map(format_of).transpose()?.unwrap_or_default(),
        };
        Ok(Export {
            printed: asked && file.is_none(),
            file,
            format,
            options: context.options,
            noted: Once::new(),
            has_printed: false.into(),
        })
    }
}

impl Export {
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Whether `--format` or `-o -` asks for the pattern as text on standard output.
    pub fn is_printed(&self) -> bool {
        self.printed
    }

    /// Warns, before a run, that the format may not hold its result.
    ///
    /// It cannot refuse, since a result in any rule may have no cell beyond state 1.
    pub fn warn_of_states(&self, rule: &Rule) {
        let OutputFormat::File(format) = self.format else { return };
        let dying = Pattern::from(Cells::from_iter([Cell { x: 0, y: 0, state: 2 }]));
        if rule.states() > 2 && Writer::new(format, &dying, &Metadata::default()).is_err() {
            let states = rule.states();
            ui::warning(format!(
                "{rule} has {states} states and {format} only two, so the result may be refused"
            ));
        }
    }

    /// Writes the file or else prints the pattern. With `--json` it gives the line to print instead.
    pub fn deliver(&self, input: &Input, context: &Context) -> anyhow::Result<Option<Line>> {
        let budget = context.budget();
        self.save(input, &budget)?;
        if context.json {
            let pattern = self.file.is_none().then(|| self.text(input, &budget)).transpose()?;
            return Ok(Some(Line { summary: Summary::of_input(input), pattern }));
        } else if self.file.is_none() {
            self.print(input, &budget)?;
        }
        Ok(None)
    }

    /// Writes the file, if there is one.
    pub fn save(&self, input: &Input, budget: &Budget) -> Result<()> {
        let Some(file) = self.file() else { return Ok(()) };
        self.encode(input, budget, |encoded| encoded.save(file, budget))?
    }

    /// Prints it so that it reads back apart from any that were printed before.
    pub fn print(&self, input: &Input, budget: &Budget) -> anyhow::Result<()> {
        let separator = match (self.format, self.has_printed.swap(true, Ordering::Relaxed)) {
            (OutputFormat::File(format), true) => format.separator(),
            _ => "",
        };
        let print = |encoded: Encoded<'_>| {
            ui::print_with(|out| write!(out, "{separator}").and_then(|()| encoded.write(out)))
        };
        Ok(self.encode(input, budget, print)??)
    }

    pub fn text(&self, input: &Input, budget: &Budget) -> Result<String> {
        self.encode(input, budget, |encoded| encoded.to_text())
    }

    fn encode<T>(
        &self,
        input: &Input,
        budget: &Budget,
        deliver: impl FnOnce(Encoded<'_>) -> T,
    ) -> Result<T> {
        input.encode(self.format, self.options, budget, |encoded| {
            self.noted.call_once(|| note_losses(&encoded));
            deliver(encoded)
        })
    }
}

fn format_of(path: &Path) -> Result<OutputFormat> {
    OutputFormat::of_path(path).map_err(|error| match ImageFormat::of_path(path).is_ok() {
        true => error.with_help("`ca render` makes pictures"),
        false => error,
    })
}

fn note_losses(encoded: &Encoded<'_>) {
    encoded.caveats().iter().for_each(ui::note);
    let losses = encoded.losses().into_iter().filter(|&loss| loss != Loss::Notes);
    let losses: Vec<_> = losses.map(|loss| loss.to_string()).collect();
    if !losses.is_empty() {
        ui::note(format!("this format does not keep: {}", losses.join(", ")));
    }
}
