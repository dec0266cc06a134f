//! The searches that the SAT solver makes: in a box, for parents and by template.

use ca_search::Objective;
use ca_workbench::Result;
use ca_workbench::search::{Goal, SearchRequest, read_template};

use super::Args;
use super::finds::Finds;
use crate::context::Context;
use crate::exit::Exit;
use crate::ui;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let request = request(&args, context)?;
    let mut finds = Finds::new(context, args.sheet.check(context)?, request.sheet());
    let progress = context.progress("searching");
    let outcome = request.run(context.options, progress.budget(), |find| {
        progress.set_message(format!("{} found", ui::count(finds.count + 1)));
        finds.add(&find)
    });
    drop(progress);
    let count = finds.finish(outcome)?;
    let is_complete = count == 0 || request.all && request.limit != Some(count);
    Ok(if is_complete { finds.complete(&request) } else { Exit::Done })
}

fn request(args: &Args, context: &Context) -> Result<SearchRequest> {
    let (period, displacement) = (args.period.unwrap_or(1), (args.dx, args.dy));
    let goal = if let Some(child) = &args.parent {
        Goal::Parent { child: context.input(child)?.into(), margin: args.margin }
    } else if let Some(path) = &args.template {
        let mut template = read_template(path)?;
        context.resolver.protect(path);
        context.check_outputs()?;
        if args.period.is_some() || displacement != (0, 0) {
            template = template.recurring(period, displacement);
        }
        Goal::Template { rule: context.rule(), template }
    } else {
        Goal::Periodic {
            rule: context.rule(),
            size: args.size.unwrap_or_default(),
            period,
            displacement,
        }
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
    (request.all, request.strict) = (args.all || args.limit.is_some(), args.strict);
    (request.limit, request.generations) = (args.limit, args.gens);
    Ok(request)
}
