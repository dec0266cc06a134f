//! The thread that owns the universe. It runs it, and sends a scene whenever something changes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use ca_render::{TextArea, TextCamera, TextPicture};
use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stepper, Stop, Universe};
use ca_workbench::{Error, Input, Result, Timeline, population};
use num_bigint::BigUint;

use super::command::Command;
use super::event::{Event, Notice, Scene};
use super::speed::Speed;
use super::{identify, save};

/// The least time that a long step runs between pictures.
const SLICE: Duration = Duration::from_millis(250);

pub struct Player {
    /// What starting again loads: the pattern as it was given, with its own rule.
    start: Input,
    stepper: Stepper,
    universe: Universe,
    timeline: Timeline,
    camera: TextCamera,
    area: TextArea,
    /// Whether the camera keeps the whole pattern in sight.
    follows: bool,
    speed: Speed,
    /// When the next step is due, if playing.
    next_frame: Option<Instant>,
    /// The generation at which the step under way ends, and when it was begun.
    step: Option<(BigUint, Instant)>,
    interrupt: Arc<AtomicBool>,
    events: Sender<Event>,
}

impl Player {
    pub fn new(
        start: Input,
        options: Options,
        area: TextArea,
        interrupt: Arc<AtomicBool>,
        events: Sender<Event>,
    ) -> Result<Self> {
        let stepper = Stepper::new(&start.rule, options);
        let universe = start.universe(&stepper)?;
        Ok(Self {
            camera: TextCamera::fitting(&universe, &start.rule, area),
            timeline: Timeline::starting(start.clone().into()),
            start,
            stepper,
            universe,
            area,
            follows: true,
            speed: Speed::default(),
            next_frame: None,
            step: None,
            interrupt,
            events,
        })
    }

    pub fn serve(mut self, inbox: &Receiver<Command>) {
        let events = self.events.clone();
        while events.send(Event::Scene(Box::new(self.scene()))).is_ok() {
            let wait = match (&self.step, self.next_frame) {
                (Some(_), _) => Duration::ZERO,
                (None, Some(due)) => due.saturating_duration_since(Instant::now()),
                (None, None) => Duration::MAX,
            };
            let first = inbox.recv_timeout(wait);
            if matches!(first, Err(RecvTimeoutError::Disconnected)) {
                return;
            }
            // Lowered before the inbox is emptied, so that no command goes unnoticed.
            self.interrupt.store(false, SeqCst);
            let commands: Vec<_> = first.into_iter().chain(inbox.try_iter()).collect();
            let outcomes = match commands.is_empty() {
                true => vec![self.advance()],
                false => commands.into_iter().map(|command| self.obey(command)).collect(),
            };
            for error in outcomes.into_iter().filter_map(Result::err) {
                let _ = events.send(Event::Notice(Notice::error(error)));
            }
        }
    }

    fn scene(&mut self) -> Scene {
        let (universe, rule) = (&self.universe, self.stepper.rule());
        if self.follows {
            self.camera.keep_in_sight(universe, rule, self.area);
        }
        Scene {
            picture: TextPicture::through(&self.camera, universe, rule, self.area),
            camera: self.camera.clone(),
            rule: rule.clone(),
            generation: universe.generation(),
            population: population(universe, rule),
            speed: self.speed,
            is_playing: self.next_frame.is_some(),
            working_since: self.step.as_ref().map(|step| step.1).or(self.next_frame),
        }
    }

    fn advance(&mut self) -> Result<()> {
        let (generation, now) = (self.universe.generation(), Instant::now());
        let (end, begun) =
            self.step.take().unwrap_or_else(|| (&generation + self.speed.step(), now));
        self.next_frame = self.next_frame.map(|_| begun + self.speed.frame_time());
        // Slices lengthen, so that an engine which loses work at each stop still gets through.
        let deadline = now + SLICE.max((now - begun) / 4);
        let budget = Budget::default().with_cancel(self.interrupt.clone()).with_deadline(deadline);
        match self.universe.advance(&(&end - generation), &budget) {
            Ok(()) => {}
            Err(Stop::Interrupted | Stop::Timeout) => self.step = Some((end, begun)),
            Err(stop) => {
                self.halt();
                return Err(stop.into());
            }
        }
        Ok(())
    }

