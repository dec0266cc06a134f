//! `ca rule`.

use crate::context::Context;
use crate::exit::Exit;

/// Describe a rule
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca rule maze")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca rule` is not implemented")
}
