//! `ca view`.
//!
//! This thread only handles events and paints. The universe lives on the [`player`]'s thread, and a
//! classification and the keyboard on their own, so nothing long ever stands before a key.

mod app;
mod command;
mod event;
mod identify;
mod paint;
mod player;
mod save;
mod screen;
mod speed;
mod text;
mod worker;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use ca_stepper::Stop;
use ca_workbench::Error;

use crate::context::Context;
use crate::exit::Exit;
use crate::ui;
use app::{App, Flow};
use event::Event;
use screen::{Screen, Signals};
use worker::Worker;

const AFTER_HELP: &str = "\
Examples:
  ca view acorn
  ca view --rule maze --play soup

Keys:
  space play or pause    n b step, step back    + - speed    g go to a generation    0 start again
  arrows pan    i o zoom    f fit    r rule    c classify    s save    ? all keys    q quit";

/// The longest wait before signals are looked at.
const TICK: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// A file, a built-in's name, an apgcode, RLE ending in `!`, or `-` for standard input
    pattern: String,
    /// Start playing at once
    #[arg(long)]
    play: bool,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let input = context.input(&args.pattern)?;
    let Some((columns, rows)) = ui::terminal_size().filter(|_| !context.json) else {
        let error = Error::input("`ca view` needs a terminal, and has no JSON");
        return Err(error.with_help("`ca run` and `ca render` write to pipes and files").into());
    };
    let (events, inbox) = mpsc::channel();
    let label = input.label.clone();
    let area = screen::field_area(columns, rows);
    let worker = Worker::start(input, context.options, area, events.clone())?;
    let mut app = App::new(label, worker, &context.resolver, args.play);

    let signals = Signals::catch()?;
    let mut screen = Screen::enter()?;
    read_keys(events)?;
    let outcome = watch(&mut app, &mut screen, &signals, &inbox, context.timeout);
    drop(screen);
    finish_saving(&app, &inbox, &signals);
    outcome
}

fn watch(
    app: &mut App,
    screen: &mut Screen,
    signals: &Signals,
    inbox: &Receiver<Event>,
    timeout: Option<Duration>,
) -> anyhow::Result<Exit> {
    let started = Instant::now();
    let mut is_stale = true;
    loop {
        if signals.take_end() {
            return Ok(Exit::Interrupted);
        } else if timeout.is_some_and(|timeout| started.elapsed() > timeout) {
            return Err(Stop::Timeout.into());
        } else if signals.take_suspend() {
            screen.suspend()?;
            is_stale = true;
        }
        screen.check()?;
        if std::mem::take(&mut is_stale) || app.is_busy() {
            screen.draw(|columns, rows| paint::paint(app, columns, rows))?;
        }
        for event in inbox.recv_timeout(TICK).into_iter().chain(inbox.try_iter().take(256)) {
            is_stale = true;
            match app.handle(event)? {
                Flow::Stay => {}
                Flow::Suspend => screen.suspend()?,
                Flow::Leave(exit) => return Ok(exit),
            }
        }
    }
}

/// Reads on a thread of its own, because a read from a terminal that has hung up may never return.
fn read_keys(events: Sender<Event>) -> std::io::Result<()> {
    let read = move || while events.send(Event::Terminal(crossterm::event::read())).is_ok() {};
    thread::Builder::new().name("keys".into()).spawn(read).map(drop)
}

/// Waits for any file that is still being written, unless the user insists.
fn finish_saving(app: &App, inbox: &Receiver<Event>, signals: &Signals) {
    let mut saving = app.saving;
    if saving > 0 {
        ui::note("waiting for the save to finish");
    }
    while saving > 0 && !signals.take_end() && !screen::has_panicked() {
        if let Ok(Event::Saved(notice)) = inbox.recv_timeout(TICK) {
            if notice.is_error {
                ui::warning(notice.text)
            } else {
                ui::note(notice.text)
            }
            saving -= 1;
        }
    }
}
