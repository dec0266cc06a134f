//! The search by width.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use ca_search::{Ending, ShipQuestion, ShipSymmetry, Status};
use ca_workbench::Error;
use ca_workbench::search::{ShipJob, ShipRequest};

use super::Args;
use super::finds::Finds;
use crate::context::Context;
use crate::exit::Exit;
use crate::ui;

/// Where no bar is shown, as in a log, a line of progress is written this often.
const LOG_INTERVAL: Duration = Duration::from_secs(60);

pub fn run(width: u32, args: Args, context: &Context) -> anyhow::Result<Exit> {
    let (period, displacement) = (args.period.unwrap_or(1), (args.dx, args.dy));
    let mut question = ShipQuestion::new(&context.rule(), width, period, displacement);
    question.symmetry = ShipSymmetry::parse(&args.symmetry, displacement).map_err(Error::from)?;
    question.shard = args.shard.unwrap_or(question.shard);
    let mut request = ShipRequest::new(question.clone());
    request.limit = args.limit.or((!args.all).then_some(1));
    (request.checkpoint, request.partial) = (args.checkpoint, args.partial);

    let (progress, sheet) = (context.progress("searching"), request.sheet());
    let mut job = ShipJob::open(request, context.options, progress.budget())?;
    // The job has locked its checkpoint by now, so the sheet cannot replace it.
    let mut finds = Finds::new(context, args.sheet.check(context)?, sheet);
    if job.status().rows > 0 {
        ui::note(format!("continuing from {}", describe(job.status())));
    }
    let mut logged = Instant::now();
    let watch = |status| {
        progress.set_message(describe(status));
        if logged.elapsed() >= LOG_INTERVAL && !io::stderr().is_terminal() {
            logged = Instant::now();
            ui::note(describe(status));
        }
    };
    let outcome = job.run(progress.budget(), watch, |find| finds.add(&find));
    drop(progress);
    if let Some(partial) = job.partial().filter(|_| outcome.is_err() && finds.count == 0) {
        ui::note(format!("stopped at {}", describe(job.status())));
        ui::note(format!("the longest partial result, which is no ship: {}", partial.label));
    }

    match (finds.finish(outcome)?, question.shard) {
        (None, _) => {}
        (Some(Ending::Infinite), _) => ui::note(format!(
            "there are infinitely many, all spliced from stretches of these {}; --limit lists more",
            ui::count(finds.count)
        )),
        (_, (_, 1)) => return Ok(finds.complete(&question)),
        (_, (index, count)) if finds.count == 0 => {
            let error =
                Error::limit(format!("shard {index}/{count} is finished, and holds no ship"));
            return Err(error
                .with_help("that rules a ship out only if every shard says so")
                .into());
        }
        (_, (index, count)) => ui::note(format!("shard {index}/{count} is finished")),
    }
    Ok(Exit::Done)
}

fn describe(Status { depth, longest, waiting, rows, .. }: Status) -> String {
    let (waiting, rows) = (ui::count(waiting as u64), ui::count(rows));
    format!("depth {depth}, longest {longest}, {waiting} waiting, {rows} rows tried")
}
