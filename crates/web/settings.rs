//! What the command line decides.

use std::time::Duration;

use ca_stepper::Options;
use ca_workbench::{Input, NamedRule};

pub struct Settings {
    /// The user's own patterns, already read: the server opens no file.
    pub patterns: Vec<Input>,
    /// The rule that the page starts with.
    pub rule: Option<NamedRule>,
    /// The threads, and the memory that is shared out among panes and inquiries.
    pub options: Options,
    /// The longest that one request may compute.
    pub time_limit: Duration,
}
