//! Reads patterns as they arrive, so that a stream may be slow, vast or endless.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use ca_pattern::is_apgcode;
use ca_pattern::limits::MAX_FILE_BYTES;

use super::source::Source;
use super::{Input, Resolver, document};
use crate::{Error, Result};

/// A piece is cut at the first end of a pattern after this many bytes, or when no more have come.
const PIECE_BYTES: usize = 1 << 16;

/// The patterns of a file or of standard input, some at a time.
pub struct PatternStream {
    resolver: Resolver,
    path: PathBuf,
    reader: BufReader<Box<dyn Read + Send>>,
    /// The lines and the patterns that have been given.
    lines: usize,
    patterns: u64,
    has_ended: bool,
}

impl std::fmt::Debug for PatternStream {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PatternStream").field("path", &self.path).finish_non_exhaustive()
    }
}

impl PatternStream {
    /// Opens a file, or `-` for standard input.
    pub fn open(path: &Path, resolver: &Resolver) -> Result<Self> {
        let reader: Box<dyn Read + Send> = match path.as_os_str() == "-" {
            true => Box::new(io::stdin()),
            false => Box::new(File::open(path).map_err(|cause| Error::io("read", path, &cause))?),
        };
        Ok(Self {
            resolver: resolver.clone(),
            path: path.to_owned(),
            reader: BufReader::with_capacity(PIECE_BYTES, reader),
            lines: 0,
            patterns: 0,
            has_ended: false,
        })
    }

    /// Whole lines that hold whole patterns. What is not plain text comes in one piece.
    fn piece(&mut self) -> io::Result<Vec<u8>> {
        let (mut piece, mut is_text) = (Vec::new(), true);
        loop {
            let start = piece.len();
            let mut limited = (&mut self.reader).take((MAX_FILE_BYTES - start) as u64);
            if limited.read_until(b'\n', &mut piece)? == 0 {
                self.has_ended = true;
                let too_long = || io::Error::other("a pattern is past the limit on a file's size");
                return if piece.len() < MAX_FILE_BYTES { Ok(piece) } else { Err(too_long()) };
            }
            let line = &piece[start..];
            is_text &= !line.iter().any(|&byte| byte < b'\t' || byte == 0x1f);
            let is_due = piece.len() >= PIECE_BYTES || self.reader.buffer().is_empty();
            if is_text && is_due && str::from_utf8(line).is_ok_and(ends_pattern) {
                return Ok(piece);
            }
        }
    }
}

/// Whether the line is the last of an RLE, or a whole pattern in a list.
fn ends_pattern(line: &str) -> bool {
    let line = line.trim();
    let is_run = |it: char| it.is_ascii_alphanumeric() || matches!(it, '$' | '.');
    let last_field = line.rsplit([',', ' ']).next().unwrap_or_default();
    let is_rle = (last_field.strip_suffix('!'))
        .is_some_and(|data| !data.is_empty() && data.chars().all(is_run));
    let is_data =
        is_rle && (last_field == line || line.starts_with(|it: char| it.is_ascii_digit()));
    is_data
        || last_field == line && is_apgcode(line)
        || line.starts_with('{') && line.ends_with('}')
}

/// Each item is the patterns that have arrived. A pattern's label ends in its place, from 1.
impl Iterator for PatternStream {
    type Item = Vec<Result<Input>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let piece = self.piece();
        let label = self.path.to_string_lossy();
        let name = Source::in_memory(&label, Vec::new()).name();
        let piece = match piece {
            Ok(piece) => piece,
            Err(cause) => {
                self.has_ended = true;
                return Some(vec![Err(Error::io("read", Path::new(&name), &cause))]);
            }
        };
        let source = Source { path: Some(self.path.clone()), ..Source::in_memory(&label, &piece) };
        let entries = Vec::from_iter(document::all(source, &self.resolver));
        // Text after the last pattern is no fault, here as in a file that is read whole.
        let is_no_pattern =
            |error: &Error| error.place().is_none() && error.kind() == crate::ErrorKind::Input;
        if self.lines > 0
            && self.has_ended
            && matches!(&entries[..], [only] if only.input.as_ref().is_err_and(is_no_pattern))
        {
            return None;
        }
        let inputs = entries.into_iter().map(|entry| {
            self.patterns += 1;
            let label = format!("{name}#{}", self.patterns);
            entry.input.map(|input| Input { label, ..input }).map_err(|error| {
                match error.place().cloned() {
                    Some(mut place) => {
                        place.line += self.lines;
                        error.at(place)
                    }
                    None => error,
                }
            })
        });
        let inputs = inputs.collect();
        self.lines += piece.iter().filter(|&&byte| byte == b'\n').count();
        Some(inputs)
    }
}
