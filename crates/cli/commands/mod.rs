//! The commands. Each has `Args`, which carry its help and examples, and `run`.

mod census;
mod check;
mod classify;
mod completions;
mod convert;
mod enumerate;
mod list;
mod man;
mod render;
mod rule;
mod run;
mod search;
#[cfg(feature = "serve")]
mod serve;
mod soup;
mod sweep;
#[cfg(feature = "view")]
mod view;

use ca_workbench::{Error, parse_count};
use num_bigint::BigUint;
use num_traits::Zero;

use crate::context::Context;
use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    Run(run::Args),
    Classify(classify::Args),
    #[cfg(feature = "view")]
    View(view::Args),
    Render(render::Args),
    Convert(convert::Args),
    Rule(rule::Args),
    Check(check::Args),
    Sweep(sweep::Args),
    Soup(soup::Args),
    Census(census::Args),
    Enumerate(enumerate::Args),
    Search(search::Args),
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    List(list::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        match self {
            Self::Run(args) => run::run(args, context),
            Self::Classify(args) => classify::run(args, context),
            #[cfg(feature = "view")]
            Self::View(args) => view::run(args, context),
            Self::Render(args) => render::run(args, context),
            Self::Convert(args) => convert::run(args, context),
            Self::Rule(args) => rule::run(args, context),
            Self::Check(args) => check::run(args, context),
            Self::Sweep(args) => sweep::run(args, context),
            Self::Soup(args) => soup::run(args, context),
            Self::Census(args) => census::run(args, context),
            Self::Enumerate(args) => enumerate::run(args, context),
            Self::Search(args) => search::run(args, context),
            #[cfg(feature = "serve")]
            Self::Serve(args) => serve::run(args, context),
            Self::List(args) => list::run(args, context),
            Self::Completions(args) => completions::run(args, context),
            Self::Man(args) => man::run(args, context),
        }
    }
}

/// Reads a count that is not 0.
fn parse_positive<T: TryFrom<BigUint> + Zero>(text: &str) -> Result<T, Error> {
    let count: T = parse_count(text)?;
    if count.is_zero() { Err(Error::input("expected at least 1")) } else { Ok(count) }
}
