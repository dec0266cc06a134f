//! Reading text files, replacing files whole or not at all, and keeping other runs off them.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::{Error, Result};

/// Reads a text file of at most `limit` bytes, as any editor may have saved it.
///
/// The result is UTF-8 with no byte-order mark, and its lines end in `\n`.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    (File::open(path).and_then(|file| file.take(limit.saturating_add(1)).read_to_end(&mut bytes)))
        .map_err(|cause| Error::io("read", path, &cause))?;
    if bytes.len() as u64 > limit {
        let message = format!("{} is larger than the limit of {limit} bytes", path.display());
        return Err(Error::input(message));
    }
    let text = ca_pattern::decode_text(&bytes).map_err(|_| {
        Error::input(format!("{} is not a text file", path.display()))
            .with_help("save it as UTF-8, or as UTF-16 with a byte-order mark")
    })?;
    Ok(text.replace("\r\n", "\n"))
}

/// Writes a file through a temporary one beside it, so that a failure leaves the old one as it was.
///
/// A link is followed, permissions are kept, and a device or a pipe is written directly.
pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let fill = |file: &File| {
        let mut buffer = BufWriter::with_capacity(1 << 16, file);
        write(&mut buffer).and_then(|()| buffer.flush())
    };
    let written = Draft::beside(path).and_then(|draft| match draft {
        Some(draft) => fill(draft.file.as_file()).and_then(|()| draft.commit()),
        None => fill(&OpenOptions::new().append(true).open(path)?),
    });
    written.map_err(|cause| Error::io("write", path, &cause))
}

/// Fails now if [`write_file`] would fail for want of a folder or a permission. Changes nothing.
///
/// Call it before long work.
pub fn check_writable(path: &Path) -> Result<()> {
    Draft::beside(path).map(drop).map_err(|cause| Error::io("write", path, &cause))
}

/// Does as [`check_writable`] does, and also refuses a checkpoint, which a result of another kind
/// must not replace.
pub fn check_replaceable(path: &Path) -> Result<()> {
    drop(FileLock::acquire(path)?);
    if !path.is_file() || !is_checkpoint(path).unwrap_or(false) {
        return Ok(());
    }
    Err(Error::input(format!("{} is a checkpoint, and its work would be lost", path.display()))
        .with_help("the file is unchanged; name another one"))
}

/// Whether this is JSON that names one of our formats, which it does at its start or its end.
fn is_checkpoint(path: &Path) -> io::Result<bool> {
    const SAMPLE: u64 = 4096;
    let (mut file, mut ends) = (File::open(path)?, Vec::new());
    (&file).take(SAMPLE).read_to_end(&mut ends)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(SAMPLE).max(SAMPLE) & !1))?;
    file.take(2 * SAMPLE).read_to_end(&mut ends)?;
    let text = ca_pattern::decode_text(&ends).unwrap_or_default().replace([' ', '\n', '\r'], "");
    Ok(text.starts_with('{') && text.contains(r#""format":"ca-"#))
}

/// Deletes the drafts and the locks' markers, and lets no more be made or put in place.
///
/// It is for a program that is about to end in the middle of its work.
#[doc(hidden)]
pub fn abandon_files() {
    let paths = Scratch::all();
    paths.iter().for_each(|path| drop(fs::remove_file(path)));
    std::mem::forget(paths);
}

/// Lists a file for [`abandon_files`] until it is dropped.
#[derive(Debug)]
struct Scratch(PathBuf);

impl Scratch {
    fn new(path: &Path) -> Self {
        Self::all().push(path.to_owned());
        Self(path.to_owned())
    }

    fn all() -> MutexGuard<'static, Vec<PathBuf>> {
        static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
        PATHS.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        Self::all().retain(|path| *path != self.0);
    }
}

/// The sole right to rewrite a file, such as a checkpoint, until it is dropped.
///
/// The system holds the lock, so it ends with the process however that ends. It is on a hidden
/// file beside the real one, which [`write_file`] replaces at each save.
#[derive(Debug)]
pub(crate) struct FileLock {
    /// `None` for a device or a pipe.
    held: Option<(Handle, Scratch)>,
}

