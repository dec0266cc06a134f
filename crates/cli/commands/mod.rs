//! The commands. Each has `Args`, which carry its flags and examples, and `run`.

mod census;
mod check;
mod classify;
mod collide;
mod completions;
mod convert;
mod enumerate;
mod list;
mod man;
mod objects;
mod render;
mod rule;
mod run;
mod search;
#[cfg(feature = "serve")]
mod serve;
mod sheet;
mod soup;
mod sweep;
#[cfg(feature = "view")]
mod view;

use ca_workbench::{Error, parse_count};
use num_bigint::BigUint;
use num_traits::Zero;

use crate::context::{Context, Reading};
use crate::exit::Exit;

// Deferring spares a start the flags of the other commands, so their descriptions stand here.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Advance a pattern, and draw or write the result
    ///
    /// On a terminal the result is drawn. Piped, it is written as RLE that keeps its position,
    /// generation and rule, so that runs can be chained.
    Run(run::Args),
    /// Say what a pattern is, or what it becomes
    ///
    /// The answer is a still life, an oscillator, a spaceship, a core with escaping ships, a gun, a
    /// puffer, a rake or several of those, each with an exact proof; or else measured growth, or that it is undecided.
    Classify(classify::Args),
    /// Watch a pattern in the terminal
    #[cfg(feature = "view")]
    View(view::Args),
    /// Draw a pattern as a picture or an animation
    Render(render::Args),
    /// Write a pattern in another format
    Convert(convert::Args),
    /// List a pattern's objects, each with its place, phase and velocity
    ///
    /// Each is named for what it would be alone, whether or not it will later meet another. A part that
    /// does not recur is listed too, so together they are exactly the pattern.
    Objects(objects::Args),
    /// List the collisions of two or three objects, or check a synthesis
    ///
    /// The objects are tried in every orientation, phase and position from which they meet, and could
    /// have come from infinity. Starts that differ only by symmetry or timing are listed once.
    Collide(collide::Args),
    /// Describe a rule, or compare two
    Rule(rule::Args),
    /// Check the claims in rule files
    ///
    /// A claim is a [[claim]] table with a `pattern`, and any of `kind`, `preperiod`, `period`, `dx`,
    /// `dy` and `apgcode`; or with `gens`, any of `population`, `x`, `y` and `cells`.
    Check(check::Args),
    /// Find what a pattern does in every rule of a range
    ///
    /// The pattern's own rule plays no part. --rule stands for whichever end of the range is not given.
    Sweep(sweep::Args),
    /// Print one soup of a census, or a random field
    Soup(soup::Args),
    /// Run many random soups and count the objects that they leave
    Census(census::Args),
    /// Lay out many patterns as a picture, or as one pattern in which they never meet
    Sheet(sheet::Args),
    /// Count or list the still lifes of each size
    Enumerate(enumerate::Args),
    /// Search for still lifes, oscillators, spaceships and predecessors
    Search(search::Args),
    /// Open the workbench in a browser
    ///
    /// It listens on 127.0.0.1 only, until Ctrl-C. --timeout (60s unless given) bounds each request.
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    /// List the built-in rules or patterns
    List(list::Args),
    /// Print a script that completes commands and flags in your shell
    Completions(completions::Args),
    /// Print the manual page
    Man(man::Args),
}

impl Command {
    pub fn reading(&self) -> Reading {
        match self {
            Self::Render(args) if args.shows_states() => Reading::Picture,
            #[cfg(feature = "view")]
            Self::View(_) => Reading::Picture,
            Self::Run(_)
            | Self::Classify(_)
            | Self::Convert(_)
            | Self::Render(_)
            | Self::Objects(_) => Reading::Pattern,
            _ => Reading::RuleFirst,
        }
    }

    /// Whether it must never be ended from outside: it has a terminal to restore, gives each
    /// request its own time limit, or was asked for its result however late.
    fn stops_itself(&self) -> bool {
        match self {
            Self::Run(args) => args.partial,
            #[cfg(feature = "view")]
            Self::View(_) => true,
            #[cfg(feature = "serve")]
            Self::Serve(_) => true,
            _ => false,
        }
    }

    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        if !self.stops_itself() {
            context.enforce_limits();
        }
        match self {
            Self::Run(args) => run::run(args, context),
            Self::Classify(args) => classify::run(args, context),
            #[cfg(feature = "view")]
            Self::View(args) => view::run(args, context),
            Self::Render(args) => render::run(args, context),
            Self::Convert(args) => convert::run(args, context),
            Self::Objects(args) => objects::run(args, context),
            Self::Collide(args) => collide::run(args, context),
            Self::Rule(args) => rule::run(args, context),
            Self::Check(args) => check::run(args, context),
            Self::Sweep(args) => sweep::run(args, context),
            Self::Soup(args) => soup::run(args, context),
            Self::Census(args) => census::run(args, context),
            Self::Sheet(args) => sheet::run(args, context),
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

/// Reads `I/N`.
fn parse_shard(text: &str) -> Result<(u64, u64), Error> {
    let (index, count) =
        text.split_once('/').ok_or_else(|| Error::input("expected I/N, such as 0/4"))?;
    Ok((parse_count(index)?, parse_count(count)?))
}
