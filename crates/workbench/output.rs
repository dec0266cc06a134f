//! From an input to a file's contents.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use ca_pattern::{Bounds, Format, Loss, Metadata, Rect, WriteError, Writer};
use ca_stepper::{Budget, Options, Stop};
use num_bigint::BigInt;

use crate::{Error, Input, Preset, Result, check_replaceable, classify, write_file};

/// A way to write a pattern down. The default is RLE.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputFormat {
    /// A pattern file.
    File(Format),
    /// The canonical apgcode, which only a still life, an oscillator or a spaceship has.
    Apgcode,
}

impl OutputFormat {
    /// The names that [`FromStr`] takes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Format::ALL.iter().map(|format| format.name()).chain(["apgcode"])
    }

    /// The format that a path's extension asks for, looking past `.gz`. With none it is RLE.
    pub fn of_path(path: &Path) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match Format::from_file_name(&name) {
            Some(format) => Ok(Self::File(format)),
            None if name.matches('.').count() == usize::from(Format::is_gzip_name(&name)) => {
                Ok(Self::default())
            }
            None => {
                let known: Vec<_> = Format::ALL.iter().map(|it| it.extensions()[0]).collect();
                Err(Error::input(format!("the extension of {name} names no pattern format"))
                    .with_help(format!("use .{}, or give the format", known.join(", ."))))
            }
        }
    }
}

impl Default for OutputFormat {
    fn default() -> Self {
        Self::File(Format::Rle)
    }
}

impl FromStr for OutputFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.eq_ignore_ascii_case("apgcode") {
            true => Ok(Self::Apgcode),
            false => name
                .parse()
                .map(Self::File)
                .map_err(|unknown| Error::input(format!("{unknown}, apgcode"))),
        }
    }
}

/// A pattern that is known to fit its format, ready to be written. Made by [`Input::encode`].
pub struct Encoded<'a> {
    body: Body<'a>,
    caveats: Vec<String>,
}

enum Body<'a> {
    File(Box<Writer<'a>>),
    Line(String),
}

impl Input {
    /// Checks that the pattern fits the format, and only then hands it to `deliver`.
    ///
    /// The options and the budget bound the search for an apgcode, and the memory limit holds for
    /// every format.
    pub fn encode<T>(
        &self,
        format: OutputFormat,
        options: Options,
        budget: &Budget,
        deliver: impl FnOnce(Encoded<'_>) -> T,
    ) -> Result<T> {
        let OutputFormat::File(format) = format else {
            let body = Body::Line(classify::apgcode(self, options, budget)?);
            return Ok(deliver(Encoded { body, caveats: Vec::new() }));
        };
        self.check_room_to_write(format, options)?;
        let metadata = self.file_metadata(format);
        match Writer::new(format, &self.pattern, &metadata) {
            Ok(writer) => Ok(deliver(Encoded {
                body: Body::File(writer.into()),
                caveats: self.caveats(format),
            })),
            Err(cause @ WriteError::States(..)) => Err(Error::input(cause)),
            Err(cause) => Err(Error::limit(cause)),
        }
    }

    /// Why Golly would not open this file as it is meant.
    fn caveats(&self, format: Format) -> Vec<String> {
        /// Golly's readers of flat formats keep their coordinates in 32 bits.
        const REACH_BITS: u64 = 31;
        let rule = &self.rule;
        let is_far = |bounds: Bounds| {
            let ends =
                [&bounds.x + BigInt::from(bounds.width), &bounds.y + BigInt::from(bounds.height)];
            [bounds.x, bounds.y].iter().chain(&ends).any(|edge| edge.bits() > REACH_BITS)
        };
        let is_ranged = !rule.is_from_file() && rule.to_string().starts_with('R');
        let caveat = match format {
            Format::Cells | Format::Csv | Format::Matrix => None,
            Format::Life106 | Format::Life105 | Format::Rle
                if self.pattern.bounds().is_some_and(is_far) =>
            {
                Some("Golly reads cells this far out only from a macrocell file (.mc)".into())
            }
            Format::Life106 => None,
            _ if !rule.allows_shift(1, 1) || rule.alternates() && !rule.has_b0() => {
                Some(format!("LifeViewer runs {}, but Golly does not", rule.family_name()))
            }
            _ if is_ranged && rule.grid().is_bounded() && !rule.grid().is_finite() => Some(
                "Golly runs this rule on no grid with one unlimited side, and narrows it".into(),
            ),
            Format::Macrocell | Format::Life105 if Preset::lacks_table(&self.rule) => {
                Some(format!(
                    "only RLE carries a rule table, so this file needs {}.rule",
                    rule.unbounded()
                ))
            }
            Format::Macrocell if is_ranged || rule.alternates() => {
                Some("Golly opens this rule only from RLE (.rle)".into())
            }
            _ => None,
        };
        caveat.into_iter().collect()
    }

    fn file_metadata(&self, format: Format) -> Metadata {
        let grid = self.rule.grid();
        let side =
            |span: Option<Range<i64>>| span.map_or((0, 0), |it| (it.start, it.end - it.start));
        let ((x, width), (y, height)) = (side(grid.columns()), side(grid.rows()));
        let mut metadata = Metadata::default();
        metadata.rule = Some(self.rule.to_string());
        let is_carried = format == Format::Rle && Preset::lacks_table(&self.rule);
        metadata.rule_file = is_carried.then(|| self.rule.file_text()).flatten();
        metadata.multi_state = self.rule.states() > 2;
        metadata.generation = self.generation.clone();
        metadata.notes = self.metadata.clone();
        metadata.grid = grid.is_bounded().then_some(Rect { x, y, width, height });
        metadata
    }
}

impl Encoded<'_> {
    /// What the format has no place for.
    pub fn losses(&self) -> Vec<Loss> {
        match &self.body {
            Body::File(writer) => writer.losses(),
            Body::Line(_) => Vec::new(),
        }
    }

    /// What may keep other programs from opening it, each as a sentence for the user.
    pub fn caveats(&self) -> &[String] {
        &self.caveats
    }

    /// Writes it.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.body {
            Body::File(writer) => writer.write_to(out),
            Body::Line(line) => writeln!(out, "{line}"),
        }
    }

    /// The whole file as text.
    pub fn to_text(&self) -> String {
        let mut bytes = Vec::new();
        self.write(&mut bytes).expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("every format is text")
    }

    /// Replaces a file whole or not at all. A pattern file is compressed if the name ends in `.gz`.
    ///
    /// The budget's cancel flag abandons the file; its deadline does not, since the work is done.
    pub fn save(&self, path: &Path, budget: &Budget) -> Result<()> {
        check_replaceable(path)?;
        let compress = Format::is_gzip_name(&path.to_string_lossy());
        let mut stopped = false;
        let written = write_file(path, |out| {
            let mut out = Cancellable { out, budget, stopped: &mut stopped };
            match &self.body {
                Body::File(writer) if compress => writer.write_gzip_to(out),
                _ => self.write(&mut out),
            }
        });
        if stopped { Err(Stop::Interrupted.into()) } else { written }
    }
}

struct Cancellable<'a> {
    out: &'a mut dyn Write,
    budget: &'a Budget,
    stopped: &'a mut bool,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        *self.stopped = self.budget.check() == Err(Stop::Interrupted);
        if *self.stopped { Err(io::Error::other(Stop::Interrupted)) } else { self.out.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
