//! Where a PATTERN's bytes come from.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ca_pattern::limits::MAX_FILE_BYTES;

use crate::{BuiltinPattern, Error, Result, names};

/// A pattern file's contents, not yet parsed.
pub(super) struct Source<'a> {
    /// What reports call it.
    pub label: String,
    pub bytes: Cow<'a, [u8]>,
    pub note: Option<String>,
}

impl<'a> Source<'a> {
    pub fn in_memory(label: &str, bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { label: label.to_owned(), bytes: bytes.into(), note: None }
    }

    /// What errors call it.
    pub fn name(&self) -> String {
        if self.label == "-" { "standard input".into() } else { names::abridge(&self.label) }
    }

    pub fn find(argument: &str, may_open_files: bool) -> Result<Self> {
        let path = Path::new(argument);
        if may_open_files && argument == "-" {
            return Self::read(argument, Path::new("standard input"), io::stdin().lock(), 0);
        }
        let metadata = may_open_files.then(|| fs::metadata(path));
        if matches!(&metadata, Some(Ok(found)) if !found.is_dir()) {
            return Self::open(path);
        }
        if let Some(builtin) = BuiltinPattern::named(argument) {
            let note = (may_open_files && path.extension().is_some())
                .then(|| format!("there is no file {argument}, so this is the built-in pattern"));
            return Ok(Self { note, ..Self::in_memory(argument, builtin.rle.as_bytes()) });
        }
        let text = argument.trim();
        if text.contains('\n') {
            return Ok(Self::in_memory("pasted text", argument.as_bytes().to_vec()));
        }
        if text.contains('!') || text.starts_with("[[") || ca_pattern::is_apgcode(text) {
            return Ok(Self::in_memory(argument, argument.as_bytes().to_vec()));
        }
        Err(match metadata {
            Some(Ok(_)) => {
                Error::input(format!("{argument} is a folder, and one pattern is needed"))
            }
            Some(Err(cause)) if cause.kind() == io::ErrorKind::PermissionDenied => {
                Error::io("read", path, &cause)
            }
            _ => miss(argument, may_open_files),
        })
    }

    fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|cause| Error::io("read", path, &cause))?;
        let length = file.metadata().map_or(0, |metadata| metadata.len());
        Self::read(&path.to_string_lossy(), path, file, length)
    }

    fn read(label: &str, path: &Path, reader: impl Read, length: u64) -> Result<Self> {
        let limit = MAX_FILE_BYTES as u64;
        let mut bytes = Vec::new();
        if length <= limit {
            (bytes.try_reserve_exact(length as usize).map_err(io::Error::from))
                .and_then(|()| reader.take(limit).read_to_end(&mut bytes))
                .map_err(|cause| Error::io("read", path, &cause))?;
        }
        if length.max(bytes.len() as u64) >= limit {
            let (path, limit) = (path.display(), limit >> 20);
            return Err(Error::input(format!(
                "{path} is past the limit of {limit} MiB for a file"
            )));
        }
        Ok(Self::in_memory(label, bytes))
    }
}

fn miss(argument: &str, may_open_files: bool) -> Error {
    let path = Path::new(argument);
    let what = if may_open_files { "file or built-in pattern" } else { "built-in pattern" };
    let error = Error::input(format!("no {what} is called `{}`", names::abridge(argument)));
    let folder = path.parent().unwrap_or(Path::new(""));
    let neighbours = may_open_files.then(|| fs::read_dir(Path::new(".").join(folder)).ok());
    let files = (neighbours.flatten().into_iter().flatten().flatten().take(100_000))
        .map(|entry| entry.file_name().to_string_lossy().into_owned());
    let name =
        |name: Option<&std::ffi::OsStr>| name.unwrap_or_default().to_string_lossy().into_owned();
    let builtins =
        || names::suggest(&name(path.file_stem()), BuiltinPattern::all().map(|it| it.id));
    let is_rle = |c: char| c.is_ascii_digit() || "bo$".contains(c);
    let help = match path.extension() {
        None if argument.contains('o') && argument.chars().all(is_rle) => {
            Some("inline RLE ends in `!`, and needs single quotes in a shell".into())
        }
        None => builtins().or_else(|| names::suggest(&name(path.file_name()), files)),
        Some(_) => names::suggest(&name(path.file_name()), files).or_else(builtins),
    };
    error.with_help(help.unwrap_or_else(|| "`ca list patterns` shows the built-in ones".into()))
}

/// The files in a folder and in those below it, by name, except hidden ones.
pub(super) fn in_folder<'a>(
    folder: &Path,
) -> impl Iterator<Item = (String, Result<Source<'a>>)> + Send + use<'a> {
    let mut found = Vec::new();
    walk(folder, &mut found);
    if found.is_empty() {
        let error = Error::input(format!("the folder {} holds no files", folder.display()));
        found.push((folder.to_owned(), Err(error)));
    }
    found.into_iter().map(|(path, listed)| {
        (path.to_string_lossy().into_owned(), listed.and_then(|()| Source::open(&path)))
    })
}

fn walk(folder: &Path, found: &mut Vec<(PathBuf, Result<()>)>) {
    let mut entries: Vec<fs::DirEntry> = match fs::read_dir(folder).and_then(Iterator::collect) {
        Ok(entries) => entries,
        Err(cause) => return found.push((folder.into(), Err(Error::io("read", folder, &cause)))),
    };
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        // A link to a folder is not followed, since it could lead back here.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            walk(&path, found);
        } else if path.is_file() || !path.exists() {
            found.push((path, Ok(())));
        }
    }
}
