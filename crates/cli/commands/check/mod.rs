//! `ca check`.

use crate::context::Context;
use crate::exit::Exit;

/// Check the claims in rule files
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca check rules/maze.toml")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca check` is not implemented")
}
