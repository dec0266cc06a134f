use super::{Entry, Input, NamedRule, Source};
use crate::{Error, Result};
pub(super) fn first(source: &Source<'_>, _chosen: Option<&NamedRule>) -> Result<Input> {
    let _ = (&source.bytes, &source.note);
    Err(Error::input("pattern files are not read yet").about(&source.name()))
}
pub(super) fn all(source: &Source<'_>, chosen: Option<&NamedRule>) -> Vec<Entry> {
    vec![Entry { label: source.label.clone(), input: first(source, chosen) }]
}
