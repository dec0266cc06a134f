//! Running a search and showing its finds.

use ca_render::{TextArea, TextPicture};
use ca_search::Objective;
use ca_stepper::Budget;
use ca_workbench::search::{FindReport, Goal, SearchRequest};
use ca_workbench::{Error, ErrorKind, OutputFormat, Result};

use super::Args;
use crate::context::Context;
use crate::exit::Exit;
use crate::sheet::Destination;
use crate::ui;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let request = request(&args, context)?;
    let destination = args.sheet.check(context)?;
    let mut sheet = request.sheet();

    let progress = context.progress("searching");
    let mut finds = 0_u64;
    let outcome = request.run(context.options, progress.budget(), |find| -> anyhow::Result<()> {
        finds += 1;
        progress.set_message(format!("{} found", ui::count(finds)));
        if find.optimal == Some(false) {
            ui::warning("this is the best so far; there may be a better one");
        }
        if !destination.as_ref().is_some_and(Destination::is_printed) {
            print(&find, context)?;
        }
        if destination.is_some() {
            sheet.add(find.label(), find.input.cells()?);
        }
        Ok(())
    });
    drop(progress);
    if let Some(destination) = destination.filter(|_| finds > 0) {
        destination.write(&sheet, context)?;
    }
    match outcome {
        Ok(0) => {
            ui::note(format!("proven: there is no {}", ui::safe(&request)));
            Ok(Exit::No)
        }
        Ok(_) if request.all => {
            ui::note(format!("{} in all; the search is complete", ui::plural(finds, "find")));
            Ok(Exit::Done)
        }
        Ok(_) => Ok(Exit::Done),
        Err(error) => Err(match error.downcast::<Error>() {
            Ok(stop) if stop.kind() == ErrorKind::Limit && stop.help().is_none() => {
                stop.with_help("the search is incomplete, so it rules nothing out").into()
            }
            Ok(other) => other.into(),
            Err(other) => other,
        }),
    }
}

fn request(args: &Args, context: &Context) -> Result<SearchRequest> {
    let goal = match &args.parent {
        Some(child) => Goal::Parent { child: context.input(child)?.into(), margin: args.margin },
        None => Goal::Periodic {
            rule: context.rule(),
            size: args.size.unwrap_or_default(),
            period: args.period,
            displacement: (args.dx, args.dy),
        },
    };
    let mut request = SearchRequest::new(goal);
    request.symmetry = args.symmetry.parse()?;
    request.min_population = args.min_population.unwrap_or(0);
    request.max_population = args.max_population;
    request.objective = match (args.smallest, args.densest) {
        (true, _) => Objective::Smallest,
        (_, true) => Objective::Densest,
        _ => Objective::Any,
    };
    (request.all, request.strict) = (args.all, args.strict);
    Ok(request)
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
