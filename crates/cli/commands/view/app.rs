//! What each key does, and the state that only the screen has.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use ca_workbench::{Resolver, Result, parse_count};
use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::command::Command;
use super::event::{Event, Notice, Scene, Verdict};
use super::identify::Classification;
use super::worker::Worker;
use super::{save, screen};
use crate::exit::Exit;

/// A step that has taken this long is worth a word.
const PATIENCE: Duration = Duration::from_millis(300);

/// What follows an event.
pub enum Flow {
    Stay,
    Suspend,
    Leave(Exit),
}

/// What the bottom line asks for.
#[derive(Clone, PartialEq, Eq)]
pub enum Question {
    Rule,
    Generation,
    FileName,
    Replace(PathBuf),
}

pub struct Prompt {
    pub question: Question,
    pub answer: String,
}

/// A box over the field.
pub enum Panel {
    Keys,
    Identifying(Classification),
    Identified(Verdict),
}

pub struct App<'a> {
    pub label: String,
    pub scene: Option<Scene>,
    pub prompt: Option<Prompt>,
    pub notice: Option<Notice>,
    pub panel: Option<Panel>,
    /// The number of files that are being written.
    pub saving: u32,
    classifications: u64,
    worker: Worker,
    resolver: &'a Resolver,
}

impl<'a> App<'a> {
    pub fn new(label: String, worker: Worker, resolver: &'a Resolver, play: bool) -> Self {
        if play {
            worker.send(Command::TogglePlay);
        }
        Self {
            label,
            scene: None,
            prompt: None,
            notice: None,
            panel: None,
            saving: 0,
            classifications: 0,
            worker,
            resolver,
        }
    }

    /// Whether a long step is under way.
    pub fn is_working(&self) -> bool {
        let since = self.scene.as_ref().and_then(|scene| scene.working_since);
        since.is_some_and(|since| since.elapsed() > PATIENCE)
    }

    /// Whether the screen changes even with no event.
    pub fn is_busy(&self) -> bool {
        self.is_working() || matches!(self.panel, Some(Panel::Identifying(_)))
    }

    pub fn handle(&mut self, event: Event) -> io::Result<Flow> {
        match event {
            Event::Terminal(event) => match event? {
                event::Event::Key(key) if key.kind != KeyEventKind::Release => {
                    return Ok(self.press(key));
                }
                event::Event::Resize(columns, rows) => {
                    self.worker.send(Command::Resize(screen::field_area(columns, rows)));
                }
                _ => {}
            },
            Event::Scene(scene) => self.scene = Some(*scene),
            Event::Notice(notice) => self.notice = Some(notice),
            Event::Saved(notice) => (self.notice, self.saving) = (Some(notice), self.saving - 1),
            Event::Identified(number, verdict) => {
                if number == self.classifications
                    && matches!(self.panel, Some(Panel::Identifying(_)))
                {
                    self.panel = Some(Panel::Identified(verdict));
                }
            }
        }
        Ok(Flow::Stay)
    }

    fn press(&mut self, key: KeyEvent) -> Flow {
        self.notice = None;
        let has_control = key.modifiers == KeyModifiers::CONTROL;
        // A line feed arrives as Ctrl-J, and some terminals send Ctrl-H for backspace.
        let code = match key.code {
            KeyCode::Char('c') if has_control => return Flow::Leave(Exit::Interrupted),
            KeyCode::Char('z') if has_control => return Flow::Suspend,
            KeyCode::Char('j') if has_control => KeyCode::Enter,
            KeyCode::Char('h') if has_control => KeyCode::Backspace,
            KeyCode::Char('u') if has_control => KeyCode::Delete,
            _ if has_control => return Flow::Stay,
            code => code,
        };
        match (self.prompt.take(), code) {
            (Some(prompt), _) => self.prompt = self.answer(prompt, code),
            (None, KeyCode::Char('q')) => return Flow::Leave(Exit::Done),
            (None, _) => {
                self.command(code).into_iter().for_each(|command| self.worker.send(command))
            }
        }
        Flow::Stay
    }

    /// Acts on a key, or gives the command for the worker to act on.
    fn command(&mut self, code: KeyCode) -> Option<Command> {
        use KeyCode::{BackTab, Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up};
        let mut ask = |question| self.prompt = Some(Prompt { question, answer: String::new() });
        match code {
            Char(' ') | Enter => return Some(Command::TogglePlay),
            Char('n' | '.') | Tab => return Some(Command::Step),
            Char('b' | ',') | BackTab => return Some(Command::StepBack),
            Char('+' | '=') => return Some(Command::Faster(1)),
            Char('-' | '_') => return Some(Command::Faster(-1)),
            Char('0') => return Some(Command::Restart),
            Char('h') | Left => return Some(Command::Pan(-1, 0)),
            Char('l') | Right => return Some(Command::Pan(1, 0)),
            Char('k') | Up => return Some(Command::Pan(0, -1)),
            Char('j') | Down => return Some(Command::Pan(0, 1)),
            Char('i' | ']') | PageUp => return Some(Command::Zoom(1)),
            Char('o' | '[') | PageDown => return Some(Command::Zoom(-1)),
            Char('f') => return Some(Command::Fit),
            Char('c') => {
                self.classifications += 1;
                let (classification, ticket) = Classification::new(self.classifications);
                self.panel = Some(Panel::Identifying(classification));
                return Some(Command::Identify(ticket));
            }
            Esc => return self.panel.take().is_none().then_some(Command::Halt),
            Char('r') => ask(Question::Rule),
            Char('g') => ask(Question::Generation),
            Char('s') => ask(Question::FileName),
            Char('?') => {
                self.panel = (!matches!(self.panel, Some(Panel::Keys))).then_some(Panel::Keys)
            }
            _ => {}
        }
        None
    }

    /// Gives a key to the prompt, and returns the prompt that shows next.
    fn answer(&mut self, mut prompt: Prompt, code: KeyCode) -> Option<Prompt> {
        match (&prompt.question, code) {
            (Question::Replace(path), KeyCode::Char('y' | 'Y')) => return self.save(path.clone()),
            (Question::Replace(_), _) | (_, KeyCode::Esc) => return None,
            (_, KeyCode::Enter) if prompt.answer.trim().is_empty() => return None,
            (_, KeyCode::Enter) => match self.submit(&prompt) {
                Ok(next) => return next,
                Err(error) => {
                    let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
                    self.notice = Some(Notice::error(format!("{}{help}", error.message())));
                }
            },
            (_, KeyCode::Char(character)) => prompt.answer.push(character),
            (_, KeyCode::Backspace) => drop(prompt.answer.pop()),
            (_, KeyCode::Delete) => prompt.answer.clear(),
            _ => {}
        }
        Some(prompt)
    }

    fn submit(&mut self, prompt: &Prompt) -> Result<Option<Prompt>> {
        let answer = prompt.answer.trim();
        match prompt.question {
            Question::Rule => {
                self.worker.send(Command::SetRule(self.resolver.rule(answer)?.rule));
                self.panel = None;
            }
            Question::Generation => self.worker.send(Command::GoTo(parse_count(answer)?)),
            _ => {
                let path = save::destination(answer)?;
                if !path.exists() {
                    return Ok(self.save(path));
                }
                return Ok(Some(Prompt {
                    question: Question::Replace(path),
                    answer: String::new(),
                }));
            }
        }
        Ok(None)
    }

    fn save(&mut self, path: PathBuf) -> Option<Prompt> {
        self.saving += 1;
        self.notice = Some(Notice::done(format!("saving {}…", path.display())));
        self.worker.send(Command::Save(path));
        None
    }
}
