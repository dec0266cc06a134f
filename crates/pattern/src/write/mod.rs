//! Writes pattern files.

mod life;
mod macrocell;
mod notes;
mod rle;
mod rows;
mod runs;

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufWriter, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use num_bigint::BigUint;

use crate::limits::{MAX_FILE_BYTES, MAX_LEVEL, MAX_LINES, MAX_NODES};
use crate::{Bounds, Cells, Format, Notes, Pattern, Point, Rect, TooLarge, Tree};

/// The rule of a file that names none.
const LIFE: &str = "B3/S23";

/// What a file holds besides the cells. Start from [`Default`] and set the fields that apply.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Metadata {
    /// The rule as it should be spelled.
    pub rule: Option<String>,
    /// The rule's table, from `@RULE` on, for [`Format::Rle`] to carry after the cells.
    pub rule_file: Option<String>,
    /// Whether the rule has more than two states. Golly then needs the multi-state form of a file,
    /// whichever states are present.
    pub multi_state: bool,
    /// The generation.
    pub generation: BigUint,
    /// The name, author and comments.
    pub notes: Notes,
    /// A bounded grid for [`Format::Csv`] and [`Format::Matrix`] to cover whole. A width or height of
    /// 0 is unlimited, and follows the pattern.
    pub grid: Option<Rect>,
}

/// Why a pattern cannot be written in a format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// A flat format needs the cells one by one.
    #[error("{0}; write it as a macrocell file (.mc)")]
    TooLarge(#[from] TooLarge),
    /// The file would pass [`MAX_FILE_BYTES`].
    #[error(
        "as {0} the pattern would be over the limit of {limit} MiB; write it as {instead}a macrocell file (.mc)",
        limit = MAX_FILE_BYTES >> 20,
        instead = if *.0 == Format::Rle { "" } else { "RLE or " }
    )]
    FileSize(Format),
    /// The format has only dead and live cells.
    #[error("{0} has only two states, but a cell is in state {1}; write it as RLE (.rle)")]
    States(Format, u8),
    /// The tree would pass [`MAX_LEVEL`] or [`MAX_NODES`].
    #[error("the pattern is over the limit of 2^{MAX_LEVEL} cells a side or {MAX_NODES} nodes")]
    Tree,
}

/// Something that a format has no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// A rule other than B3/S23.
    Rule,
    /// A position other than the one that a reader would choose.
    Position,
    /// A generation other than 0.
    Generation,
    /// The name, author and comments.
    Notes,
}

impl fmt::Display for Loss {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Rule => "rule",
            Self::Position => "position",
            Self::Generation => "generation",
            Self::Notes => "comments",
        })
    }
}

/// A pattern that is known to fit a format. Make it before opening the file: after that, only the
/// output itself can fail.
#[derive(Debug)]
pub struct Writer<'a> {
    format: Format,
    metadata: &'a Metadata,
    multi_state: bool,
    body: Body<'a>,
}

#[derive(Debug)]
enum Body<'a> {
    /// With its centre where Golly has it.
    Tree(Tree),
    Flat(Flat<'a>),
}

#[derive(Debug)]
struct Flat<'a> {
    origin: Point,
    cells: Cow<'a, Cells>,
    /// The box that the file covers, counted from `origin`.
    frame: Rect,
}

impl Flat<'_> {
    fn corner(&self) -> Point {
        let Bounds { x, y, .. } = self.frame.at(&self.origin);
        if self.frame.width == 0 { Point::default() } else { Point { x, y } }
    }
}

impl<'a> Writer<'a> {
    /// Checks that the pattern fits the format.
    pub fn new(
        format: Format,
        pattern: &'a Pattern,
        metadata: &'a Metadata,
    ) -> Result<Self, WriteError> {
        let state = pattern.max_state();
        if state > 1 && matches!(format, Format::Cells | Format::Life105 | Format::Life106) {
            return Err(WriteError::States(format, state));
        }
        let body = match format {
            Format::Macrocell => Body::Tree(macrocell::prepare(pattern).ok_or(WriteError::Tree)?),
            _ => Body::Flat(flatten(format, pattern, metadata, state)?),
        };
        Ok(Self { format, metadata, multi_state: metadata.multi_state || state > 1, body })
    }

