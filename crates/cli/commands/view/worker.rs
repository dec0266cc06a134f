//! The painting thread's end of the [`Player`]: commands go in, and scenes come out.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use ca_render::{TextArea, TextCamera, TextPicture};
use ca_rule::Rule;
use ca_stepper::Options;
use ca_workbench::Input;
use num_bigint::BigUint;

use super::player::Player;
use super::speed::Speed;
use super::{Event, identify};

pub enum Command {
    TogglePlay,
    /// Pauses, and gives up any step under way.
    Halt,
    Step,
    Faster(i32),
    GoTo(BigUint),
    Restart,
    /// By eighths of the window.
    Pan(i32, i32),
    Zoom(i32),
    Fit,
    Resize(TextArea),
    SetRule(Rule),
    Identify(identify::Ticket),
    Save(PathBuf),
}

/// All that is painted of the universe.
pub struct Scene {
    pub picture: TextPicture,
    pub camera: TextCamera,
    pub rule: Rule,
    pub generation: BigUint,
    pub population: BigUint,
    pub speed: Speed,
    pub is_playing: bool,
    /// When the step that is under way, or that may be by now, was begun.
    pub working_since: Option<Instant>,
}

pub struct Worker {
    commands: Sender<Command>,
    interrupt: Arc<AtomicBool>,
}

impl Worker {
    pub fn start(
        input: Input,
        options: Options,
        area: TextArea,
        events: Sender<Event>,
    ) -> anyhow::Result<Self> {
        let (commands, inbox) = mpsc::channel();
        let interrupt = Arc::<AtomicBool>::default();
        let player = Player::new(input, options, area, interrupt.clone(), events)?;
        thread::Builder::new().name("player".into()).spawn(move || player.serve(&inbox))?;
        Ok(Self { commands, interrupt })
    }

    /// Interrupts any step under way, which goes on once the command is obeyed.
    pub fn send(&self, command: Command) {
        // The player ends only by a panic, which the screen reports.
        let _ = self.commands.send(command);
        self.interrupt.store(true, SeqCst);
    }
}
