//! The claims in a rule file, and their verdicts.
//!
//! ```
//! use ca_stepper::{Budget, Options};
//! use ca_workbench::check::{Status, Suite};
//!
//! let text = "rule = 'B3/S23'\n[[claim]]\npattern = 'blinker'\nperiod = 3 # a guess\n";
//! let suite = Suite::parse(text, "mine.toml")?;
//! let verdicts: Vec<_> =
//!     suite.verdicts(Options::default(), &Budget::default()).collect::<Result<_, _>>()?;
//! assert_eq!(verdicts[0].status, Status::Fails);
//! assert!(suite.updated(&verdicts)?.ends_with("period = 2 # a guess\n"));
//! # Ok::<(), ca_workbench::Error>(())
//! ```

mod claim;
mod observe;
mod update;
mod verdict;

use std::path::{Path, PathBuf};

use ca_stepper::{Budget, Options};

use crate::{Preset, Result};
use claim::Claim;
pub use verdict::{Difference, Status, Verdict};

/// A rule file's claims, read and ready to check.
#[derive(Clone, Debug)]
pub struct Suite {
    preset: Preset,
    source: String,
    /// The file, if it is one. Claims may name pattern files beside it.
    path: Option<PathBuf>,
    claims: Vec<Claim>,
}

impl Suite {
    /// Reads a rule file.
    pub fn load(path: &Path) -> Result<Self> {
        Self::new(Preset::load(path)?, &path.to_string_lossy(), Some(path))
    }

    /// Reads the text of a rule file, calling it `source`. Its claims cannot name files.
    pub fn parse(text: &str, source: &str) -> Result<Self> {
        Self::new(Preset::parse(text, source)?, source, None)
    }

    fn new(preset: Preset, source: &str, path: Option<&Path>) -> Result<Self> {
        let claims = claim::read(&preset, source, path.and_then(Path::parent))?;
        Ok(Self { preset, source: source.to_owned(), path: path.map(Path::to_owned), claims })
    }

    /// What the user should be told about how its patterns were read.
    pub fn notes(&self) -> impl Iterator<Item = &String> {
        self.claims.iter().flat_map(|claim| &claim.input.notes)
    }

    /// Checks each claim in turn.
    pub fn verdicts<'a>(
        &'a self,
        options: Options,
        budget: &'a Budget,
    ) -> impl ExactSizeIterator<Item = Result<Verdict>> + 'a {
        let stepper = ca_stepper::Stepper::new(&self.preset.rule, options);
        self.claims.iter().map(move |claim| {
            let seen = observe::observe(claim, &stepper, budget)?;
            Ok(Verdict::new(&self.source, claim, &seen))
        })
    }

    /// The file's text with the results of all its verdicts recorded, and every comment kept.
    pub fn updated(&self, verdicts: &[Verdict]) -> Result<String> {
        update::record(&self.preset.toml, verdicts)
    }

    /// Replaces the file with [`Suite::updated`], if there is a file and anything has changed.
    pub fn save(&self, verdicts: &[Verdict]) -> Result<()> {
        match &self.path {
            Some(path) if verdicts.iter().any(Verdict::needs_update) => {
                update::save(path, &self.preset.toml, &self.updated(verdicts)?)
            }
            _ => Ok(()),
        }
    }
}
