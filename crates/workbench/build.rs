//! Embeds rules/ and patterns/, so that a new preset or pattern is one new file, and
//! chooses how the command is linked.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    embed("rules", "toml")?;
    embed("rules", "rule")?;
    embed("patterns", "rle")?;
    #[cfg(feature = "sat")]
    link_cpp_statically()?;
    Ok(())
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
    fs::write(out_dir()?.join(format!("{folder}-{extension}.rs")), format!("&[\n{entries}]\n"))
}

/// Loading the C++ library takes a third of a short run, so it is linked in where that can be had.
#[cfg(feature = "sat")]
fn link_cpp_statically() -> io::Result<()> {
    if !env::var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu")) {
        return Ok(());
    }
    let mut compiler = cc::Build::new().cpp(true).get_compiler().to_command();
    let answer = compiler.arg("-print-file-name=libstdc++.a").output()?;
    let archive = String::from_utf8_lossy(&answer.stdout);
    let (archive, out) = (PathBuf::from(archive.trim()), out_dir()?);
    if archive.is_absolute() {
        // The linker takes the archive from the first folder that has either form.
        fs::write(out.join("libstdc++.a"), fs::read(archive)?)?;
        println!("cargo::rustc-link-arg-bins=-L{}", out.display());
    }
    Ok(())
}

fn out_dir() -> io::Result<PathBuf> {
    Ok(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?.into())
}
