//! `ca serve`.

use crate::context::Context;
use crate::exit::Exit;

/// Open the workbench in a browser
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca serve --port 8080")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca serve` is not implemented")
}
