//! Showing finds as they come, and gathering them on a sheet.

use ca_render::{TextArea, TextPicture};
use ca_stepper::Budget;
use ca_workbench::search::{FindReport, Sheet};
use ca_workbench::{Error, ErrorKind, OutputFormat};

use crate::context::Context;
use crate::exit::Exit;
use crate::sheet::Destination;
use crate::ui;

pub struct Finds<'a> {
    context: &'a Context,
    destination: Option<Destination>,
    sheet: Sheet,
    pub count: u64,
}

impl<'a> Finds<'a> {
    pub fn new(context: &'a Context, destination: Option<Destination>, sheet: Sheet) -> Self {
        Self { context, destination, sheet, count: 0 }
    }

    pub fn add(&mut self, find: &FindReport) -> anyhow::Result<()> {
        self.count += 1;
        if find.optimal == Some(false) {
            ui::warning("this is the best so far; there may be a better one");
        }
        if self.destination.is_some() {
            self.sheet.add(find.label(), find.input.cells()?);
        }
        match self.destination.as_ref().is_some_and(Destination::is_printed) {
            true => Ok(()),
            false => print(find, self.context),
        }
    }

    /// Writes the sheet however the search ended, and says of a limit that it proves nothing.
    pub fn finish<T>(&self, outcome: anyhow::Result<T>) -> anyhow::Result<T> {
        if let Some(destination) = self.destination.as_ref().filter(|_| self.count > 0) {
            destination.write(&self.sheet, self.context)?;
        }
        outcome.map_err(|error| match error.downcast::<Error>() {
            Ok(stop) if stop.kind() == ErrorKind::Limit && stop.help().is_none() => {
                stop.with_help("the search is incomplete, so it rules nothing out").into()
            }
            Ok(other) => other.into(),
            Err(other) => other,
        })
    }

    /// Ends a search that has left nothing out.
    pub fn complete(&self, sought: impl std::fmt::Display) -> Exit {
        if self.count == 0 {
            ui::note(format!("proven: there is no {}", ui::safe(sought)));
            return Exit::No;
        }
        ui::note(format!("{} in all; the search is complete", ui::plural(self.count, "find")));
        Exit::Done
    }
}

/// A line of JSON, a picture for a terminal, or RLE for a pipe.
fn print(find: &FindReport, context: &Context) -> anyhow::Result<()> {
    if context.json {
        return Ok(ui::print_json(find)?);
    }
    let Some((columns, rows)) = ui::terminal_size() else {
        let write = |encoded: ca_workbench::Encoded| ui::print_with(|out| encoded.write(out));
        return Ok(find.input.encode(
            OutputFormat::default(),
            context.options,
            &Budget::default(),
            write,
        )??);
    };
    let area = TextArea::new(columns, rows.saturating_sub(4)).with_colour(ui::has_colour());
    let picture = TextPicture::of_cells(&find.input.cells()?, &find.input.rule, area);
    let parts = [
        ui::strong(find.label()),
        ui::safe(find.description()),
        ui::plural(find.population, "cell"),
    ];
    Ok(ui::print(format!("{picture}{}\n{}\n", parts.join(&ui::dim(" · ")), ui::accent(&find.rle)))?)
}
