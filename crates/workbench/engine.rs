//! The engines by the names that users type.

use ca_stepper::EngineKind;

use crate::{Error, Result};

const ENGINES: [(&str, EngineKind, &str); 4] = [
    ("auto", EngineKind::Auto, "Whichever is faster, as measured during the run"),
    ("tiles", EngineKind::Tiles, "For chaos, and for bounded grids"),
    ("hashlife", EngineKind::HashLife, "For regular patterns and very long runs"),
    ("reference", EngineKind::Reference, "Slow, and plainly right"),
];

/// The names that [`parse_engine`] takes, each with what that engine is for.
pub fn engines() -> impl Iterator<Item = (&'static str, &'static str)> {
    ENGINES.into_iter().map(|(name, _, purpose)| (name, purpose))
}

/// Reads an engine's name, in any case.
pub fn parse_engine(name: &str) -> Result<EngineKind> {
    let found = ENGINES.into_iter().find(|(known, ..)| name.eq_ignore_ascii_case(known));
    found.map(|(_, engine, _)| engine).ok_or_else(|| {
        let known = ENGINES.map(|(name, ..)| name).join(", ");
        Error::input(format!("the engine is one of {known}, not {name:?}"))
    })
}
