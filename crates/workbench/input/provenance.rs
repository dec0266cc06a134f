//! The notes of a pattern that has been run, which must not claim what was true only of its start.

use ca_pattern::Notes;
use num_bigint::BigUint;

const ORIGIN: &str = "Evolved from generation ";
const AGE: &str = " at generation ";

/// The start's author stays, its name gains the generation, and its comments become a quotation.
///
/// A chain of runs gives the same notes as a single one.
pub(super) fn evolved(notes: &Notes, from: &BigUint, to: &BigUint) -> Notes {
    let mut evolved = notes.clone();
    if from == to || notes.is_empty() {
        return evolved;
    }
    let was_evolved = notes.comments.starts_with(ORIGIN);
    let name = notes.name.as_deref().map(|name| match name.rsplit_once(AGE) {
        Some((original, _)) if was_evolved => original,
        _ => name,
    });
    evolved.name = name.map(|name| format!("{name}{AGE}{to}"));
    if !was_evolved {
        let lead = if notes.comments.is_empty() { "." } else { ", of which its file says:" };
        evolved.comments = format!("{ORIGIN}{from} of {}{lead}\n", name.unwrap_or("a pattern"));
        evolved.comments.extend(notes.comments.lines().flat_map(|line| ["> ", line, "\n"]));
    }
    evolved
}
