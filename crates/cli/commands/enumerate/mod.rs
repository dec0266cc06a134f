//! `ca enumerate`.

use crate::context::Context;
use crate::exit::Exit;

/// Count or list the still lifes of each size
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ca enumerate --cells 9 --rule maze")]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Exit> {
    anyhow::bail!("`ca enumerate` is not implemented")
}
