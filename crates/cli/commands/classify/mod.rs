//! `ca classify`.

use crate::context::Context;
use crate::exit::Exit;

/// Say what a pattern is, or what it becomes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca classify acorn")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca classify` is not implemented")
}
