//! `ca soup`.

use crate::context::Context;
use crate::exit::Exit;

/// Print a random soup
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca soup --seed abc --index 0")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca soup` is not implemented")
}
