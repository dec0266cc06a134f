//! `ca census` and `ca soup`.

mod checkpoint;
mod report;
mod soup;

use crate::support::{Ca, ca};

/// `ca` with these words, which hold no spaces.
fn command(words: &str) -> Ca {
    ca(words.split(' '))
}
