//! From a file's bytes to text: compression, encodings and line ends.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;

use super::error::{not_a_pattern, not_text};
use super::{ReadError, ReadErrorKind};
use crate::limits::{MAX_FILE_BYTES, MAX_LINES};

const GZIP: &[u8] = b"\x1f\x8b";

/// Other kinds of file that people mistake for patterns, by their first bytes.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a zip archive or a workbook; save a sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an office document; save it as text or CSV"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (b"%PDF", "a PDF"),
    (b"\x89PNG", "an image"),
    (b"GIF8", "an image"),
    (b"\xff\xd8\xff", "an image"),
    (b"\xfd7zXZ", "compressed with xz; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"),
    (b"BZh91AY", "compressed with bzip2; unpack it first"),
];

/// Reads to the end, or until there is more than the limit allows.
pub(super) fn take_limited(mut source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    loop {
        // Growing by hand keeps the last doubling from passing the limit.
        let room = bytes.len().max(1 << 16).min(MAX_FILE_BYTES + 1 - bytes.len());
        bytes.try_reserve_exact(room + 1)?;
        let count = source.by_ref().take(room as u64).read_to_end(&mut bytes)?;
        if count < room || bytes.len() > MAX_FILE_BYTES {
            return Ok(bytes);
        }
    }
}

/// The text of a file, with `\n` or `\r\n` line ends and only ASCII spaces.
pub(super) fn text(mut bytes: Cow<[u8]>) -> Result<Cow<str>, ReadError> {
    let too_large = |what| {
        let message = format!("{what} is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
        Err(ReadError::new(ReadErrorKind::Limit, message))
    };
    if bytes.len() > MAX_FILE_BYTES {
        return too_large("the file");
    }
    // Some servers compress a .gz file again.
    for _ in 0..2 {
        if bytes.starts_with(GZIP) {
            let unpacked = take_limited(MultiGzDecoder::new(&*bytes)).map_err(|error| {
                ReadError::new(ReadErrorKind::Malformed, format!("cannot unpack the gzip: {error}"))
            })?;
            if unpacked.len() > MAX_FILE_BYTES {
                return too_large("the decompressed file");
            }
            bytes = unpacked.into();
        }
    }
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(not_a_pattern(what));
    }
    // A byte-order mark decides. Cells are ASCII, so another encoding harms only a comment.
    let text = tidy(match bytes {
        Cow::Borrowed(bytes) => encoding_rs::UTF_8.decode(bytes).0,
        Cow::Owned(bytes) => encoding_rs::UTF_8.decode(&bytes).0.into_owned().into(),
    });
    if memchr::memchr(0, text.as_bytes()).is_some() {
        return Err(not_text());
    }
    if text.len() > MAX_LINES && memchr::memchr_iter(b'\n', text.as_bytes()).count() > MAX_LINES {
        let message = format!("the file is over the limit of {MAX_LINES} lines");
        return Err(ReadError::new(ReadErrorKind::Limit, message));
    }
    Ok(text)
}

fn tidy(text: Cow<str>) -> Cow<str> {
    let bytes = text.as_bytes();
    let lone_return = memchr::memchr_iter(b'\r', bytes).any(|at| bytes.get(at + 1) != Some(&b'\n'));
    // Old programs end or pad a file with these.
    let unpadded = text.trim_end_matches(['\0', '\x1a']);
    if text.is_ascii() && !lone_return && unpadded.len() == text.len() {
        return text;
    }
    let mut tidy = String::with_capacity(text.len());
    let mut returns = 0;
    for character in unpadded.chars() {
        // A file converted twice has `\r\r\n` for one line end.
        if character == '\r' {
            returns += 1;
            continue;
        }
        let ends = std::mem::take(&mut returns);
        if character != '\n' {
            tidy.extend(std::iter::repeat_n('\n', ends));
        }
        match character {
            '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => tidy.push('\n'),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            _ if !character.is_ascii() && character.is_whitespace() => tidy.push(' '),
            _ => tidy.push(character),
        }
    }
    tidy.into()
}
