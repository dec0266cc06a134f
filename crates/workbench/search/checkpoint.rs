//! A search by width in a file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use ca_search::{ShipQuestion, ShipSymmetry, Snapshot};
use serde::{Deserialize, Serialize};

use crate::file::{FileLock, read_text};
use crate::{Error, Result, write_file};

const FORMAT: &str = "ca-search";
const VERSION: u32 = 1;
const MAX_FILE_SIZE: u64 = 1 << 34;

/// What comes first in the file, in every version.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    format: String,
    version: u32,
    question: Question,
    /// Of the question and the state. A damaged search could otherwise "prove" that there is no ship.
    crc32: u32,
    state: Snapshot,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Question {
    rule: String,
    width: u32,
    period: u32,
    dx: i32,
    dy: i32,
    symmetry: String,
    shard: (u64, u64),
}

impl From<&ShipQuestion> for Question {
    fn from(question: &ShipQuestion) -> Self {
        let ShipQuestion { width, period, displacement: (dx, dy), shard, .. } = *question;
        let symmetry = match question.symmetry {
            ShipSymmetry::Mirror => "mirror",
            ShipSymmetry::Gutter => "gutter",
            ShipSymmetry::Glide => "glide",
            _ => "none",
        };
        Self {
            rule: question.rule.to_string(),
            width,
            period,
            dx,
            dy,
            symmetry: symmetry.into(),
            shard,
        }
    }
}

fn checksum(question: &Question, state: &Snapshot) -> io::Result<u32> {
    Ok(crc32fast::hash(&serde_json::to_vec(&(question, state))?))
}

/// A file that no other run can take while this lasts.
pub(super) struct Checkpoint {
    path: PathBuf,
    _lock: FileLock,
}

impl Checkpoint {
    /// Also gives the search that the file holds, unless it is missing or empty.
    pub fn open(path: &Path, question: &ShipQuestion) -> Result<(Self, Option<Snapshot>)> {
        let checkpoint = Self { path: path.to_owned(), _lock: FileLock::acquire(path)? };
        let is_used = fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0);
        let saved = is_used.then(|| read(path, question)).transpose();
        Ok((
            checkpoint,
            saved.map_err(|it| it.with_help("the file is unchanged; name another one"))?,
        ))
    }

    pub fn save(&self, question: &ShipQuestion, state: Snapshot) -> Result<()> {
        write_file(&self.path, |out| {
            let question = Question::from(question);
            let crc32 = checksum(&question, &state)?;
            let saved =
                Saved { format: FORMAT.to_owned(), version: VERSION, question, crc32, state };
            serde_json::to_writer(&mut *out, &saved)?;
            out.write_all(b"\n")
        })
    }
}

fn read(path: &Path, question: &ShipQuestion) -> Result<Snapshot> {
    let text = read_text(path, MAX_FILE_SIZE)?;
    let refuse = |fault: String| Error::input(format!("{} {fault}", path.display()));
    let header: Header = serde_json::from_str(&text)
        .map_err(|cause| refuse(format!("is not a whole checkpoint of a search: {cause}")))?;
    if header.format != FORMAT {
        return Err(refuse(format!("is a {:?} file, not a search's checkpoint", header.format)));
    } else if header.version != VERSION {
        let version = header.version;
        return Err(refuse(format!(
            "has version {version}, and this `ca` reads version {VERSION}"
        )));
    }
    let saved: Saved =
        serde_json::from_str(&text).map_err(|it| refuse(format!("is damaged: {it}")))?;
    if checksum(&saved.question, &saved.state).ok() != Some(saved.crc32) {
        return Err(refuse("is damaged: its checksum is wrong".to_owned()));
    } else if saved.question != Question::from(question) {
        let Question { rule, width, period, dx, dy, symmetry, shard: (index, count) } =
            saved.question;
        return Err(refuse(format!(
            "holds another search: rule {rule}, width {width}, period {period}, displacement \
             ({dx}, {dy}), symmetry {symmetry}, shard {index}/{count}"
        )));
    }
    Ok(saved.state)
}
