//! Names and comments, kept to the lines that they belong on.

use std::io::{self, Write};

use crate::Notes;
use crate::text::printable;

/// What starts the lines of the name, of the author and of each comment.
pub(super) type Tags = [&'static str; 3];

pub(super) const HASH_TAGS: Tags = ["#N ", "#O ", "#C "];

pub(super) fn write(out: &mut impl Write, notes: &Notes, tags: Tags) -> io::Result<()> {
    // Golly cuts a line of 20,000 bytes and takes the rest for cells.
    const LONGEST: usize = 4000;
    let [name, author, comment] = tags;
    let labelled = [(name, &notes.name), (author, &notes.author)];
    let labelled = labelled.into_iter().filter_map(|(tag, text)| Some((tag, text.as_deref()?)));
    for (mut tag, text) in labelled.chain(notes.comments.lines().map(|text| (comment, text))) {
        let text = printable(text);
        let mut rest = text.as_str();
        loop {
            let end = rest.char_indices().nth(LONGEST).map_or(rest.len(), |(end, _)| end);
            writeln!(out, "{}", format!("{tag}{}", &rest[..end]).trim_end())?;
            (tag, rest) = (comment, &rest[end..]);
            if rest.is_empty() {
                break;
            }
        }
    }
    Ok(())
}
