//! `ca render`.

use std::path::PathBuf;

use ca_pattern::Bounds;
use ca_render::{Colour, Style, Theme};
use ca_workbench::render::{Image, ImageFormat, Request, Subject, parse_region, render};
use ca_workbench::{Error, parse_count, parse_dimensions, write_file};
use num_bigint::BigUint;
use serde::Serialize;

use crate::context::Context;
use crate::exit::Exit;
use crate::output::file_of;
use crate::ui;

const EXAMPLES: &str = "\
Examples:
  ca render pulsar -o pulsar.gif                  one period, as a loop
  ca render copperhead -o ship.gif --theme dark   the camera follows a spaceship
  ca render acorn --gens 5206 -o ash.png          a still, after a run
  ca render gosper-gun --periods -o map.svg       each cell's period
  ca render r-pentomino --population -o plot.png  population over time";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a built-in's name, an apgcode, RLE ending in `!`, or `-` for standard input
    pattern: String,
    /// The picture's file: .png, .svg or .gif, or `-` for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// png, svg or gif [default: the file's extension]
    #[arg(short, long)]
    format: Option<ImageFormat>,
    /// Colour each cell of an oscillator or a gun by its own period
    #[arg(long, conflicts_with = "population")]
    periods: bool,
    /// Plot the population over time
    #[arg(long)]
    population: bool,
    /// The generations before a still, or in a GIF or a plot [default: 0, or what suits the pattern]
    #[arg(short, long, value_name = "N", value_parser = parse_count::<BigUint>)]
    gens: Option<BigUint>,
    /// Run this many generations first, unseen
    #[arg(long, value_name = "N", value_parser = parse_count::<BigUint>)]
    skip: Option<BigUint>,
    /// The generations between a GIF's frames or a plot's samples
    #[arg(long, value_name = "K", value_parser = parse_count::<BigUint>)]
    every: Option<BigUint>,
    /// A GIF's frames per second, up to 50
    #[arg(long, value_name = "N")]
    fps: Option<f64>,
    /// Keep the camera still, and let a spaceship fly past
    #[arg(long)]
    no_follow: bool,
    #[command(flatten)]
    look: Look,
}

impl Args {
    pub fn shows_states(&self) -> bool {
        !self.periods && !self.population
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Look")]
struct Look {
    /// The colours
    #[arg(long, value_enum, default_value = "light")]
    theme: ThemeName,
    /// Colours for states 0, 1, 2…, such as 000,fff,ff8800
    #[arg(long, visible_alias = "colors", value_name = "HEX,…", value_delimiter = ',')]
    colours: Vec<Colour>,
    /// The side of a cell in pixels [default: the largest that fits --size]
    #[arg(long, value_name = "PIXELS", conflicts_with = "size")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Style::MAX_CELL_SIZE)))]
    cell_size: Option<u32>,
    /// The most pixels across and down [default: 800x800]
    #[arg(long, value_name = "WxH", value_parser = parse_dimensions)]
    size: Option<(u32, u32)>,
    /// Draw lines between cells [default: if they are 8 pixels or more]
    #[arg(long, overrides_with = "no_grid")]
    grid: bool,
    /// Draw no lines between cells
    #[arg(long)]
    no_grid: bool,
    /// The empty cells around the pattern
    #[arg(long, value_name = "CELLS", value_parser = parse_count::<u32>, conflicts_with = "region")]
    margin: Option<u32>,
    /// Show just these cells
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_region, allow_hyphen_values = true)]
    region: Option<Bounds>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ThemeName {
    Light,
    Dark,
}

impl From<Look> for Style {
    fn from(look: Look) -> Self {
        let mut style = Self::default();
        style.theme = match look.theme {
            ThemeName::Light => Theme::light(),
            ThemeName::Dark => Theme::dark(),
        };
        style.theme.states = look.colours;
        style.cell_size = look.cell_size;
        style.size = look.size;
        style.grid = (look.grid || look.no_grid).then_some(look.grid);
        style.margin = look.margin;
        style.region = look.region;
        style
    }
}

#[derive(Serialize)]
struct Report<'a> {
    output: &'a str,
    #[serde(flatten)]
    image: &'a Image,
    bytes: usize,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let is_piped = file_of(Some(&args.output)).is_none();
    if is_piped && (context.json || ui::terminal_size().is_some() || args.format.is_none()) {
        let message = "`-o -` needs --format and a pipe, and cannot go with --json";
        return Err(Error::input(message).into());
    }
    let format = args.format.map_or_else(|| ImageFormat::of_path(&args.output), Ok)?;
    let mut request = Request::new(format);
    request.subject = match (args.periods, args.population) {
        (true, _) => Subject::Periods,
        (_, true) => Subject::Population,
        _ => Subject::Cells,
    };
    request.skip = args.skip.unwrap_or_default();
    request.generations = args.gens;
    request.step = args.every;
    request.frame_rate = args.fps;
    request.follow = !args.no_follow;
    request.style = args.look.into();

    let input = context.input(&args.pattern)?;
    if !is_piped {
        context.claim_output(&args.output)?;
    }
    let progress = context.progress("drawing");
    let image = render(&input, &context.stepper(&input.rule), &request, progress.budget())?;
    drop(progress);
    if is_piped {
        ui::print_with(|out| out.write_all(&image.bytes))?;
        return Ok(Exit::Done);
    }
    write_file(&args.output, |out| out.write_all(&image.bytes))?;
    let report =
        Report { output: &args.output.to_string_lossy(), image: &image, bytes: image.bytes.len() };
    if context.json { ui::print_json(&report) } else { ui::print(summary(&report)) }?;
    Ok(Exit::Done)
}

fn summary(&Report { output, image, bytes }: &Report) -> String {
    let mut facts = vec![format!("{}x{} pixels", image.width, image.height)];
    let from = if image.step.is_some() { "from " } else { "" };
    let generation = format!("{from}generation {}", ui::count(&image.generation));
    match image.format {
        ImageFormat::Gif => {
            facts.push(format!("{} {generation}", ui::plural(image.frames, "frame")))
        }
        _ => facts.push(generation),
    }
    let step = image.step.iter().filter(|step| step.bits() > 1);
    facts.extend(step.map(|step| format!("every {} generations", ui::count(step))));
    facts.extend(image.period.map(|period| format!("period {}", ui::count(period))));
    facts.push(format!("{} KB", ui::count(bytes.div_ceil(1000))));
    format!("{}: {}", ui::strong(ui::safe(output)), facts.join(", "))
}
