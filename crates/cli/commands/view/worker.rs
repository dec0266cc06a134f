//! The painting thread's end of the [`Player`]: commands go in, and scenes come out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Sender};
use std::thread;

use ca_render::TextArea;
use ca_stepper::Options;
use ca_workbench::Input;

use super::command::Command;
use super::event::Event;
use super::player::Player;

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
