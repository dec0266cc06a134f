//! `ca run`.

use crate::context::Context;
use crate::exit::Exit;

/// Print a random run
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca run --seed abc --index 0")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca run` is not implemented")
}