    fn pause_at(&mut self, generation: BigUint) {
        (self.next_frame, self.step) = (None, Some((generation, Instant::now())));
    }

    fn halt(&mut self) {
        (self.next_frame, self.step) = (None, None);
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::TogglePlay if self.next_frame.is_none() && self.step.is_none() => {
                self.next_frame = Some(Instant::now());
            }
            Command::TogglePlay | Command::Halt => self.halt(),
            Command::Step => {
                self.pause_at(self.destination() + self.speed.step());
            }
            Command::StepBack => self.step_back()?,
            Command::Faster(times) => {
                self.speed = self.speed.doubled(times);
                if self.next_frame.is_some() {
                    (self.next_frame, self.step) = (Some(Instant::now()), None);
                }
            }
            Command::GoTo(generation) => self.go_to(generation)?,
            Command::Restart => {
                self.restart()?;
                self.halt();
                self.fit();
            }
            Command::Pan(across, down) => {
                let eighth = |side: u16| i32::from(side / 8).max(1);
                let (columns, rows) = (eighth(self.area.columns()), eighth(self.area.rows()));
                self.camera.pan(across * columns, down * rows, self.stepper.rule());
                self.follows = false;
            }
            Command::Zoom(steps) => {
                self.camera.zoom_by(steps);
                self.follows &= steps < 0;
            }
            Command::Fit => self.fit(),
            Command::Resize(area) => self.area = area,
            Command::SetRule(rule) => self.set_rule(rule)?,
            Command::Identify(ticket) => {
                identify::start(ticket, self.now(), self.stepper.clone(), self.events.clone())
            }
            Command::Save(path) => {
                save::start(path, self.now(), self.stepper.clone(), self.events.clone())
            }
        }
        Ok(())
    }

    fn fit(&mut self) {
        self.camera = TextCamera::fitting(&self.universe, self.stepper.rule(), self.area);
        self.follows = true;
    }

    /// Going back runs the pattern again from its start.
    fn go_to(&mut self, generation: BigUint) -> Result<()> {
        if generation < self.start.generation {
            return Err(Error::input(format!(
                "the pattern starts at generation {}",
                self.start.generation
            )));
        } else if generation < self.universe.generation() {
            self.restart()?;
        }
        self.pause_at(generation);
        Ok(())
    }

    fn restart(&mut self) -> Result<()> {
        let start = self.start.clone().adapted_to(&self.stepper);
        self.universe = start.universe(&self.stepper)?;
        self.timeline = Timeline::starting(start.into());
        Ok(())
    }

    /// Where the steps that were asked for end, so that those in quick succession add up.
    fn destination(&self) -> BigUint {
        let pending = self.step.as_ref().filter(|_| self.next_frame.is_none());
        pending.map_or_else(|| self.universe.generation(), |(end, _)| end.clone())
    }

    fn step_back(&mut self) -> Result<()> {
        let from = self.destination();
        let generation = &from - self.speed.step().min(&from - &self.start.generation);
        if generation < self.universe.generation()
            && let Some(earlier) = self.timeline.rewind(&generation)
        {
            if earlier.rule != *self.stepper.rule() {
                self.stepper = Stepper::new(&earlier.rule, self.stepper.options());
                let notice = Notice::done(format!("back under {}", earlier.rule));
                let _ = self.events.send(Event::Notice(notice));
            }
            self.universe = earlier.universe(&self.stepper)?;
        }
        self.pause_at(generation);
        // Running at once spares a glimpse of the earlier generation.
        self.advance()
    }

    fn set_rule(&mut self, rule: Rule) -> Result<()> {
        let stepper = Stepper::new(&rule, self.stepper.options());
        let now = self.now().adapted_to(&stepper);
        self.universe = stepper.universe(&now.pattern, now.generation.clone())?;
        self.stepper = stepper;
        for note in &now.notes {
            let _ = self.events.send(Event::Notice(Notice::done(note)));
        }
        self.timeline.change(now.into());
        Ok(())
    }

    fn now(&self) -> Input {
        let mut now = self.start.advanced_to(&self.universe);
        now.rule = self.stepper.rule().clone();
        now
    }
}
