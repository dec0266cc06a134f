//! What the codes of a census stand for: each period and speed, and each label.

use std::collections::BTreeMap;

use ca_classify::Catalogue;

use super::report::{Report, Row};

/// The longest period of a spaceship whose speed is worked out.
const MAX_PERIOD: u64 = 1 << 16;

/// Each family of labels by its prefix, the more particular first.
const LABELS: [(&str, &str); 10] = [
    ("ov_s", "a still life of that many cells with no apgcode: too large, or it needs the grid"),
    ("ov_p", "an oscillator of that period with no apgcode: too large, or it needs the grid"),
    ("ov_q", "a spaceship of that period with no apgcode: too large, or it needs the grid"),
    ("yl", "a gun or a puffer: the population grows evenly, with the period after `yl`"),
    ("zz_v1_", "irregular growth, as version 1 of the census file measured it; not a proof"),
    ("zz_REPLICATOR", "irregular growth, slower than about t^0.55; not a proof"),
    ("zz_LINEAR", "irregular growth of about t^0.55 to t, as of most replicators; not a proof"),
    ("zz_EXPLOSIVE", "irregular growth of about t to t^1.7; not a proof"),
    ("zz_QUADRATIC", "growth faster than about t^1.7, which fills an area; not a proof"),
    ("PATHOLOGICAL", "a soup that had not settled when its work ran out; --max-work raises that"),
];

/// The objects of a census that have something in common.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Class<'r, 'a> {
    /// What they share, such as `p15`, `p4 c/4 diagonal` or `ov_p`.
    pub title: String,
    /// What a label means. It is empty for a period or a speed.
    pub meaning: &'static str,
    /// The objects, commonest first. There is at least one.
    pub rows: Vec<&'r Row<'a>>,
}

impl Class<'_, '_> {
    /// The number of copies of them all.
    pub fn count(&self) -> u64 {
        self.rows.iter().fold(0, |count, row| row.count.saturating_add(count))
    }
}

impl<'a> Report<'a> {
    /// The oscillators by period, and then the spaceships by period and speed.
    pub fn motions(&self) -> Vec<Class<'_, 'a>> {
        let mut catalogue = Catalogue::new(&self.tally.recipe().rule);
        let mut classes: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for row in &self.objects {
            let Some((moves, period)) = motion(row.apgcode) else { continue };
            // Where parity counts, a ship of odd period is seen to recur only the second time.
            let horizon = 2 * period.min(MAX_PERIOD);
            let mut speed = || catalogue.identify(&row.cells()?, false, horizon)?.speed();
            let speed = moves.then(|| speed().unwrap_or_else(|| "spaceship".into()));
            classes.entry((moves, period, speed)).or_default().push(row);
        }
        let class = |((_, period, speed), rows): ((bool, u64, Option<String>), _)| {
            let title = speed.map_or(format!("p{period}"), |speed| format!("p{period} {speed}"));
            Class { title, meaning: "", rows }
        };
        classes.into_iter().map(class).collect()
    }

    /// The codes that are no apgcodes, by their families.
    pub fn labels(&self) -> Vec<Class<'_, 'a>> {
        let class = |(prefix, meaning): (&str, _)| {
            let rows = self.objects.iter().filter(|row| row.apgcode.starts_with(prefix)).collect();
            Class { title: prefix.into(), meaning, rows }
        };
        LABELS.into_iter().map(class).filter(|class| !class.rows.is_empty()).collect()
    }
}

/// Whether an oscillator's or a spaceship's code says that it moves, and its period.
fn motion(code: &str) -> Option<(bool, u64)> {
    let prefix = code.strip_prefix("ov_").or(code.strip_prefix('x'))?.split('_').next()?;
    let (kind, period) = prefix.split_at_checked(1).filter(|(kind, _)| *kind != "s")?;
    Some((kind == "q", period.parse().ok()?))
}
