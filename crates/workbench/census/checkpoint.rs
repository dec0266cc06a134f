//! Tallies in files.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use ca_census::{MergeError, Tally};

use crate::file::read_text;
use crate::{Error, Result, check_writable, write_file};

const MAX_FILE_SIZE: u64 = 1 << 30;
const FIRST_INTERVAL: Duration = Duration::from_millis(500);
const LONGEST_INTERVAL: Duration = Duration::from_secs(10);
/// The work between two saves takes at least this many times as long as a save.
const WORK_PER_SAVE: u32 = 50;

/// Reads a tally from its JSON. `source` names the text in errors.
pub fn parse_tally(json: &str, source: &str) -> Result<Tally> {
    Tally::from_json(json).map_err(|fault| Error::input(fault).about(source))
}

/// Reads a checkpoint, or the saved output of `ca census --json`.
fn read_tally(path: &Path) -> Result<Tally> {
    parse_tally(&read_text(path, MAX_FILE_SIZE)?, &path.display().to_string())
}

/// Writes a tally, unless the file holds a census that is not part of it.
pub fn write_merged(path: &Path, total: &Tally) -> Result<()> {
    let is_part =
        |old: &Tally| old.recipe() == total.recipe() && old.done().without(total.done()).is_empty();
    if path.is_file() && read_tally(path).is_ok_and(|old| !is_part(&old)) {
        let loss = format!("{} holds soups that the merged census does not", path.display());
        return Err(untouched(Error::input(loss)));
    }
    write_tally(path, total)
}

fn write_tally(path: &Path, tally: &Tally) -> Result<()> {
    write_file(path, |out| {
        serde_json::to_writer(&mut *out, tally)?;
        out.write_all(b"\n")
    })
}

/// Adds up the files, holding one at a time. See [`Tally::gaps`] for what they leave out.
pub fn merge_files(paths: &[PathBuf]) -> Result<Tally> {
    let (first, others) = paths.split_first().ok_or_else(|| Error::input("no file to merge"))?;
    let mut total = read_tally(first)?;
    let mut covered = vec![(first, total.done().clone())];
    for path in others {
        let part = read_tally(path)?;
        total.merge(&part).map_err(|fault| {
            let holds = |soup| covered.iter().find(|(_, done)| done.contains(soup));
            let culprit = match &fault {
                MergeError::Overlap(twice) => holds(twice.ranges()[0].start),
                _ => None,
            };
            let other = culprit.map_or(first, |(path, _)| path).display();
            Error::input(format!("cannot merge {} with {other}: {fault}", path.display()))
        })?;
        covered.push((path, part.done().clone()));
    }
    Ok(total)
}

/// A file that is saved often at first, and less often as the run goes on.
#[derive(Debug)]
pub(super) struct Checkpoint {
    pub path: PathBuf,
    interval: Duration,
    /// `None` for a device or a pipe, which takes only the final tally.
    due: Option<Instant>,
}

impl Checkpoint {
    /// Also gives the tally that the file holds, unless it is missing or empty.
    pub fn open(path: PathBuf) -> Result<(Self, Option<Tally>)> {
        check_writable(&path)?;
        let old = fs::metadata(&path).ok();
        let replaceable = old.as_ref().is_none_or(fs::Metadata::is_file);
        let saved = old.filter(|old| old.is_file() && old.len() > 0).map(|_| read_tally(&path));
        let due = replaceable.then(Instant::now);
        Ok((Self { path, interval: FIRST_INTERVAL, due }, saved.transpose().map_err(untouched)?))
    }

    pub fn is_due(&self) -> bool {
        self.due.is_some_and(|due| Instant::now() >= due)
    }

    pub fn save(&mut self, tally: &Tally) -> Result<()> {
        let started = Instant::now();
        write_tally(&self.path, tally)?;
        let wait = self.interval.max(started.elapsed() * WORK_PER_SAVE);
        self.due = self.due.map(|_| Instant::now() + wait);
        self.interval = LONGEST_INTERVAL.min(self.interval * 2);
        Ok(())
    }
}

pub(super) fn untouched(refusal: Error) -> Error {
    refusal.with_help("the file is unchanged; name another one")
}
