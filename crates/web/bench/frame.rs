//! Runs the panes for a slice of time, and draws them.

use std::ops::Range;
use std::thread;
use std::time::{Duration, Instant};

use ca_rule::Rule;
use ca_stepper::{Budget, Stop, Viewport};
use ca_workbench::{Error, Result};
use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::{Value, json};

use super::history::Way;
use super::pane::Trace;
use super::{Bench, Pane};
use crate::web::palette;
use crate::web::wire::{Area, Big, Position, Reply};

/// Of all panes together.
const MAX_PIXELS: u64 = 1 << 25;
const MAX_SHRINK: u32 = 4096;
const MAX_COMMENT_CHARS: usize = 4000;

#[derive(Deserialize)]
pub struct FrameRequest {
    corner: Position,
    width: u16,
    height: u16,
    shrink: u32,
    run: Option<Run>,
    /// The revision that the page knows. With any other, the reply describes the bench anew.
    revision: Option<u64>,
}

#[derive(Deserialize)]
struct Run {
    target: Big,
    /// How long to work before drawing what has been reached.
    milliseconds: u32,
    traced: bool,
}

impl FrameRequest {
    /// The reply's bytes are each pane's pixels in turn.
    pub fn answer(&self, bench: &mut Bench, budget: &Budget) -> Result<Reply> {
        let (width, height, shrink) = (self.width.into(), self.height.into(), self.shrink);
        let pixels = u64::from(width) * u64::from(height) * bench.panes.len() as u64;
        if pixels > MAX_PIXELS || shrink > MAX_SHRINK {
            return Err(Error::limit("the view is too large"));
        }
        let mut traces = vec![Trace::new(); bench.panes.len()];
        let failure = self.run.as_ref().and_then(|run| run.apply(bench, &mut traces, budget));

        let viewport = Viewport { corner: self.corner.point(), width, height, shrink };
        let pictures: Vec<_> =
            bench.panes.iter().map(|pane| pane.universe.draw(&viewport).pixels).collect();
        let head = json!({
            "panes": bench.panes.iter().zip(traces).map(figures).collect::<Value>(),
            "setup": (self.revision != Some(bench.revision)).then(|| setup(bench)),
            "failure": failure.map(|stop| stop.to_string()),
        });
        Ok(Reply::with_bytes(head, pictures.concat()))
    }
}

impl Run {
    /// Returns what stopped a pane for good. Running out of the slice is no failure.
    fn apply(&self, bench: &mut Bench, traces: &mut [Trace], budget: &Budget) -> Option<Stop> {
        bench.held = None;
        let target = BigUint::try_from(&self.target.0).unwrap_or_default();
        let slice = Duration::from_millis(self.milliseconds.into());
        let budget = budget.quiet().with_deadline(Instant::now() + slice);
        let run = |(pane, trace): (&mut Pane, &mut Trace)| {
            let stop = pane.run_to(&target, self.traced.then_some(trace), &budget).err();
            stop.filter(|stop| !matches!(stop, Stop::Timeout | Stop::Interrupted))
        };
        let mut jobs = bench.panes.iter_mut().zip(traces);
        let first = jobs.next()?;
        thread::scope(|scope| {
            let others: Vec<_> = jobs.map(|job| scope.spawn(move || run(job))).collect();
            run(first).or_else(|| others.into_iter().find_map(|other| other.join().ok()?))
        })
    }
}

fn figures((Pane { universe, .. }, trace): (&Pane, Trace)) -> Value {
    json!({
        "generation": universe.generation().to_string(),
        "population": universe.population().to_string(),
        "bounds": universe.bounds().map(Area::from),
        "trace": trace,
    })
}

/// What running does not change.
fn setup(bench: &Bench) -> Value {
    let notes = &bench.start.metadata;
    json!({
        "revision": bench.revision,
        "name": notes.name.as_ref().unwrap_or(&bench.start.label),
        "author": notes.author,
        "comments": notes.comments.chars().take(MAX_COMMENT_CHARS).collect::<String>(),
        "canUndo": bench.history.next(Way::Back).is_some(),
        "canRedo": bench.history.next(Way::Forward).is_some(),
        "rules": bench.rules().iter().map(describe).collect::<Value>(),
    })
}

fn describe(rule: &Rule) -> Value {
    let counts = rule.table().and_then(|table| {
        let shape = table.neighbourhood();
        let counts = table.counts(shape)?;
        Some(json!({ "birth": counts.birth, "survival": counts.survival, "most": shape.size() }))
    });
    let ends = |span: Option<Range<i64>>| span.map(|span| [span.start, span.end]);
    json!({
        "text": rule.to_string(),
        "unbounded": rule.unbounded().to_string(),
        "counts": counts,
        "columns": ends(rule.grid().columns()),
        "rows": ends(rule.grid().rows()),
        "colours": palette::of_states(rule.states()),
    })
}
