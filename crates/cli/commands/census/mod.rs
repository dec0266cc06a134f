//! `ca census`.

use crate::context::Context;
use crate::exit::Exit;

/// Run many random soups and count the objects that they leave
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca census --soups 10000")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca census` is not implemented")
}
