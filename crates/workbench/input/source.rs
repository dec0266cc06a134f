//! Where a PATTERN's bytes come from.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ca_pattern::limits::MAX_FILE_BYTES;

use super::archive::Archive;
use crate::{BuiltinPattern, Error, Result, names};

/// A pattern file's contents, not yet parsed.
pub(super) struct Source<'a> {
    /// What reports call it.
    pub label: String,
    pub bytes: Cow<'a, [u8]>,
    pub note: Option<String>,
    /// The file that it was read from, or `-`.
    pub path: Option<PathBuf>,
    /// The zip file that it lies in.
    pub archive: Option<Arc<Archive>>,
    /// The member that was asked for, if this is itself a zip file.
    pub member: Option<String>,
}

impl<'a> Source<'a> {
    pub fn in_memory(label: &str, bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        let (note, path, archive, member) = Default::default();
        Self { label: label.to_owned(), bytes: bytes.into(), note, path, archive, member }
    }

    /// The pattern files of a zip file, each unpacked when the iterator reaches it.
    pub fn members(
        self,
        max_memory: usize,
    ) -> Result<impl ExactSizeIterator<Item = (String, Result<Source<'static>>)> + Send + use<>>
    {
        let max_bytes = max_memory.min(MAX_FILE_BYTES);
        let archive = Arc::new(Archive::open(&self.label, self.bytes.into_owned(), max_bytes)?);
        let names = || archive.members().iter().map(|member| &member.name);
        let wanted = match self.member {
            Some(name) => vec![names().position(|known| *known == name).ok_or_else(|| {
                let error = Error::input(format!("{} holds no file {name}", archive.label));
                names::suggest(&name, names()).into_iter().fold(error, Error::with_help)
            })?],
            None => archive.patterns()?,
        };
        let path = self.path;
        Ok(wanted.into_iter().map(move |index| {
            let member = &archive.members()[index];
            let label = archive.label_of(member);
            let source = archive.read(member).map(|bytes| Source {
                path: path.clone(),
                archive: Some(archive.clone()),
                ..Source::in_memory(&label, bytes)
            });
            (label, source)
        }))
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
        let is_zip = |it: &&Path| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        if let Some(zip) = path.ancestors().filter(is_zip).find(|it| may_open_files && it.is_file())
        {
            let member =
                path.strip_prefix(zip).unwrap_or(path).to_string_lossy().replace('\\', "/");
            return Ok(Self { member: Some(member), ..Self::open(zip)? });
        }
        if let Some(builtin) = BuiltinPattern::named(argument) {
            let note = (may_open_files && path.extension().is_some())
                .then(|| format!("there is no file {argument}, so this is the built-in pattern"));
            return Ok(Self { note, ..Self::in_memory(argument, builtin.rle.as_bytes()) });
        }
        let text = argument.trim();
        if text.contains('\n') || text.starts_with('{') {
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
        let source = Self::read(&path.to_string_lossy(), path, file, length)?;
        Ok(Self { path: Some(path.to_owned()), ..source })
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
        Ok(Self { path: Some(label.into()), ..Self::in_memory(label, bytes) })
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
