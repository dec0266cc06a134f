//! `ca serve`.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, io, thread};

use ca_workbench::{Error, Input};

use crate::context::Context;
use crate::exit::Exit;
use crate::{ui, web};

/// A browser keeps drafts by port, so the default is the same each time.
const DEFAULT_PORT: u16 = 8323;
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ca serve
  ca serve --rule maze soup
  ca serve --port 8080 --no-open finds/*.rle")]
pub struct Args {
    /// Patterns to add to the page's library. The first is opened
    #[arg(value_name = "PATTERN")]
    patterns: Vec<String>,
    /// The port, or 0 for any [default: 8323, or the next that is free]
    #[arg(long, value_name = "P")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let resolver = context.resolver.clone().with_markings();
    let read = |pattern: &String| -> Result<Input, Error> {
        let input = resolver.pattern(pattern)?;
        let fits = context.stepper(&input.rule).check(&input.pattern);
        fits.map_err(|cause| Error::from(cause).about(&input.label))?;
        Ok(input)
    };
    let settings = web::Settings {
        patterns: args.patterns.iter().map(read).collect::<Result<_, _>>()?,
        rule: resolver.chosen_rule().cloned(),
        options: context.options,
        time_limit: context.timeout.unwrap_or(DEFAULT_TIME_LIMIT),
    };
    let server = web::Server::new(settings);
    let (address, listening) = listen(args.port, |port| server.listen(port))?;
    let url = format!("http://{address}/");
    if context.json {
        ui::print_json(&serde_json::json!({ "url": url }))?;
    } else {
        ui::print(format!("The workbench is at {}", ui::accent(&url)))?;
        ui::note("press Ctrl-C to stop");
    }
    if !args.no_open {
        thread::spawn(move || open_browser(&url));
    }
    listening.join()?;
    Ok(Exit::Done)
}

fn listen<T>(port: Option<u16>, bind: impl Fn(u16) -> io::Result<T>) -> Result<T, Error> {
    let Some(port) = port else {
        let usual = (DEFAULT_PORT..DEFAULT_PORT + 16).find_map(|port| bind(port).ok());
        return usual.map_or_else(|| listen(Some(0), bind), Ok);
    };
    bind(port).map_err(|cause: io::Error| {
        Error::input(format!("cannot listen on port {port}: {}", cause.kind()))
            .with_help("without --port a free one is chosen")
    })
}

fn open_browser(url: &str) {
    let usual = match env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    let program = env::var_os("BROWSER").filter(|name| !name.is_empty());
    let mut command = Command::new(program.unwrap_or(usual.into()));
    command.arg(url).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // Explorer's exit code is 1 even when it succeeds.
    if !command.status().is_ok_and(|status| status.success() || cfg!(windows)) {
        ui::warning("no browser could be opened, so open that address yourself");
    }
}
