//! Saving what is on the screen, on a thread of its own.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::thread;

use ca_pattern::Loss;
use ca_stepper::{Budget, Stepper};
use ca_workbench::render::{ImageFormat, Request, render};
use ca_workbench::{Input, OutputFormat, Result, check_writable, write_file};

use super::event::{Event, Notice};

/// The path that was typed, if it names a format and can be written. `~/` is the home folder.
pub fn destination(typed: &str) -> Result<PathBuf> {
    let at_home = typed.strip_prefix("~/").zip(std::env::home_dir());
    let path = at_home.map_or_else(|| typed.into(), |(rest, home)| home.join(rest));
    if ImageFormat::of_path(&path).is_err() {
        let help = "use .rle, .cells, .mc, .lif, .png, .svg or .gif";
        OutputFormat::of_path(&path).map_err(|error| error.with_help(help))?;
    }
    check_writable(&path).map(|()| path)
}

pub fn start(path: PathBuf, input: Input, stepper: Stepper, events: Sender<Event>) {
    thread::spawn(move || {
        let notice = save(&path, &input, &stepper).map_or_else(Notice::error, Notice::done);
        events.send(Event::Saved(notice))
    });
}

fn save(path: &Path, input: &Input, stepper: &Stepper) -> Result<String> {
    let budget = Budget::default();
    let mut report = format!("saved {} at generation {}", path.display(), input.generation);
    if let Ok(format) = ImageFormat::of_path(path) {
        let image = render(input, stepper, &Request::new(format), &budget)?;
        write_file(path, |out| out.write_all(&image.bytes))?;
    } else {
        input.encode(OutputFormat::of_path(path)?, stepper.options(), &budget, |encoded| {
            let losses: Vec<_> = encoded.losses().iter().map(Loss::to_string).collect();
            if !losses.is_empty() {
                report += &format!(", without the {}", losses.join(" or the "));
            }
            encoded.save(path, &budget)
        })??;
    }
    Ok(report)
}
