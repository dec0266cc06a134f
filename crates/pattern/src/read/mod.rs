//! Reads pattern files.
//!
//! Bytes become text (`decode`), the text is cut into lines without the marks that pasting adds
//! (`lines`), the lines tell the format (`detect`), and its reader fills a `Draft` and a `Canvas`.

mod canvas;
mod coordinates;
mod decode;
mod delimited;
mod detect;
mod document;
mod draft;
mod error;
mod json;
mod life;
mod lines;
mod macrocell;
mod mcell;
mod number;
mod picture;
mod rle;
mod rle_header;
mod rule_section;
mod runs;
mod short_runs;
mod sss;
mod table;

use std::borrow::Cow;
use std::io::{self, Read};

use canvas::Canvas;
use detect::Syntax;
pub use document::{Document, RuleSection, RuleText};
pub use error::{Location, ReadError, ReadErrorKind};
use lines::Lines;

use crate::Cells;
use crate::limits::MAX_DOCUMENTS;

/// Reads the patterns in a file of any format, gzipped or not.
///
/// The text is UTF-8, unless a byte-order mark says UTF-16. There is at least one result, and a
/// fault in one spares the others.
pub fn read(bytes: &[u8]) -> Vec<Result<Document, ReadError>> {
    read_within(bytes, usize::MAX)
}

/// Does as [`read`] does, and refuses a flat format whose cells would take more bytes than this.
pub fn read_within(bytes: &[u8], max_memory: usize) -> Vec<Result<Document, ReadError>> {
    read_bytes(bytes.into(), Canvas::within(max_memory))
}

/// Does as [`read`] does, and stops taking bytes at the limit on a file's size.
pub fn read_from(source: impl Read) -> io::Result<Vec<Result<Document, ReadError>>> {
    Ok(read_bytes(decode::take_limited(source)?.into(), Canvas::default()))
}

/// The text of a file as the readers see it: unpacked, decoded, with `\n` or `\r\n` line ends and
/// only ASCII spaces.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    decode::text(bytes.into())
}

fn read_bytes(bytes: Cow<[u8]>, mut canvas: Canvas) -> Vec<Result<Document, ReadError>> {
    let text = match decode::text(bytes) {
        Ok(text) => text,
        Err(error) => return vec![Err(error)],
    };
    let mut documents = Vec::new();
    for (lines, rule_section) in rule_section::split(Lines::new(&text)) {
        let first = documents.len();
        read_lines(lines, &mut canvas, &mut documents);
        for document in documents[first..].iter_mut().flatten() {
            document.rule_section.clone_from(&rule_section);
        }
    }
    if documents.is_empty() {
        documents.push(Err(error::not_a_pattern("a Golly rule table")));
    } else if documents.len() > MAX_DOCUMENTS {
        let message = format!("the file is over the limit of {MAX_DOCUMENTS} patterns");
        documents.truncate(MAX_DOCUMENTS);
        documents.push(Err(ReadError::new(ReadErrorKind::Limit, message)));
    }
    documents
}

/// Adds the patterns of a text in one format, and stops soon after the limit on their number.
fn read_lines(
    mut lines: Lines,
    canvas: &mut Canvas,
    documents: &mut Vec<Result<Document, ReadError>>,
) {
    let syntax = match detect::syntax(&lines) {
        Ok(syntax) => syntax,
        Err(error) => return documents.push(Err(error)),
    };
    let read: fn(Lines, &mut Canvas) -> _ = match syntax {
        Syntax::Rle => return documents.extend(rle::read(lines, canvas)),
        Syntax::Sss => return documents.extend(sss::read(lines, canvas)),
        Syntax::Json => loop {
            documents.push(json::read(&mut lines, canvas));
            let is_last = lines.clone().next().is_none() || documents.len() > MAX_DOCUMENTS;
            if is_last || matches!(documents.last(), Some(Err(_))) {
                return;
            }
        },
        Syntax::Plaintext => picture::read_plaintext,
        Syntax::Counted => picture::read_counted,
        Syntax::Life105 => picture::read_life_105,
        Syntax::Positions => life::read_positions,
        Syntax::Coordinates => coordinates::read,
        Syntax::Macrocell => |lines, _| macrocell::read(lines),
        Syntax::MCell => mcell::read,
        Syntax::Table => table::read,
    };
    let parts = lines.split(syntax.boundaries()).take(MAX_DOCUMENTS + 1);
    documents.extend(parts.map(|part| read(part, canvas).inspect_err(|_| drop(canvas.take()))));
}

impl Cells {
    /// The cells of RLE data such as `bo$2bo$3o!`, from (0, 0). Header and comments are skipped.
    pub fn from_rle(text: &str) -> Result<Self, ReadError> {
        let mut canvas = Canvas::default();
        let mut runs = runs::Runs::new(&mut canvas, runs::Dialect::Rle);
        let mut last = None;
        for line in Lines::new(text) {
            let is_data = !line.text.starts_with('#') && !rle_header::is_header(line.text);
            if is_data && runs.feed(&line)?.is_some() {
                break;
            }
            last = Some(line);
        }
        runs.finish(last)?;
        Ok(canvas.take().0)
    }
}
