//! `ca render`.

use crate::context::Context;
use crate::exit::Exit;

/// Draw a pattern as a picture or an animation
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca render gosper-gun -o gun.gif --gens 30")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca render` is not implemented")
}
