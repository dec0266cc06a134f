//! `ca enumerate`.

use std::io;

use ca_pattern::Cells;
use ca_workbench::parse_count;
use ca_workbench::search::{EnumerateRequest, Sheet, SizeReport};

use crate::context::Context;
use crate::exit::Exit;
use crate::sheet::{Destination, SheetArgs};
use crate::ui;

const EXAMPLES: &str = "\
Examples:
  ca enumerate --cells 16
  ca enumerate --cells 9 --rule maze --list
  ca enumerate --cells 11 --pseudo -o pseudo.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The greatest number of cells
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count::<u32>)]
    cells: u32,
    /// Pseudo still lifes, whose parts crowd each other but are stable alone, instead of strict ones
    #[arg(long)]
    pseudo: bool,
    /// Print their apgcodes, one to a line
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    sheet: SheetArgs,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let destination = args.sheet.check(context)?;
    let mut request = EnumerateRequest::new(context.rule(), args.cells);
    request.pseudo = args.pseudo;
    request.list = args.list || destination.is_some();
    let kind = if args.pseudo { "pseudo" } else { "strict" };
    let title = format!("{kind} still lifes of {}", request.rule);
    let mut sheet = Sheet::new(&title, request.rule.clone(), 0);

    let progress = context.progress("enumerating");
    let mut complete = 0;
    let outcome =
        request.run(context.options, progress.budget(), |mut size| -> anyhow::Result<()> {
            for apgcode in size.apgcodes.iter().flatten().filter(|_| destination.is_some()) {
                sheet.add(apgcode, Cells::from_apgcode(apgcode, 2)?);
            }
            size.apgcodes.take_if(|_| !args.list);
            complete = size.cells;
            if !destination.as_ref().is_some_and(Destination::is_printed) {
                print(&size, &title, context)?;
            }
            Ok(())
        });
    drop(progress);
    if complete > 0 {
        destination.map(|destination| destination.write(&sheet, context)).transpose()?;
    }
    outcome.map(|()| Exit::Done)
}

fn print(size: &SizeReport, title: &str, context: &Context) -> io::Result<()> {
    if context.json {
        return ui::print_json(size);
    }
    if let Some(apgcodes) = &size.apgcodes {
        return ui::print_with(|out| apgcodes.iter().try_for_each(|code| writeln!(out, "{code}")));
    }
    if size.cells == 1 {
        ui::print(ui::dim(format!("cells  {title}")))?;
    }
    ui::print(format!("{:>5}  {:>11}", size.cells, ui::count(size.count)))
}
