//! Patterns and pictures on their way out to the page.

use std::io::{self, Write};

use ca_pattern::Format;
use ca_render::Theme;
use ca_stepper::{Budget, Options, Stepper};
use ca_workbench::render::{ImageFormat, Request, render};
use ca_workbench::{Error, Input, OutputFormat, Result, parse_count};
use serde::Deserialize;
use serde_json::json;

use super::session::Session;
use super::wire::{Area, Reply};

const MAX_EXPORT_BYTES: usize = 256 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Export {
    format: String,
    /// Whether to take the pattern that a reset returns to, and not the pane's cells.
    #[serde(default)]
    start: bool,
    area: Option<Area>,
    max_bytes: Option<usize>,
    /// The length of an animation, as typed. If it is empty, the pattern decides.
    #[serde(default)]
    generations: String,
    #[serde(default)]
    is_dark: bool,
}

impl Export {
    pub fn subject(&self, session: &Session, pane: usize) -> Result<Input> {
        if self.start {
            Ok(session.start().clone())
        } else {
            session.subject(pane, self.area.as_ref())
        }
    }

    pub fn write(&self, input: &Input, options: Options, budget: &Budget) -> Result<Reply> {
        if let Ok(format) = self.format.parse() {
            return self.draw(format, input, options, budget);
        }
        let format: OutputFormat = self.format.parse()?;
        let room = self.max_bytes.unwrap_or(usize::MAX).min(MAX_EXPORT_BYTES);
        let too_large = || {
            Error::limit(format!("the pattern is too large to give as {}", self.format))
                .with_help("a macrocell file (mc) is the most compact")
        };
        // Counting first spares expanding a tree that could never fit.
        let is_flat = format != OutputFormat::File(Format::Macrocell);
        if is_flat && input.pattern.is_tree() && input.pattern.population() > room.into() {
            return Err(too_large());
        }
        input.encode(format, options, budget, |encoded| {
            let mut out = Bounded { bytes: Vec::new(), room };
            encoded.write(&mut out).map_err(|_| too_large())?;
            let losses: Vec<_> = encoded.losses().iter().map(ToString::to_string).collect();
            Ok(Reply::with_bytes(json!({ "losses": losses }), out.bytes))
        })?
    }

    fn draw(
        &self,
        format: ImageFormat,
        input: &Input,
        options: Options,
        budget: &Budget,
    ) -> Result<Reply> {
        let mut request = Request::new(format);
        if format == ImageFormat::Gif && !self.generations.trim().is_empty() {
            request.generations = Some(parse_count(self.generations.trim())?);
        }
        request.style.theme = if self.is_dark { Theme::dark() } else { Theme::light() };
        let image = render(input, &Stepper::new(&input.rule, options), &request, budget)?;
        Ok(Reply::with_bytes(json!({ "losses": [] }), image.bytes))
    }
}

struct Bounded {
    bytes: Vec<u8>,
    room: usize,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room = self.room.checked_sub(bytes.len()).ok_or(io::ErrorKind::FileTooLarge)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
