//! Programs and data that a machine may lack. A test that needs one returns early without it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

/// Says that this test is skipped for want of a tool; or fails it, if `CA_REQUIRE_TOOLS` is set.
pub fn skip(missing: &str) {
    assert!(env::var_os("CA_REQUIRE_TOOLS").is_none(), "{missing} is required and missing");
    announce(missing);
}

/// Whether a program such as `bgolly` is on the path. If not, it has called [`skip`].
pub fn has_tool(name: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&path).any(|folder| folder.join(name).is_file());
    if !found {
        skip(name);
    }
    found
}

/// A file or folder of Golly's pattern collection. If it is missing, this has called [`skip`].
pub fn golly_patterns(relative: &str) -> Option<PathBuf> {
    let collection = env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let path = Path::new(&collection).join(relative);
    if !path.exists() {
        skip(&path.to_string_lossy());
    }
    path.exists().then_some(path)
}

/// A file or folder of the reference data in ../shared, which no clone is required to have.
pub fn shared(relative: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(relative);
    if !path.exists() {
        announce(&format!("../shared/{relative}"));
    }
    path.exists().then_some(path)
}

/// The files in a folder and in those below it, sorted.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = (fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path())
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
        .collect();
    files.sort();
    files
}

fn announce(missing: &str) {
    // The test harness would swallow `eprintln!`.
    let test = thread::current().name().unwrap_or("a test").to_owned();
    let _ = writeln!(io::stderr(), "skipped {test}: {missing} is missing");
}
