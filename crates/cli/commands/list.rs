//! `ca list`.

use crate::context::Context;
use crate::exit::Exit;

/// Print a random list
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca list --seed abc --index 0")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca list` is not implemented")
}
