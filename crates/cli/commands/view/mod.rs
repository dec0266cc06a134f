//! `ca view`.

use crate::context::Context;
use crate::exit::Exit;

/// Watch a pattern in the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca view acorn")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca view` is not implemented")
}