impl FileLock {
    /// Fails at once if another run holds the file, or if it cannot be written.
    ///
    /// Take it before reading the file.
    pub fn acquire(path: &Path) -> Result<Self> {
        Self::try_acquire(path).map_err(|failure| match failure {
            TryLockError::Error(cause) => Error::io("write", path, &cause),
            TryLockError::WouldBlock => {
                Error::input(format!("{} is in use by another run", path.display()))
                    .with_help("wait for that run to end, or give each run its own file")
            }
        })
    }

    fn try_acquire(path: &Path) -> Result<Self, TryLockError> {
        let Some(Draft { target, .. }) = Draft::beside(path).map_err(TryLockError::Error)? else {
            return Ok(Self { held: None });
        };
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let marker =
            target.with_file_name(format!(".{}.lock", &name[..name.floor_char_boundary(240)]));
        loop {
            let file = OpenOptions::new().append(true).create(true).open(&marker);
            let handle = file.and_then(Handle::from_file).map_err(TryLockError::Error)?;
            match handle.as_file().try_lock() {
                // Some clusters mount their disks without locks, and a run must still start.
                Err(TryLockError::Error(cause)) if cause.kind() == io::ErrorKind::Unsupported => {}
                locked => locked?,
            }
            // The last holder deletes the marker, perhaps after it was opened here.
            match Handle::from_path(&marker) {
                Ok(present) if present == handle => {
                    return Ok(Self { held: Some((handle, Scratch::new(&marker))) });
                }
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                    return Err(TryLockError::Error(cause));
                }
                _ => {}
            }
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        if let Some((_, Scratch(marker))) = &self.held {
            // A marker that stays behind locks nothing.
            let _ = fs::remove_file(marker);
        }
    }
}

/// The next version of a file. Dropping it deletes it.
struct Draft {
    file: NamedTempFile,
    target: PathBuf,
    replaces: bool,
    _listed: Scratch,
}

impl Draft {
    /// `None` if the path is a device or a pipe.
    fn beside(path: &Path) -> io::Result<Option<Self>> {
        let old = match fs::metadata(path) {
            Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() => return Ok(None),
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            Ok(old) => Some(old),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            Err(cause) => return Err(cause),
        };
        let mut target = path.to_owned();
        while let Ok(link) = fs::read_link(&target) {
            // Such as /dev/stdout: the file behind it is already open, perhaps for appending.
            if target.starts_with("/proc") || target.starts_with("/dev/fd") {
                return Ok(None);
            }
            target = target.parent().unwrap_or(Path::new("")).join(link);
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        // `create_new` gives the permissions of an ordinary file, where a temporary one is private.
        let file = (tempfile::Builder::new().prefix(".ca-").suffix(".tmp"))
            .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
        if let Some(old) = &old {
            // Some file systems have no permissions to set.
            let _ = file.as_file().set_permissions(old.permissions());
        }
        Ok(Some(Self { _listed: Scratch::new(file.path()), file, target, replaces: old.is_some() }))
    }

    fn commit(self) -> io::Result<()> {
        if self.replaces {
            // A full disk may show only now, and the old file must outlive that.
            self.file.as_file().sync_data()?;
        }
        self.file.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.rle");
        fs::write(&path, "old").unwrap();
        let error = write_file(&path, |out| {
            out.write_all(&[b'o'; 1 << 17])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(error.unwrap_err().message().contains("kept.rle"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_lock_outlasts_saves_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tally.json");
        let lock = FileLock::acquire(&path).unwrap();
        write_file(&path, |out| out.write_all(b"{}")).unwrap();
        let other_spelling = folder.path().join("./tally.json");
        assert!(FileLock::acquire(&other_spelling).unwrap_err().message().contains("in use"));
        drop(lock);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        fs::write(folder.path().join(".tally.json.lock"), "").unwrap();
        FileLock::acquire(&path).expect("the marker of a killed run locks nothing");
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
        symlink("real", &link).unwrap();
        write_file(&link, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
