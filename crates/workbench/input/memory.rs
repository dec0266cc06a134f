//! Refuses a change between flat cells and a tree that would pass the memory limit.

use ca_pattern::Format;
use ca_stepper::{EngineKind, Options};

use super::Input;
use crate::{Error, Result};

impl Input {
    /// Whether an engine can take the pattern within the memory limit.
    pub(crate) fn check_room_to_run(&self, options: Options) -> Result<()> {
        let may_use_tree = matches!(options.engine, EngineKind::Auto | EngineKind::HashLife)
            && self.rule.range() == 1
            && !self.rule.grid().is_bounded();
        self.check_room(may_use_tree, options).map_err(|error| error.about(&self.label))
    }

    /// Whether the pattern can be put in this format within the memory limit.
    pub(crate) fn check_room_to_write(&self, format: Format, options: Options) -> Result<()> {
        let as_tree = format == Format::Macrocell;
        self.check_room(as_tree, options).map_err(|error| match as_tree {
            true => error.with_help("write it as RLE (.rle)"),
            false => error.with_help("write it as a macrocell file (.mc)"),
        })
    }

    pub(super) fn check_room(&self, as_tree: bool, options: Options) -> Result<()> {
        let (bytes, purpose) = match as_tree {
            true => (self.pattern.bytes_to_build_tree(), "load"),
            false => (self.pattern.bytes_to_flatten(), "hold one by one"),
        };
        if bytes <= options.max_memory as u64 {
            return Ok(());
        }
        let cells = self.pattern.population();
        Err(Error::limit(format!(
            "the pattern has {cells} cells, too many to {purpose} within the memory limit"
        )))
    }
}
