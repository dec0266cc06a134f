//! The files that have been read, which a result must not replace.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use same_file::Handle;

use crate::{Error, Result};

/// What a file was found to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Contents {
    OnePattern,
    Patterns(usize),
    Archive,
    Rule,
    Other,
}

/// Clones share one list. `-` stands for standard input, which may be a file too.
#[derive(Clone, Debug, Default)]
pub(super) struct Origins(Arc<Mutex<HashMap<PathBuf, Contents>>>);

impl Origins {
    pub fn record(&self, path: &Path, contents: Contents) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned(), contents);
    }

    pub fn check_overwrite(&self, output: &Path, with_pattern: bool) -> Result<()> {
        // Opening a pipe would block, and nothing is lost by writing to one.
        let identity = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let Some(target) = identity(output) else { return Ok(()) };
        for (path, contents) in self.0.lock().unwrap_or_else(PoisonError::into_inner).iter() {
            let source = if path == Path::new("-") { Handle::stdin().ok() } else { identity(path) };
            let loss = match contents {
                _ if source.as_ref() != Some(&target) => continue,
                Contents::OnePattern if with_pattern => continue,
                Contents::Patterns(count) if with_pattern => {
                    format!("holds {count} patterns, and only one would be kept")
                }
                Contents::Rule => "holds the rule, which would be lost".into(),
                _ => "is the input, which would be lost".into(),
            };
            return Err(Error::input(format!("{} {loss}", output.display()))
                .with_help("the file is unchanged; name another one"));
        }
        Ok(())
    }
}
