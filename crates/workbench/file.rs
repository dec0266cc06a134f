//! Reading text files, and replacing files whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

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
    let text = ca_pattern::decode_text(&bytes)
        .map_err(|_| Error::input(format!("{} is not a text file", path.display())))?;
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

/// The next version of a file. Dropping it deletes it.
struct Draft {
    file: NamedTempFile,
    target: PathBuf,
    replaces: bool,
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
        Ok(Some(Self { file, target, replaces: old.is_some() }))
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
