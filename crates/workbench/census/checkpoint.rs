//! Tallies in files.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use ca_census::{MergeError, Tally};

use crate::file::{FileLock, read_text};
use crate::schedule::Schedule;
use crate::{Error, Result, write_file};

const MAX_FILE_SIZE: u64 = 1 << 30;

/// Reads a tally from its JSON. `source` names the text in errors.
pub fn parse_tally(json: &str, source: &str) -> Result<Tally> {
    Tally::from_json(json).map_err(|fault| Error::input(fault).about(source))
}

/// Reads a checkpoint, or the saved output of `ca census --json`.
pub fn read_tally(path: &Path) -> Result<Tally> {
    parse_tally(&read_text(path, MAX_FILE_SIZE)?, &path.display().to_string())
}

/// Writes a tally, unless the file holds a census that is not part of it.
pub fn write_merged(path: &Path, total: &Tally) -> Result<()> {
    let _lock = FileLock::acquire(path)?;
    let is_part = |old: &Tally| {
        old.recipe().agrees_with(total.recipe()).is_ok()
            && old.done().without(total.done()).is_empty()
    };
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
            let error =
                Error::input(format!("cannot merge {} with {other}: {fault}", path.display()));
            match culprit.is_some() && part.recipe().is_streamed {
                true => error.with_help("different streams need different numbers: see --start"),
                false => error,
            }
        })?;
        covered.push((path, part.done().clone()));
    }
    Ok(total)
}

/// A file that is saved often at first, and less often as the run goes on.
#[derive(Debug)]
pub(super) struct Checkpoint {
    pub path: PathBuf,
    /// `None` for a device or a pipe, which takes only the final tally.
    schedule: Option<Schedule>,
    _lock: FileLock,
}

impl Checkpoint {
    /// Also gives the tally that the file holds, unless it is missing or empty.
    pub fn open(path: PathBuf) -> Result<(Self, Option<Tally>)> {
        let _lock = FileLock::acquire(&path)?;
        let old = fs::metadata(&path).ok();
        let replaceable = old.as_ref().is_none_or(fs::Metadata::is_file);
        let saved = old.filter(|old| old.is_file() && old.len() > 0).map(|_| read_tally(&path));
        let schedule = replaceable.then(Schedule::new);
        Ok((Self { path, schedule, _lock }, saved.transpose().map_err(untouched)?))
    }

    pub fn is_due(&self) -> bool {
        self.schedule.as_ref().is_some_and(Schedule::is_due)
    }

    pub fn save(&mut self, tally: &Tally) -> Result<()> {
        let started = Instant::now();
        write_tally(&self.path, tally)?;
        self.schedule.iter_mut().for_each(|schedule| schedule.saved(started));
        Ok(())
    }
}

pub(super) fn untouched(refusal: Error) -> Error {
    refusal.with_help("the file is unchanged; name another one")
}
