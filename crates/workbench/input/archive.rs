//! Zip files, as Golly's collection has them. Nothing in one is unpacked to disk, or run.

use std::io::{self, Read};

use ca_pattern::Format;
use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use crate::{Error, Result};

/// What Golly takes for a rule, a script or a document, and not for a pattern.
const NO_PATTERNS: &[&str] = &[
    "rule", "table", "tree", "colors", "icons", "lua", "py", "pl", "htm", "html", "md", "doc",
    "pdf", "png", "gif", "jpg", "zip",
];

pub(super) struct Archive {
    /// What reports call it.
    pub label: String,
    zip: ZipSliceArchive<Vec<u8>>,
    members: Vec<Member>,
    max_bytes: usize,
}

pub(super) struct Member {
    /// Its path within the archive.
    pub name: String,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
}

impl Member {
    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    fn extension(&self) -> String {
        let name = self.file_name().to_lowercase();
        name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, end)| end).to_owned()
    }
}

impl Archive {
    pub fn is_zip(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK\x03\x04")
    }

    /// Lists a zip file, none of whose members may unpack to more than `max_bytes`.
    pub fn open(label: &str, bytes: Vec<u8>, max_bytes: usize) -> Result<Self> {
        let damaged =
            |cause| Error::input(format!("cannot read the zip file: {cause}")).about(label);
        let zip = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let mut members = Vec::new();
        let mut entries = zip.entries();
        while let Some(entry) = entries.next_entry().map_err(damaged)? {
            let name = String::from_utf8_lossy(entry.file_path().as_ref()).replace('\\', "/");
            let is_hidden = |part: &str| part.starts_with('.') && part != "." || part == "__MACOSX";
            if !name.ends_with('/') && !name.split('/').any(is_hidden) {
                let (place, method) = (entry.wayfinder(), entry.compression_method());
                members.push(Member { name, place, method });
            }
        }
        if members.iter().any(|it| it.name == "[Content_Types].xml" || it.name == "mimetype") {
            let message = "this is no pattern file: it is a workbook or a document";
            return Err(Error::input(message).about(label).with_help("save the sheet as CSV"));
        }
        members.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { label: label.to_owned(), zip, members, max_bytes })
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// The places in [`Archive::members`] of the pattern files; or if no name says that it is one,
    /// of whatever may be one.
    pub fn patterns(&self) -> Result<Vec<usize>> {
        let those = |wanted: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.members.len()).filter(|&at| wanted(&self.members[at].extension())).collect()
        };
        let is_named = |end: &str| {
            let is_written = Format::ALL.iter().any(|format| format.extensions().contains(&end));
            end == "mcl" || is_written && !["txt", "json", "csv"].contains(&end)
        };
        let found = [those(&is_named), those(&|end| !NO_PATTERNS.contains(&end))];
        found.into_iter().find(|found| !found.is_empty()).ok_or_else(|| {
            let error = Error::input(format!("{} holds no pattern file", self.label));
            match those(&|end| ["lua", "py", "pl"].contains(&end)).is_empty() {
                true => error,
                false => {
                    error.with_help("its script is never run; run it in Golly, and save the result")
                }
            }
        })
    }

    /// What reports call a member, which is also a path that opens it.
    pub fn label_of(&self, member: &Member) -> String {
        format!("{}/{}", self.label, member.name)
    }

    pub fn read(&self, member: &Member) -> Result<Vec<u8>> {
        let label = self.label_of(member);
        let damaged =
            |cause: &dyn std::error::Error| Error::input(format!("cannot unpack {label}: {cause}"));
        let size = member.place.uncompressed_size_hint();
        if size > self.max_bytes as u64 {
            let limit = self.max_bytes >> 20;
            return Err(Error::limit(format!(
                "{label} unpacks to more than the limit of {limit} MiB"
            )));
        }
        let entry = self.zip.get_entry(member.place).map_err(|cause| damaged(&cause))?;
        let data: Box<dyn Read> = match member.method {
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => return Err(damaged(&io::Error::other("it is neither stored nor deflated"))),
        };
        let mut bytes = Vec::new();
        let read = entry.verifying_reader(data.take(size + 1)).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(|cause| damaged(&cause))
    }
}
