//! `ca census --soups-from`: counts soups while a thread reads the next ones.

use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

use ca_census::Tally;
use ca_stepper::Budget;
use ca_workbench::census::{Ending, StreamJob};
use ca_workbench::{Error, Input, PatternStream, Resolver, Result};

use crate::ui;

/// How many pieces of the stream are read ahead.
const AHEAD: usize = 16;
const POLL: Duration = Duration::from_millis(50);
/// A stream may have the same thing to say about each of its patterns.
const MAX_NOTES: usize = 5;

pub struct Soups {
    pieces: Receiver<Vec<Result<Input>>>,
    /// Patterns that have been read, and the fault that follows them.
    waiting: Vec<Input>,
    fault: Option<Error>,
    notes: usize,
}

impl Soups {
    /// Waits for the first pattern, and gives it too.
    pub fn open(path: &Path, resolver: &Resolver, budget: &Budget) -> Result<(Self, Input)> {
        let (sender, pieces) = sync_channel(AHEAD);
        let mut stream = PatternStream::open(path, resolver)?;
        // It is never joined, as it may wait for a pipe for ever.
        thread::spawn(move || stream.try_for_each(|piece| sender.send(piece)));
        let mut soups = Self { pieces, waiting: Vec::new(), fault: None, notes: 0 };
        while soups.waiting.is_empty() && soups.fault.is_none() && soups.receive() {
            budget.check()?;
        }
        match soups.waiting.first().cloned() {
            Some(first) => Ok((soups, first)),
            None => Err(soups.fault.unwrap_or_else(|| Error::input("the stream holds no pattern"))),
        }
    }

    /// Counts the soups until they end, the job is full, or one cannot be read.
    pub fn feed(
        mut self,
        job: &mut StreamJob,
        budget: &Budget,
        mut observer: impl FnMut(&Tally) + Send,
    ) -> Result<Ending> {
        let mut run = || loop {
            let ending = job.feed(&std::mem::take(&mut self.waiting), budget, &mut observer)?;
            if ending != Ending::Complete || job.room() == 0 {
                return Ok(ending);
            } else if let Some(fault) = self.fault.take() {
                return Err(fault);
            } else if let Err(stop) = budget.check() {
                return Ok(Ending::Stopped(stop));
            } else if !self.receive() {
                return Ok(Ending::Complete);
            }
        };
        let ending = run();
        if ending == Ok(Ending::Complete) {
            job.finish()?
        } else {
            job.save()?
        }
        ending
    }

    /// Takes what has arrived, and says whether the stream goes on.
    fn receive(&mut self) -> bool {
        let first = match self.pieces.recv_timeout(POLL) {
            Ok(piece) => piece,
            Err(cause) => return cause == RecvTimeoutError::Timeout,
        };
        for input in [first].into_iter().chain(self.pieces.try_iter().take(AHEAD)).flatten() {
            match input {
                Ok(input) => {
                    input
                        .notes
                        .iter()
                        .take(MAX_NOTES.saturating_sub(self.notes))
                        .for_each(ui::note);
                    self.notes += input.notes.len();
                    self.waiting.push(input);
                }
                Err(fault) => {
                    self.fault = Some(fault);
                    break;
                }
            }
        }
        true
    }
}
