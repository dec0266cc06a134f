//! The flags that every command takes, resolved into what commands work with.

use std::io::{self, IsTerminal};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stepper};
use ca_workbench::{Input, Resolver, Result, parse_duration, parse_size};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::exit::Exit;
use crate::ui::{self, Progress};

// The ids differ from the flags so that a command may have its own field called `rule`.
#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Flags {
    /// A rule string, a preset or a rule TOML file, with an optional grid (maze:T64,64)
    #[arg(id = "common_rule", short = 'r', long = "rule", global = true, value_name = "RULE")]
    rule: Option<String>,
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

pub struct Context {
    /// Whether standard output takes JSON lines and nothing else.
    pub json: bool,
    /// Reads rules and patterns. It holds `--rule`, and may open files.
    pub resolver: Resolver,
    /// `--threads` and `--max-memory`. Rayon's global pool has that many threads too.
    pub options: Options,
    /// `--timeout`.
    pub timeout: Option<Duration>,
    started: Instant,
    cancel: OnceLock<Arc<AtomicBool>>,
}

impl Context {
    pub fn new(flags: Flags) -> anyhow::Result<Self> {
        let started = Instant::now();
        let mut resolver = Resolver::with_files();
        if let Some(rule) = &flags.rule {
            resolver = resolver.with_rule(rule)?;
        }
        let mut options = Options::default();
        options.threads = flags.threads.map_or_else(ca_workbench::default_threads, usize::from);
        options.max_memory = flags.max_memory.unwrap_or_else(ca_workbench::default_max_memory);
        if flags.threads.is_some() {
            rayon::ThreadPoolBuilder::new().num_threads(options.threads).build_global()?;
        }
        let resolver = resolver.with_max_memory(options.max_memory);
        let Flags { json, timeout, .. } = flags;
        Ok(Self { json, resolver, options, timeout, started, cancel: OnceLock::new() })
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
        input.notes.iter().for_each(ui::note);
        Ok(input)
    }

    pub fn stepper(&self, rule: &Rule) -> Stepper {
        Stepper::new(rule, self.options)
    }

    /// Stops at `--timeout` and at Ctrl-C.
    ///
    /// From the first call on, Ctrl-C only raises the budget's flag and a second one ends the
    /// program, so read standard input first.
    pub fn budget(&self) -> Budget {
        let budget = Budget::default().with_cancel(self.cancel.get_or_init(catch_signals).clone());
        match self.timeout.and_then(|timeout| self.started.checked_add(timeout)) {
            Some(deadline) => budget.with_deadline(deadline),
            None => budget,
        }
    }

    /// A progress bar, and with it a [`Context::budget`] that moves it.
    pub fn progress(&self, label: &str) -> Progress {
        Progress::start(label, self.budget())
    }
}

fn catch_signals() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let code = Exit::Interrupted as i32;
    // Without a handler a signal still ends the program, and files are still whole.
    let _ = signal_hook::flag::register_conditional_shutdown(SIGINT, code, flag.clone());
    for signal in [SIGINT, SIGTERM] {
        let _ = signal_hook::flag::register(signal, flag.clone());
    }
    // Caught, a limit on the size of files is an error like a full disk, and leaves no litter.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    flag
}
