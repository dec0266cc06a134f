//! What a census asks of the classifier.

use std::collections::BTreeMap;
use std::sync::Arc;

use ca_classify::{Classifier, Kind, Limits};
use ca_pattern::{Cells, Pattern};
use ca_stepper::{Budget, Stepper, Stop};
use rustc_hash::FxHashMap;

/// Stands for an apgcode, or for the label of what has none, in one [`SoupClassifier`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code(u32);

/// What became of one soup.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SoupOutcome {
    /// What it becomes.
    pub kind: Kind,
    /// The first generation at which it has settled. `None` if it grows or the work ran out.
    pub lifespan: Option<u64>,
    /// The cells at that generation, or else as far as it was followed.
    pub pattern: Pattern,
    /// What it adds to a tally: apgcodes and their counts, and one label if it did not settle.
    pub objects: BTreeMap<String, u64>,
}

pub struct SoupClassifier {
    classifier: Classifier,
    codes: FxHashMap<Arc<str>, Code>,
    texts: Vec<Arc<str>>,
}

impl SoupClassifier {
    pub fn new(stepper: &Stepper) -> Self {
        Self {
            classifier: Classifier::new(stepper),
            codes: FxHashMap::default(),
            texts: Vec::new(),
        }
    }

    pub fn code(&mut self, text: &str) -> Code {
        self.codes.get(text).copied().unwrap_or_else(|| {
            let (code, text) = (Code(self.texts.len() as u32), Arc::<str>::from(text));
            self.texts.push(text.clone());
            self.codes.insert(text, code);
            code
        })
    }

    pub fn text(&self, code: Code) -> Arc<str> {
        self.texts[code.0 as usize].clone()
    }

    /// Whether it has so many codes that a new one should take its place.
    pub fn is_full(&self) -> bool {
        self.texts.len() > 50_000
    }

    /// The objects of cells, at an even generation, that recur within the period.
    pub fn objects_of(&mut self, cells: &Cells, period: u64) -> Option<Vec<Code>> {
        let objects = self.classifier.catalogue().objects(cells, false, period)?;
        Some(objects.iter().map(|object| self.code(object.apgcode())).collect())
    }

    /// The fate of cells at an even generation. They must lie on the rule's grid.
    pub fn outcome(
        &mut self,
        cells: Cells,
        max_work: u64,
        budget: &Budget,
    ) -> Result<SoupOutcome, Stop> {
        let limits = Limits::default().with_work(max_work).undivided();
        // Cells that suit the rule can fail to load only for want of memory.
        let fate = self.classifier.classify(&cells.into(), false, limits, budget);
        let fate = fate.map_err(|_| Stop::Memory)?;
        if let Some(stop) = fate.stopped {
            return Err(stop);
        }
        let has_settled = fate.proven && (fate.kind.recurs() || fate.kind == Kind::Escaping);
        let lifespan = fate.preperiod.filter(|_| has_settled);
        // How much an engine has left behind depends on when one looks, so its output is left out.
        let is_final = |code: &str| match &fate.emits {
            Some(output) => output.count(code) == 0,
            None => has_settled,
        };
        let found = fate.objects.iter().flat_map(|objects| objects.iter());
        let found = found.filter(|(object, _)| is_final(object.apgcode()));
        let mut objects: BTreeMap<_, _> =
            found.map(|(object, count)| (object.apgcode().to_owned(), count)).collect();
        if lifespan.is_none() {
            let label = self.classifier.growth_label(&fate, budget)?;
            objects.insert(label.unwrap_or_else(|| "PATHOLOGICAL".into()), 1);
        }
        Ok(SoupOutcome { kind: fate.kind, lifespan, pattern: fate.pattern, objects })
    }
}
