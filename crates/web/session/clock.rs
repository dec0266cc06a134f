//! Going back in time.

use ca_workbench::{Error, Result, parse_count};
use num_bigint::BigUint;

use super::Session;
use super::pane::Pane;

impl Session {
    /// Returns to the start, under the rules now chosen.
    pub(super) fn reset(&mut self) -> Result<()> {
        (self.panes, self.selection) = (self.launch(&self.start, &self.rules())?, None);
        Ok(())
    }

    /// Reads a generation, or `+N` or `-N`.
    pub(super) fn read_target(&self, text: &str) -> Result<BigUint> {
        let now =
            self.panes.iter().map(|pane| pane.universe.generation()).min().unwrap_or_default();
        let target = match text.split_at_checked(1) {
            Some(("+", count)) => now + parse_count::<BigUint>(count.trim())?,
            Some(("-", count)) => &now - parse_count::<BigUint>(count.trim())?.min(now.clone()),
            _ => parse_count(text)?,
        };
        if target < self.start.generation {
            let start = &self.start.generation;
            return Err(Error::input(format!("this pattern starts at generation {start}"))
                .with_help("undo goes back to before an edit"));
        }
        Ok(target)
    }

    /// Takes each pane that is past the target to a moment from which it runs up to what it showed
    /// there, under the rule of that time. Says which rules are back.
    pub(super) fn rewind(&mut self, target: &BigUint) -> Result<Vec<String>> {
        let (mut rewound, mut notes) = (Vec::new(), Vec::new());
        for (index, pane) in self.panes.iter().enumerate() {
            if pane.universe.generation() <= *target {
                continue;
            }
            let mut timeline = pane.timeline.clone();
            let earlier = match timeline.rewind(target).cloned() {
                Some(moment) => {
                    let mut earlier = Pane::new(&moment, self.stepper(&moment.rule))?;
                    (earlier.timeline, earlier.curve) = (timeline, pane.curve.until(target));
                    earlier
                }
                // The pane was added later, so it showed nothing then.
                None => Pane::new(&self.start, pane.stepper.clone())?,
            };
            if earlier.rule() != pane.rule() {
                notes.push(format!("back under {}, as at generation {target}", earlier.rule()));
            }
            rewound.push((index, earlier));
        }
        if !notes.is_empty() {
            self.remember();
            self.changed();
        }
        for (index, pane) in rewound {
            (self.panes[index], self.selection) = (pane, None);
        }
        Ok(notes)
    }
}
