//! The collisions of two or three objects.

use std::io;

use ca_workbench::building::{CollideRequest, CollisionReport};
use ca_workbench::search::Sheet;
use ca_workbench::{Error, Result};

use super::{Args, product};
use crate::context::Context;
use crate::exit::Exit;
use crate::sheet::Destination;
use crate::ui;

/// The room around each start on a sheet, in which most reactions stay.
const REACH: u32 = 24;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let request = request(&args, context)?;
    let destination = args.sheet.check(context)?;
    let names: Vec<_> = request.objects.iter().map(|it| ui::shorten(&it.label, 24)).collect();
    let mut sheet =
        Sheet::new(format!("collisions of {}", names.join(", ")), request.rule()?, REACH);

    let progress = context.progress("colliding");
    let mut listed = 0_u64;
    let outcome = request.run(context.options, progress.budget(), |collision| {
        listed += 1;
        progress.set_message(format!("{} found", ui::count(listed)));
        if !destination.as_ref().is_some_and(Destination::is_printed) {
            print(&collision, listed, context)?;
        }
        if destination.is_some() {
            sheet.add(format!("{listed}: {}", product(&collision.fate)), collision.cells);
        }
        anyhow::Ok(())
    });
    drop(progress);
    if listed > 0 {
        destination.map(|destination| destination.write(&sheet, context)).transpose()?;
    }
    let summary = outcome?;
    let bounds = request.bounds().map(|bounds| format!(" in which {bounds}")).unwrap_or_default();
    if request.limit != Some(listed) && (!context.json || !bounds.is_empty() || listed == 0) {
        ui::note(format!("{}{bounds}", ui::plural(listed, "collision")));
    }
    if summary.unproven > 0 {
        ui::warning(format!("no fate is proven for {}", ui::plural(summary.unproven, "collision")));
    }
    Ok(match (listed, summary.unproven) {
        (0, 0) => Exit::No,
        (0, _) => Exit::Limit,
        _ => Exit::Done,
    })
}

fn request(args: &Args, context: &Context) -> Result<CollideRequest> {
    if !(2..=3).contains(&args.patterns.len()) {
        let message =
            format!("a collision takes two or three objects, not {}", args.patterns.len());
        return Err(
            Error::input(message).with_help("--check judges a pattern that is set up already")
        );
    }
    let objects = args.patterns.iter().map(|pattern| context.input(pattern));
    let mut request = CollideRequest::new(objects.collect::<Result<_>>()?);
    request.target = args.target.as_ref().map(|target| context.input(target)).transpose()?;
    request.limit = args.limit;
    request.max_delay = args.max_delay.unwrap_or(request.max_delay);
    request.max_generations = args.max_gens;
    Ok(request)
}

fn print(collision: &CollisionReport, number: u64, context: &Context) -> io::Result<()> {
    if context.json {
        return ui::print_json(collision);
    }
    let row = |number: &str, settles: &str, product: &str, start: &str| {
        format!("{number:>5}  {settles:>7}  {product:<44}  {start}")
    };
    if number == 1 {
        ui::print(ui::dim(row("", "settles", "leaves", "start")))?;
    }
    let settles = collision.fate.preperiod.map(ui::count).unwrap_or_default();
    let product = ui::shorten(&product(&collision.fate), 44);
    ui::print(row(&number.to_string(), &settles, &product, &collision.fate.input))
}
