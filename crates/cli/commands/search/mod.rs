//! `ca search`.

use crate::context::Context;
use crate::exit::Exit;

/// Search for still lifes, oscillators, spaceships and predecessors
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca search --size 4x4 --period 4 --dx 1 --dy 1")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca search` is not implemented")
}