    /// What the file will not keep.
    pub fn losses(&self) -> Vec<Loss> {
        use Format::{Cells, Csv, Life105, Life106, Matrix};
        let Body::Flat(flat) = &self.body else { return Vec::new() };
        let Metadata { rule, generation, notes, grid, .. } = self.metadata;
        let centred = Point::new(-(flat.frame.width / 2), -(flat.frame.height / 2));
        let moved = flat.corner() != if grid.is_some() { centred } else { Point::default() };
        let other_rule = rule.as_ref().is_some_and(|rule| rule != LIFE);
        let losses: [(_, _, &[_]); _] = [
            (Loss::Rule, other_rule, &[Cells, Life106, Csv, Matrix]),
            (Loss::Position, moved, &[Cells, Csv, Matrix]),
            (
                Loss::Generation,
                *generation != BigUint::ZERO,
                &[Cells, Life105, Life106, Csv, Matrix],
            ),
            (Loss::Notes, !notes.is_empty(), &[Life106, Csv, Matrix]),
        ];
        let lost =
            losses.into_iter().filter(|(_, has, lacking)| *has && lacking.contains(&self.format));
        lost.map(|(loss, ..)| loss).collect()
    }

    /// Writes the file. It is streamed in large pieces, so `out` needs no buffer.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        self.write_buffered(&mut BufWriter::with_capacity(1 << 15, &mut out))
    }

    /// Writes the file, compressed with gzip.
    pub fn write_gzip_to(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = GzEncoder::new(out, Compression::default());
        self.write_to(&mut encoder)?;
        encoder.finish()?.flush()
    }

    fn write_buffered(&self, out: &mut Output) -> io::Result<()> {
        let metadata = self.metadata;
        match (&self.body, self.format) {
            (Body::Tree(tree), _) => macrocell::write(out, tree, metadata, self.multi_state)?,
            (Body::Flat(flat), Format::Rle) => rle::write(out, flat, metadata, self.multi_state)?,
            (Body::Flat(flat), Format::Cells) => rows::write_plaintext(out, flat, &metadata.notes)?,
            (Body::Flat(flat), Format::Life105) => life::write_105(out, flat, metadata)?,
            (Body::Flat(flat), Format::Life106) => life::write_106(out, flat)?,
            (Body::Flat(flat), Format::Csv) => rows::write_csv(out, flat)?,
            (Body::Flat(flat), _) => rows::write_json(out, flat)?,
        }
        out.flush()
    }
}

type Output<'a> = BufWriter<&'a mut dyn Write>;

fn flatten<'a>(
    format: Format,
    pattern: &'a Pattern,
    metadata: &Metadata,
    max_state: u8,
) -> Result<Flat<'a>, WriteError> {
    let grid = metadata.grid.filter(|_| matches!(format, Format::Csv | Format::Matrix));
    let check = |bytes: BigUint| match bytes > MAX_FILE_BYTES.into() {
        true => Err(WriteError::FileSize(format)),
        false => Ok(()),
    };
    let cell_bytes = match format {
        Format::Cells => 1,
        Format::Csv | Format::Matrix => max_state.to_string().len() + 1,
        _ => 0,
    };
    // A row counts for at least its share of the file, which keeps to the limit on lines too.
    let shortest_row = if cell_bytes == 0 { 0 } else { MAX_FILE_BYTES / MAX_LINES };
    let area_bytes = |it: Bounds| (it.width * cell_bytes + shortest_row) * it.height;
    // What can be told without expanding a tree comes first.
    match format {
        Format::Rle | Format::Life105 => {}
        Format::Life106 => check(life::size_106(pattern))?,
        _ => check(pattern.bounds().map(area_bytes).unwrap_or_default())?,
    }
    let (origin, cells) =
        match grid.is_some() || matches!(format, Format::Life105 | Format::Life106) {
            true => (Point::default(), Cow::Owned(pattern.to_cells()?)),
            false => pattern.flatten()?,
        };
    let mut frame = cells.bounds().unwrap_or(Rect { x: 0, y: 0, width: 0, height: 0 });
    if let Some(grid) = grid {
        let (x, width) =
            if grid.width == 0 { (frame.x, frame.width.max(1)) } else { (grid.x, grid.width) };
        let (y, height) =
            if grid.height == 0 { (frame.y, frame.height.max(1)) } else { (grid.y, grid.height) };
        let grid = Rect { x, y, width, height };
        frame = if cells.is_empty() { grid } else { frame.union(grid) };
    }
    if format == Format::Rle && frame.width.max(frame.height) > Cells::COORDINATE_LIMIT {
        return Err(TooLarge::Coordinates.into());
    }
    check(match format {
        Format::Rle => rle::size(&cells).into(),
        Format::Life105 => life::size_105(&cells).into(),
        _ => area_bytes(frame.at(&origin)),
    })?;
    Ok(Flat { origin, cells, frame })
}
