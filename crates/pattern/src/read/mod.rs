//! Reads pattern files.
//!
//! Bytes become text (`decode`), the text is cut into lines without the marks that pasting adds
//! (`lines`), the lines tell the format (`detect`), and its reader fills a `Draft` and a `Canvas`.

mod canvas;
mod decode;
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
mod runs;
mod table;

use std::borrow::Cow;
use std::io::{self, Read};

use canvas::Canvas;
use detect::Syntax;
pub use document::{Document, RuleText};
pub use error::{Location, ReadError, ReadErrorKind};
use lines::Lines;

use crate::Cells;

/// Reads the patterns in a file of any format, gzipped or not, in any common encoding.
///
/// There is at least one result. Only RLE has several, and a fault in one spares the others.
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

fn read_bytes(bytes: Cow<[u8]>, canvas: Canvas) -> Vec<Result<Document, ReadError>> {
    let text = match decode::text(bytes) {
        Ok(text) => text,
        Err(error) => return vec![Err(error)],
    };
    let lines = Lines::new(&text);
    vec![match detect::syntax(&lines) {
        Ok(Syntax::Rle) => return rle::read(lines, canvas),
        Ok(Syntax::Plaintext) => picture::read_plaintext(lines, canvas),
        Ok(Syntax::Life105) => picture::read_life_105(lines, canvas),
        Ok(Syntax::Positions) => life::read_positions(lines, canvas),
        Ok(Syntax::Macrocell) => macrocell::read(lines),
        Ok(Syntax::MCell) => mcell::read(lines, canvas),
        Ok(Syntax::Table) => table::read(lines, canvas),
        Ok(Syntax::Json) => json::read(lines, canvas),
        Err(error) => Err(error),
    }]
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
