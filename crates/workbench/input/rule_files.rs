//! Finding Golly's rule files by name, and reading each once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fs};

use ca_pattern::RuleSection;
use ca_rule::Rule;

use super::source::Source;
use crate::{Error, Place, Result, file};

const EXTENSIONS: [&str; 3] = [".rule", ".table", ".tree"];
const MAX_BYTES: u64 = 64 << 20;
/// A server meets ever new rules, and must not keep them all.
const MAX_KEPT: usize = 16;

/// The pattern for which a rule is sought, if there is one.
#[derive(Default)]
pub(super) struct Surroundings<'a> {
    pub source: Option<&'a Source<'a>>,
    pub section: Option<&'a RuleSection>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RuleFiles {
    given: Vec<PathBuf>,
    /// Those of `CA_RULE_PATH`.
    configured: Vec<PathBuf>,
    gollys: Vec<PathBuf>,
    /// By name and text.
    parsed: Arc<Mutex<HashMap<(String, String), Rule>>>,
}

pub(super) fn has_extension(path: &str) -> bool {
    EXTENSIONS.iter().any(|extension| path.to_lowercase().ends_with(extension))
}

/// Whether a file may be sought by this name, which must not lead out of its folder.
pub(super) fn is_name(name: &str) -> bool {
    let is_plain = |c: char| !c.is_control() && !"/\\:".contains(c);
    !name.is_empty() && !name.starts_with('.') && name.chars().all(is_plain)
}

impl RuleFiles {
    /// With the folders of `CA_RULE_PATH`, and those where Golly keeps its own and its user's rules.
    pub fn installed() -> Self {
        let configured = env::var_os("CA_RULE_PATH").unwrap_or_default();
        let configured = env::split_paths(&configured).filter(|it| !it.as_os_str().is_empty());
        let at_home = |folder| env::home_dir().map(|home| home.join(folder));
        let gollys = match env::consts::OS {
            "windows" => vec![env::var_os("APPDATA").map(|it| Path::new(&it).join("Golly"))],
            "macos" => vec![at_home("Library/Application Support/Golly")],
            _ => vec![
                at_home(".golly"),
                Some("/usr/local/share/golly".into()),
                Some("/usr/share/golly".into()),
            ],
        };
        let gollys = gollys.into_iter().flatten().map(|folder| folder.join("Rules")).collect();
        Self { configured: configured.collect(), gollys, ..Self::default() }
    }

    pub fn add_folder(&mut self, folder: PathBuf) {
        self.given.push(folder);
    }

    /// In the order in which they are searched.
    fn folders(&self, near: &Surroundings) -> Vec<PathBuf> {
        let file = near.source.and_then(|it| it.path.as_deref()).filter(|it| *it != Path::new("-"));
        let beside = file.and_then(Path::parent);
        let beside = beside.map(|it| if it.as_os_str().is_empty() { Path::new(".") } else { it });
        // Golly may be unpacked anywhere, with its Rules beside its Patterns.
        let whole = beside.and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
        let collection = whole.ancestors().find(|folder| folder.ends_with("Patterns"));
        let unpacked = collection.map(|it| it.with_file_name("Rules"));
        let unpacked = unpacked.filter(|it| it.is_dir() && !self.gollys.contains(it));
        let chosen = self.given.iter().chain(&self.configured).cloned();
        beside
            .map(Path::to_owned)
            .into_iter()
            .chain(chosen)
            .chain(unpacked)
            .chain(self.gollys.clone())
            .collect()
    }

    /// Where a name is sought, for a message.
    pub fn places(&self, near: &Surroundings) -> Vec<String> {
        let own = near.source.map(|source| match &source.archive {
            Some(archive) => archive.label.clone(),
            None => "the pattern's file".into(),
        });
        own.into_iter()
            .chain(self.folders(near).iter().map(|it| it.display().to_string()))
            .collect()
    }

    /// The rule of this name that comes with the pattern, in its own file or its zip.
    pub fn carried(&self, name: &str, near: &Surroundings) -> Result<Option<Rule>> {
        let Some(source) = near.source else { return Ok(None) };
        if let Some(section) = near.section.filter(|it| it.name.eq_ignore_ascii_case(name)) {
            return self.parse(name, &section.text, &source.name(), section.line).map(Some);
        }
        let Some(archive) = &source.archive else { return Ok(None) };
        let member = EXTENSIONS.iter().find_map(|extension| {
            let wanted = format!("{name}{extension}");
            archive.members().iter().find(|member| member.file_name().eq_ignore_ascii_case(&wanted))
        });
        let Some(member) = member else { return Ok(None) };
        self.parse_bytes(name, &archive.read(member)?, &archive.label_of(member)).map(Some)
    }

    pub fn parse_bytes(&self, name: &str, bytes: &[u8], source: &str) -> Result<Rule> {
        let text = ca_pattern::decode_text(bytes)
            .map_err(|_| Error::input(format!("{source} is not a text file")))?;
        self.parse(name, &text, source, 1)
    }

    pub fn find(&self, name: &str, near: &Surroundings) -> Option<PathBuf> {
        let folders = self.folders(near).into_iter().filter(|_| is_name(name));
        let mut paths =
            folders.flat_map(|folder| EXTENSIONS.map(|it| folder.join(format!("{name}{it}"))));
        paths.find(|path| path.is_file())
    }

    /// The name and the path of every rule file in the folders.
    pub fn all(&self, near: &Surroundings) -> impl Iterator<Item = (String, PathBuf)> + use<> {
        let entries = self.folders(near).into_iter().flat_map(fs::read_dir).flatten().flatten();
        let paths = entries.take(100_000).map(|entry| entry.path());
        let paths = paths.filter(|path| has_extension(&path.to_string_lossy()) && path.is_file());
        paths.map(|path| (stem(&path), path))
    }

    pub fn load(&self, path: &Path) -> Result<Rule> {
        self.parse(&stem(path), &file::read_text(path, MAX_BYTES)?, &path.to_string_lossy(), 1)
    }

    /// Reads a rule's text, which starts at `first_line` of `source`.
    pub fn parse(&self, name: &str, text: &str, source: &str, first_line: usize) -> Result<Rule> {
        let key = (name.to_owned(), text.to_owned());
        let parsed = || self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rule) = parsed().get(&key) {
            return Ok(rule.clone());
        }
        let rule = Rule::from_rule_file(name, text).map_err(|fault| {
            let before = fault.line().saturating_sub(1);
            let line = text.lines().nth(before).unwrap_or_default();
            Error::input(&fault).at(Place::new(source, first_line + before, 1, line))
        })?;
        let mut parsed = parsed();
        if parsed.len() == MAX_KEPT {
            parsed.clear();
        }
        parsed.insert(key, rule.clone());
        Ok(rule)
    }
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
