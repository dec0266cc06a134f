//! `ca census`, `ca soup` and `ca sheet`.

mod checkpoint;
mod report;
mod sheet;
mod soup;
mod stream;

use crate::support::{Ca, ca};

/// `ca` with these words, which hold no spaces.
fn command(words: &str) -> Ca {
    ca(words.split(' '))
}
