//! `ca convert`.

use crate::context::Context;
use crate::exit::Exit;

/// Print a random convert
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca convert --seed abc --index 0")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca convert` is not implemented")
}
