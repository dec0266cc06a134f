//! `ca sweep`.

use crate::context::Context;
use crate::exit::Exit;

/// Find what a pattern does in every rule of a range
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca sweep glider")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca sweep` is not implemented")
}
