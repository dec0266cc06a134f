//! Embeds rules/ and patterns/, so that a new preset or pattern is one new file.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    embed("rules", "toml")?;
    embed("patterns", "rle")
}

/// Writes an array of (file name, text) pairs, sorted by name.
fn embed(folder: &str, extension: &str) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let wanted = name.rsplit_once('.').is_some_and(|(_, end)| end == extension);
        if wanted && !name.starts_with('.') {
            names.push(name);
        }
    }
    names.sort_by_key(|name| name.replace('.', " "));
    let entry = |name: &String| {
        let path = format!("/{folder}/{name}");
        format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n")
    };
    let entries: String = names.iter().map(entry).collect();
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join(format!("{folder}.rs")), format!("&[\n{entries}]\n"))
}
