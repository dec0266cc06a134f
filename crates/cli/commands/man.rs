//! `ca man`.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::context::Context;
use crate::exit::Exit;
use crate::{Cli, ui};

const EXAMPLES: &str = "\
Examples:
  ca man | man -l -
  ca man > ~/.local/share/man/man1/ca.1";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn run(_args: Args, context: &Context) -> anyhow::Result<Exit> {
    anyhow::ensure!(!context.json, "`ca man` prints a manual page, which has no JSON form");
    ui::print_with(manual)?;
    Ok(Exit::Done)
}

fn manual(out: &mut dyn Write) -> io::Result<()> {
    let top = Cli::command().disable_help_subcommand(true);
    let page = Man::new(top.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    let help = top.get_after_help().map(ToString::to_string).unwrap_or_default();
    verbatim(out, &help)?;
    page.render_options_section(out)?;
    Roff::new().control("SH", ["COMMANDS"]).to_writer(out)?;
    top.get_subcommands().try_for_each(|command| describe(out, "ca", command))
}

/// A command's own help, without the common options, and then that of its subcommands.
fn describe(out: &mut dyn Write, parent: &str, command: &Command) -> io::Result<()> {
    let name = format!("{parent} {}", command.get_name());
    Roff::new().control("SS", [name.as_str()]).to_writer(out)?;
    let mut alone = command.clone().bin_name(&name).disable_help_flag(true).term_width(72);
    verbatim(out, &alone.render_long_help().to_string())?;
    // Only a command that has been built knows its own subcommands.
    alone.get_subcommands().try_for_each(|command| describe(out, &name, command))
}

fn verbatim(out: &mut dyn Write, text: &str) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("PP", []).control("nf", []);
    for line in text.lines() {
        roff.text([roman(line.trim_end())]);
    }
    roff.control("fi", []).to_writer(out)
}
