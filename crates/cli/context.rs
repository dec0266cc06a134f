//! The flags that every command takes, resolved into what commands work with.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stepper};
use ca_workbench::{Error, Input, Resolver, Result, parse_duration, parse_size};

use crate::limits::Limits;
use crate::ui::{self, Progress};

// The ids differ from the flags so that a command may have its own field called `rule`.
#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Flags {
    /// A rule string, a name, or a .toml or .rule file, with an optional grid (maze:T64,64)
    #[arg(id = "common_rule", short = 'r', long = "rule", global = true, value_name = "RULE")]
    rule: Option<String>,
    /// A folder in which to seek NAME.rule, before CA_RULE_PATH and Golly's; may be repeated
    #[arg(long, global = true, value_name = "DIR")]
    rule_dir: Vec<PathBuf>,
    /// Keep every state of a History or Super rule
    #[arg(long, global = true)]
    markings: bool,
    /// Print one JSON object per line
    #[arg(long, global = true)]
    json: bool,
    /// The most threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Stop before using more memory than this, such as 2G [default: half of what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<usize>,
    /// Stop after this long, such as 30s
    #[arg(long, global = true, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
}

/// How a command wants its patterns read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// It may need `--rule` before any pattern.
    RuleFirst,
    /// `--rule` may name a table that comes with the pattern.
    Pattern,
    /// The same, and markings always stay.
    Picture,
}

pub struct Context {
    /// Whether standard output takes JSON lines and nothing else.
    pub json: bool,
    /// Reads rules and patterns. It holds `--rule`, and may open files.
    pub resolver: Resolver,
    /// `--threads` and `--max-memory`. Rayon's global pool has that many threads too.
    pub options: Options,
    /// `--timeout`.
    pub timeout: Option<Duration>,
    limits: Limits,
    /// The files to be written, each with whether it will hold a pattern.
    outputs: Mutex<Vec<(PathBuf, bool)>>,
}

impl Context {
    pub fn new(flags: Flags, reading: Reading) -> anyhow::Result<Self> {
        let started = Instant::now();
        let mut resolver = Resolver::with_files();
        for folder in &flags.rule_dir {
            std::fs::read_dir(folder).map_err(|cause| Error::io("read", folder, &cause))?;
            resolver = resolver.with_rule_dir(folder);
        }
        if flags.markings || reading == Reading::Picture {
            resolver = resolver.with_markings();
        }
        if let Some(rule) = &flags.rule {
            resolver = match reading {
                Reading::RuleFirst => resolver.with_rule(rule)?,
                _ => resolver.with_rule_or_name(rule)?,
            };
            resolver.chosen_rule().iter().flat_map(|chosen| &chosen.note).for_each(ui::note);
        }
        let mut options = Options::default();
        options.threads = flags.threads.map_or_else(ca_workbench::default_threads, usize::from);
        options.max_memory = flags.max_memory.unwrap_or_else(ca_workbench::default_max_memory);
        if flags.threads.is_some() {
            rayon::ThreadPoolBuilder::new().num_threads(options.threads).build_global()?;
        }
        let Flags { json, timeout, .. } = flags;
        let deadline = timeout.and_then(|timeout| started.checked_add(timeout));
        let limits = Limits::new(deadline, options.max_memory);
        let resolver =
            resolver.with_max_memory(options.max_memory).with_budget(limits.while_reading());
        Ok(Self { json, resolver, options, timeout, limits, outputs: Mutex::default() })
    }

    /// `--rule`, or else Life: the rule of a command that takes no pattern.
    pub fn rule(&self) -> Rule {
        self.resolver.chosen_rule().map_or_else(Rule::life, |chosen| chosen.rule.clone())
    }

    /// Resolves a PATTERN and prints its notes.
    pub fn input(&self, pattern: &str) -> Result<Input> {
        if pattern == "-" && io::stdin().is_terminal() {
            ui::note("paste a pattern, then press Ctrl-D on a new line");
        }
        let input = self.resolver.pattern(pattern)?;
        self.check_outputs()?;
        input.notes.iter().for_each(ui::note);
        Ok(input)
    }

    /// Finds out before the work whether a report or a picture may be written here.
    ///
    /// It may replace neither a checkpoint nor any input, even one that is read later.
    pub fn claim_output(&self, path: &Path) -> Result<()> {
        self.claim(path, false)
    }

    /// The same for a pattern, which may replace an input that holds just one.
    pub fn claim_pattern_output(&self, path: &Path) -> Result<()> {
        self.claim(path, true)
    }

    fn claim(&self, path: &Path, for_pattern: bool) -> Result<()> {
        ca_workbench::check_replaceable(path)?;
        self.outputs
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push((path.into(), for_pattern));
        self.check_outputs()
    }

    /// Checks the claimed outputs against the files read so far. [`Context::input`] does this itself.
    pub fn check_outputs(&self) -> Result<()> {
        let outputs = self.outputs.lock().unwrap_or_else(PoisonError::into_inner);
        outputs.iter().try_for_each(|(path, pattern)| self.resolver.check_overwrite(path, *pattern))
    }

    /// From now on, ends the program if its work does not heed `--timeout` or Ctrl-C in time.
    pub fn enforce_limits(&self) {
        self.limits.enforce();
    }

    pub fn stepper(&self, rule: &Rule) -> Stepper {
        Stepper::new(rule, self.options)
    }

    /// Stops at `--timeout` and at Ctrl-C.
    ///
    /// From the first call on, Ctrl-C only raises the budget's flag and a second one ends the
    /// program, so read standard input first.
    pub fn budget(&self) -> Budget {
        self.limits.budget()
    }

    /// A progress bar, and with it a [`Context::budget`] that moves it.
    pub fn progress(&self, label: &str) -> Progress {
        Progress::start(label, self.budget())
    }
}
