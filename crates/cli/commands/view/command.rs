//! What the keys ask of the thread that owns the universe.

use std::path::PathBuf;

use ca_render::TextArea;
use ca_rule::Rule;
use num_bigint::BigUint;

use super::identify;

pub enum Command {
    TogglePlay,
    /// Pauses, and gives up any step under way.
    Halt,
    Step,
    /// Shows again what was shown a step ago, under the rule of that time.
    StepBack,
    Faster(i32),
    GoTo(BigUint),
    Restart,
    /// By eighths of the window.
    Pan(i32, i32),
    Zoom(i32),
    Fit,
    Resize(TextArea),
    SetRule(Rule),
    Identify(identify::Ticket),
    Save(PathBuf),
}
