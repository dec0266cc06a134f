//! Runs the panes for a slice of time, and draws them.

use std::thread;
use std::time::{Duration, Instant};

use ca_stepper::{Budget, Stop};
use ca_workbench::Result;
use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Session;
use super::history::Way;
use super::pane::Pane;
use crate::web::rules;
use crate::web::wire::{Area, Big, Position, Reply, View};

const MAX_COMMENT_CHARS: usize = 4000;
const MAX_PACKED_STATES: u16 = 16;

#[derive(Deserialize)]
pub struct FrameRequest {
    corner: Position,
    width: u16,
    height: u16,
    shrink: u32,
    run: Option<Advance>,
    /// The revision that the page knows. With any other, the reply describes the session anew.
    revision: Option<u64>,
    /// Whether to send each pane's population curve. Left out, only what the run adds is sent.
    curves: Option<bool>,
    /// Whether the pixels may come as bit planes. Moving a large frame costs more than painting it.
    #[serde(default)]
    packs: bool,
}

#[derive(Deserialize)]
struct Advance {
    target: Big,
    /// How long to work before drawing what has been reached.
    milliseconds: u32,
    traced: bool,
}

impl FrameRequest {
    /// The reply's bytes are each pane's pixels in turn.
    pub fn answer(&self, session: &mut Session, budget: &Budget) -> Result<Reply> {
        let Self { width, height, shrink, .. } = *self;
        let view = View { corner: self.corner.clone(), width, height, shrink };
        let viewport = view.viewport(session.panes.len())?;
        let began: Vec<_> = session.panes.iter().map(|it| it.universe.generation()).collect();
        let failure = self.run.as_ref().and_then(|run| run.apply(session, budget));
        let panes = || session.panes.iter();
        let states = panes().map(|pane| pane.rule().states()).max().unwrap_or(2);
        let planes = (self.packs && shrink == 0 && states <= MAX_PACKED_STATES)
            .then(|| states.next_power_of_two().ilog2());
        let picture = |pane: &Pane| {
            let pixels = pane.universe.draw(&viewport).pixels;
            match planes {
                Some(planes) => {
                    (0..planes).map(|it| bit_plane(&pixels, it)).collect::<Vec<_>>().concat()
                }
                None => pixels,
            }
        };
        let pictures: Vec<_> = panes().map(picture).collect();
        let curves = || panes().map(|pane| pane.curve.describe()).collect::<Value>();
        let head = json!({
            "panes": panes().zip(&began).map(|it| self.figures(it)).collect::<Value>(),
            "curves": (self.curves == Some(true)).then(curves),
            "setup": (self.revision != Some(session.revision)).then(|| setup(session)),
            "planes": planes,
            "failure": failure.map(|stop| stop.to_string()),
        });
        Ok(Reply::with_bytes(head, pictures.concat()))
    }

    fn figures(&self, (pane, began): (&Pane, &BigUint)) -> Value {
        let Pane { universe, curve, .. } = pane;
        json!({
            "generation": universe.generation().to_string(),
            "population": pane.population().to_string(),
            "bounds": universe.bounds().map(Area::from),
            "trace": self.curves.is_none().then(|| curve.points(began + 1_u8..=universe.generation())),
        })
    }
}

impl Advance {
    /// Returns what stopped a pane for good. Running out of the slice is no failure.
    fn apply(&self, session: &mut Session, budget: &Budget) -> Option<Stop> {
        session.selection = None;
        let target = BigUint::try_from(&self.target.0).unwrap_or_default();
        let slice = Duration::from_millis(self.milliseconds.into());
        let budget = budget.quiet().with_deadline(Instant::now() + slice);
        let run = |pane: &mut Pane| {
            let stop = pane.run_to(&target, self.traced, &budget).err();
            stop.filter(|stop| !matches!(stop, Stop::Timeout | Stop::Interrupted))
        };
        let (first, others) = session.panes.split_first_mut()?;
        thread::scope(|scope| {
            let others: Vec<_> = others.iter_mut().map(|it| scope.spawn(move || run(it))).collect();
            run(first).or_else(|| others.into_iter().find_map(|other| other.join().ok()?))
        })
    }
}

/// One bit of each pixel, eight to a byte, with the first lowest.
fn bit_plane(pixels: &[u8], plane: u32) -> Vec<u8> {
    let (whole, rest) = pixels.as_chunks();
    let mut bytes = vec![0; whole.len() + 1];
    for (byte, &eight) in bytes.iter_mut().zip(whole) {
        let bits = (u64::from_le_bytes(eight) >> plane) & 0x0101_0101_0101_0101;
        *byte = (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    }
    bytes[whole.len()] = rest.iter().rfold(0, |bits, pixel| (bits << 1) | ((pixel >> plane) & 1));
    bytes
}

/// What running does not change.
fn setup(session: &Session) -> Value {
    let has_one_rule = |pane: &Pane| matches!(pane.timeline.moments(), [first] if first.generation == session.start.generation);
    let notes = &session.start.metadata;
    json!({
        "revision": session.revision,
        "name": session.name(),
        "author": notes.author,
        "comments": notes.comments.chars().take(MAX_COMMENT_CHARS).collect::<String>(),
        "start": session.start.generation.to_string(),
        "hasOneRuleThroughout": session.panes.iter().all(has_one_rule),
        "tables": session.tables.iter().map(ToString::to_string).collect::<Value>(),
        "canUndo": session.history.next(Way::Back).is_some(),
        "canRedo": session.history.next(Way::Forward).is_some(),
        "rules": session.rules().iter().map(rules::describe).collect::<Value>(),
    })
}
