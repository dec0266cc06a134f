//! Lines of text without the quoting and code marks that pasting adds.

use super::{Location, ReadError, ReadErrorKind};
use crate::text::{after, before, printable, quoted};

/// Marks that forums and Markdown put around code.
const OPENING: &[&str] = &["[code]", "[quote]", "<pre>", "<code>", "code: select all", "`", "~~~"];
const CLOSING: &[&str] = &["[/code]", "[/quote]", "</pre>", "</code>", "`"];

/// How many characters an excerpt shows on each side of its subject.
const CONTEXT: usize = 70;

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// What is left without indentation, quoting and code marks.
    pub text: &'a str,
    /// Whether the line held code marks and nothing else.
    pub is_fence: bool,
    source: &'a str,
    /// How many characters of the line come before `source`.
    skipped: usize,
}

impl<'a> Line<'a> {
    #[inline]
    fn new(number: usize, source: &'a str, skipped: usize) -> Self {
        let plain = |byte: &u8| byte.is_ascii_alphanumeric() && byte | 32 != b'c' || *byte == b'$';
        let bytes = source.as_bytes();
        let (text, is_fence) =
            match bytes.first().is_none_or(plain) && bytes.last().is_none_or(plain) {
                true => (source, false),
                false => unwrap(source),
            };
        Self { number, text, is_fence, source, skipped }
    }

    /// The end of this line from `part` on, as a line of its own.
    pub fn from(&self, part: &str) -> Self {
        let (start, rest) =
            self.source[..self.indent() + self.text.len()].split_at(self.offset(part));
        Self::new(self.number, rest, self.skipped + start.chars().count())
    }

    /// This line up to `part`.
    pub fn until(&self, part: &str) -> Self {
        Self { text: &self.source[self.indent()..self.offset(part)], ..*self }
    }

    /// The empty slice after the text.
    pub fn end(&self) -> &'a str {
        &self.text[self.text.len()..]
    }

    /// How many bytes precede the text.
    pub fn indent(&self) -> usize {
        self.offset(self.text)
    }

    /// The text with the tabs around it, which are empty fields in a table.
    pub fn with_tabs(&self) -> &'a str {
        let (start, rest) = self.source.split_at(self.indent());
        let end = rest[self.text.len()..].trim_start_matches('\t');
        match self.text {
            "" if self.source.bytes().all(|byte| byte == b'\t') => self.source,
            _ => &self.source[start.trim_end_matches('\t').len()..self.source.len() - end.len()],
        }
    }

    /// Where `part`, a slice of this line, lies.
    pub fn locate(&self, part: &str) -> Location {
        let (earlier, later) = self.source.split_at(self.offset(part));
        // It may be several lines, from `Lines::take_plain`.
        let line = self.number + earlier.matches('\n').count();
        let start = earlier.rsplit('\n').next().unwrap_or_default();
        let rest = later.lines().next().unwrap_or_default();
        let preceding = start.chars().count();
        let caret = preceding.min(CONTEXT);
        let shown = part.chars().take(4 * CONTEXT).count() + CONTEXT;
        let excerpt = start.chars().skip(preceding - caret).chain(rest.chars().take(shown));
        let excerpt = printable(&excerpt.collect::<String>());
        Location { line, column: self.skipped + preceding + 1, excerpt, caret }
    }

    /// An error at the start of `part`, a slice of this line.
    pub fn error(&self, part: &str, message: impl Into<String>) -> ReadError {
        ReadError::new(ReadErrorKind::Malformed, message).at(self.locate(&part[..0]))
    }

    /// An error about `part`, a slice of this line, which is not what was `expected`.
    pub fn unexpected(&self, part: &str, expected: &str) -> ReadError {
        let found = if part.is_empty() { "nothing".into() } else { quoted(part) };
        self.error(part, format!("expected {expected}, but found {found}"))
    }

    /// The same about the character at this byte of the text.
    pub fn unexpected_at(&self, at: usize, expected: &str) -> ReadError {
        let rest = &self.text[at..];
        self.unexpected(&rest[..rest.chars().next().map_or(0, char::len_utf8)], expected)
    }

    /// A limit was passed at the start of `part`.
    pub fn over_limit(&self, part: &str, message: impl Into<String>) -> ReadError {
        ReadError::new(ReadErrorKind::Limit, message).at(self.locate(&part[..0]))
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.source.as_ptr().addr()
    }
}

