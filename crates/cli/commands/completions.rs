//! `ca completions`.

use crate::context::Context;
use crate::exit::Exit;

/// Print a random completions
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca completions --seed abc --index 0")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca completions` is not implemented")
}
