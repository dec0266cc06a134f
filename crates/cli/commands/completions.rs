//! `ca completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::context::Context;
use crate::exit::Exit;
use crate::{Cli, ui};

const EXAMPLES: &str = "\
Examples:
  ca completions bash > ~/.local/share/bash-completion/completions/ca
  ca completions zsh > ~/.zfunc/_ca
  ca completions fish > ~/.config/fish/completions/ca.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    anyhow::ensure!(!context.json, "`ca completions` prints a script, which has no JSON form");
    // The generator panics if its writer fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "ca", &mut script);
    ui::print_with(|out| out.write_all(&script))?;
    Ok(Exit::Done)
}
