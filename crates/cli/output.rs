//! What `-o` may name.

use std::path::Path;

use ca_pattern::Format;
use ca_workbench::render::ImageFormat;
use ca_workbench::{Error, Result};

/// The file that `-o` names. `-` is standard output.
pub fn file_of(output: Option<&Path>) -> Option<&Path> {
    output.filter(|&path| path != Path::new("-"))
}

/// Refuses to put JSON or CSV under a name that promises a picture, a pattern or compression.
pub fn check_report_name(path: &Path, picture_help: &str) -> Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let is_general = [".json", ".csv", ".txt"].iter().any(|end| name.ends_with(end));
    let (promise, help) = if ImageFormat::of_path(path).is_ok() {
        ("a picture", picture_help)
    } else if Format::is_gzip_name(&name) {
        ("a compressed file", "name it .json or .csv, and compress it afterwards")
    } else if Format::from_file_name(&name).is_some() && !is_general {
        ("a pattern", "name it .json or .csv")
    } else {
        return Ok(());
    };
    let message = format!("{} names {promise}, but -o writes plain JSON or CSV", path.display());
    Err(Error::input(message).with_help(help))
}

/// The refusal of `--json` together with another format on standard output.
pub fn json_conflict() -> Error {
    Error::input("--json prints nothing but JSON")
        .with_help("to get both formats, write the other to a file with -o")
}
