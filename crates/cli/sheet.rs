//! Where `sheet`, `enumerate` and `search` put a sheet of their objects.

use std::io::{self, Write};
use std::path::PathBuf;

use ca_pattern::Format;
use ca_render::{MAX_CARDS, Style};
use ca_stepper::Budget;
use ca_workbench::sheet::{Sheet, SheetFormat};
use ca_workbench::{Error, OutputFormat, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::context::Context;
use crate::output::file_of;
use crate::ui;

#[derive(clap::Args)]
pub struct SheetArgs {
    /// Write them all as one pattern (.rle, .cells, ...) or a labelled picture (.png, .svg)
    #[arg(short, long, visible_alias = "sheet", value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format of that sheet [default: by the file's extension, or rle]
    #[arg(short, long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(SheetFormat::names())
        .try_map(|name| name.parse::<SheetFormat>()))]
    format: Option<SheetFormat>,
}

/// A file or standard output, and a format.
pub struct Destination {
    file: Option<PathBuf>,
    format: SheetFormat,
}

impl SheetArgs {
    /// Finds out, before any long work, whatever would keep a sheet from being written.
    pub fn check(self, context: &Context) -> Result<Option<Destination>> {
        let is_wanted = self.output.is_some() || self.format.is_some();
        is_wanted.then(|| self.destination(context)).transpose()
    }

    /// The same for a sheet that is always wanted: by default, RLE on standard output.
    pub fn destination(self, context: &Context) -> Result<Destination> {
        let file = file_of(self.output.as_deref()).map(PathBuf::from);
        let format = match (self.format, &file) {
            (Some(format), _) => format,
            (None, Some(file)) => SheetFormat::of_path(file)?,
            (None, None) => SheetFormat::Pattern(Format::Rle),
        };
        match &file {
            Some(file) => context.claim_output(file)?,
            None if context.json || format == SheetFormat::Png && ui::terminal_size().is_some() => {
                let error = Error::input("this sheet cannot go to standard output");
                return Err(error.with_help("name a file with -o"));
            }
            None => {}
        }
        Ok(Destination { file, format })
    }
}

impl Destination {
    /// Whether the sheet takes the place of the usual output.
    pub fn is_printed(&self) -> bool {
        self.file.is_none()
    }

    /// Whether it takes a pattern, and not a picture.
    pub fn is_pattern(&self) -> bool {
        matches!(self.format, SheetFormat::Pattern(_))
    }

    /// Writes the sheet, even after an interruption: it holds what was found until then.
    pub fn write(&self, sheet: &Sheet, context: &Context) -> anyhow::Result<()> {
        let print = |write: &dyn Fn(&mut dyn Write) -> io::Result<()>| Ok(ui::print_with(write)?);
        if let SheetFormat::Pattern(format) = self.format {
            let budget = Budget::default();
            return sheet.pattern().encode(
                OutputFormat::File(format),
                context.options,
                &budget,
                |encoded| match &self.file {
                    Some(file) => Ok(encoded.save(file, &budget)?),
                    None => print(&|out| encoded.write(out)),
                },
            )?;
        }
        if sheet.len() > MAX_CARDS {
            ui::note(format!(
                "a picture shows the first {MAX_CARDS} objects; a pattern file holds all"
            ));
        }
        let picture = sheet.picture(&Style::default())?;
        let bytes =
            if self.format == SheetFormat::Png { picture.png() } else { picture.svg().into() };
        match &self.file {
            Some(file) => Ok(ca_workbench::write_file(file, |out| out.write_all(&bytes))?),
            None => print(&|out| out.write_all(&bytes)),
        }
    }
}