/// The content of a line, and whether it is only a fence.
fn unwrap(source: &str) -> (&str, bool) {
    let mut text = source.trim_ascii();
    let mut marked = false;
    loop {
        text = text.trim_start_matches(['>', ' ', '\t']);
        let Some(rest) = OPENING.iter().find_map(|mark| after(text, mark)) else { break };
        // A fence may name a language.
        let fence = text.starts_with("```") || text.starts_with("~~~");
        let language = || rest.trim_start_matches(['`', '~', ' ']);
        if fence && language().len() < 20 && language().bytes().all(|it| it.is_ascii_alphanumeric())
        {
            return (&text[text.len()..], true);
        }
        (text, marked) = (rest.trim_start_matches(['`', '~']), true);
    }
    let is_comment = matches!(text.as_bytes(), [b'#', ..] | [b'!', b' ' | b'A'..=b'Z', ..]);
    if !is_comment {
        while let Some(rest) = CLOSING.iter().find_map(|mark| before(text, mark)) {
            (text, marked) = (rest.trim_ascii_end(), true);
        }
    }
    (text, marked && text.is_empty())
}

/// The lines of a text. A clone is a bookmark.
#[derive(Clone, Debug)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    count: usize,
    held: Option<Line<'a>>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, count: 0, held: None }
    }

    /// Makes this line the next.
    pub fn put_back(&mut self, line: Line<'a>) {
        self.held = Some(line);
    }

    /// As one line, all but the last of the next lines that have only plain bytes.
    pub fn take_plain(&mut self, is_plain: impl Fn(u8) -> bool) -> Option<Line<'a>> {
        let passes = |byte: &u8| is_plain(*byte) | matches!(byte, b'\n' | b'\r');
        let bytes = self.held.is_none().then_some(self.rest.as_bytes())?;
        // With no early exit, each chunk is a few vector operations.
        let chunks = bytes.as_chunks::<64>().0.iter();
        let plain = chunks.take_while(|chunk| chunk.iter().fold(true, |all, it| all & passes(it)));
        let end = memchr::memrchr(b'\n', bytes[..64 * plain.count()].trim_ascii_end())?;
        let (text, number) = (&self.rest[..=end], self.count + 1);
        self.count += memchr::memchr_iter(b'\n', text.as_bytes()).count();
        self.rest = &self.rest[end + 1..];
        Some(Line { number, text, is_fence: false, source: text, skipped: 0 })
    }

    /// The lines from here up to where `later`, a bookmark further on, stands.
    pub fn up_to(self, later: &Self) -> Self {
        Self { rest: &self.rest[..self.rest.len() - later.rest.len()], ..self }
    }

    /// Whether any of the lines holds this text. It is far quicker than going through them.
    pub fn mention(&self, text: &str) -> bool {
        memchr::memmem::find(self.rest.as_bytes(), text.as_bytes()).is_some()
    }

    /// Cuts the lines into parts, before each one of which `starts_part` holds.
    pub fn split(
        mut self,
        mut starts_part: impl FnMut(&Line<'a>) -> bool,
    ) -> impl Iterator<Item = Self> {
        let mut start = Some(self.clone());
        std::iter::from_fn(move || {
            loop {
                let before = self.clone();
                match self.next() {
                    Some(line) if starts_part(&line) => {
                        return start.replace(before.clone()).map(|start| start.up_to(&before));
                    }
                    Some(_) => {}
                    None => return start.take(),
                }
            }
        })
    }

    /// The same lines after this one.
    pub fn with(self, line: Line<'a>) -> Self {
        Self { held: Some(line), ..self }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        if self.held.is_some() || self.rest.is_empty() {
            return self.held.take();
        }
        let (source, rest) = match memchr::memchr(b'\n', self.rest.as_bytes()) {
            Some(end) => (&self.rest[..end], &self.rest[end + 1..]),
            None => self.rest.split_at(self.rest.len()),
        };
        self.rest = rest;
        self.count += 1;
        Some(Line::new(self.count, source.strip_suffix('\r').unwrap_or(source), 0))
    }
}
