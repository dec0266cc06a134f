//! A classification in brief, without styles.

use ca_classify::{Object, ObjectCounts};

use super::{count, shorten};

/// The commonest few objects on one line.
pub fn commonest(objects: &ObjectCounts, most: usize) -> String {
    let name = |object: &Object| shorten(object.name().unwrap_or(object.apgcode()), 24);
    let mut parts: Vec<String> = objects
        .iter()
        .take(most)
        .map(|(object, copies)| format!("{} {}", count(copies), name(object)))
        .collect();
    parts.extend(objects.iter().nth(most).map(|_| "…".into()));
    parts.join(", ")
}
