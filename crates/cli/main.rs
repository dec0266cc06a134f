//! The `ca` command.

// `println!` panics on a closed pipe; `ui::print` reports it.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod commands;
mod context;
mod exit;
mod export;
mod limits;
#[cfg(unix)]
mod out_of_memory;
mod output;
mod sheet;
mod ui;
#[cfg(feature = "serve")]
#[path = "../web/mod.rs"]
mod web;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use context::{Context, Flags};

const AFTER_HELP: &str = "\
Examples:
  ca run --rule B3/S12345 soup.rle     grow a maze
  ca classify acorn                    say what a pattern becomes
  ca list patterns                     see what is built in

A PATTERN is `-` (standard input), a file, a built-in's name, an apgcode
(xq4_153), or RLE ending in `!`. A count is 1000, 1_000, 1e6 or 2^40.

Exit codes: 0 done; 1 the answer is no; 2 bad usage or input;
3 a limit was reached; 130 interrupted.";

/// A cellular-automaton workbench: run, classify and explore any rule
#[derive(Parser)]
#[command(name = "ca", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    flags: Flags,
}

fn main() -> ExitCode {
    let Cli { command, flags } = Cli::parse();
    let outcome = Context::new(flags, command.reading()).and_then(|context| command.run(&context));
    outcome.unwrap_or_else(|error| exit::report(&error)).into()
}
