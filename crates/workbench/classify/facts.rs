//! A report in brief, without styles.

use super::Report;
use crate::words::count;

impl Report {
    /// The period of an engine's streams, where that is shorter than its own.
    pub fn pseudo_period(&self) -> Option<u64> {
        self.output_period.filter(|&output| self.period != Some(output.into()))
    }

    /// The labelled figures that the viewer and the page show below the verdict.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let statistics = self.statistics.as_ref();
        let moves = self.dx.as_ref().zip(self.dy.as_ref()).filter(|_| self.speed.is_some());
        let population = statistics.map(|it| match (it.min_population, it.max_population) {
            (least, most) if least == most => count(least),
            (least, most) => format!("{} to {}", count(least), count(most)),
        });
        let settles = self.preperiod.is_some_and(|preperiod| preperiod > 0) && statistics.is_none();
        let facts = [
            ("Name", self.name.map(Into::into)),
            ("Apgcode", self.apgcode.clone()),
            ("Period", self.period.as_ref().map(count)),
            ("Output period", self.pseudo_period().map(count)),
            ("Speed", self.speed.clone()),
            ("Moves by", moves.map(|(dx, dy)| format!("({dx}, {dy})"))),
            ("Population", population),
            ("Cells by then", settles.then(|| count(&self.final_population))),
            ("Box", statistics.map(|it| format!("{} × {}", it.width, it.height))),
            ("Heat", statistics.filter(|it| it.heat > 0.0).map(|it| format!("{:.1}", it.heat))),
            ("Symmetry", statistics.and_then(|it| it.symmetry.clone())),
            ("Minimum rule", self.min_rule.clone()),
            ("Maximum rule", self.max_rule.clone()),
        ];
        facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}
