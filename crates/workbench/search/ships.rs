//! Searches by width, with their checkpoints and partial results.

use std::path::PathBuf;
use std::time::Instant;

use ca_classify::Classifier;
use ca_search::{Ending, RowSearch, ShipQuestion, Status, Step};
use ca_stepper::{Budget, Options, Stepper};

use super::Sheet;
use super::checkpoint::Checkpoint;
use super::report::{FindReport, describe};
use crate::file::check_replaceable;
use crate::schedule::Schedule;
use crate::{Error, Input, OutputFormat, Result};

/// A search for spaceships of a width.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShipRequest {
    /// Which ships.
    pub question: ShipQuestion,
    /// Stop after this many. With `None` it gives all, or enough to splice all from.
    pub limit: Option<u64>,
    /// A file that the search is saved in, and goes on from.
    pub checkpoint: Option<PathBuf>,
    /// A pattern file that is kept holding the longest partial result.
    pub partial: Option<PathBuf>,
}

impl ShipRequest {
    /// A search for one ship.
    pub fn new(question: ShipQuestion) -> Self {
        Self { question, limit: Some(1), checkpoint: None, partial: None }
    }

    /// An empty sheet for its finds.
    pub fn sheet(&self) -> Sheet {
        Sheet::new(self.question.to_string(), self.question.rule.clone(), self.question.period)
    }
}

/// A [`ShipRequest`] under way. It holds its checkpoint until it is dropped.
pub struct ShipJob {
    request: ShipRequest,
    search: RowSearch,
    options: Options,
    classifier: Option<Classifier>,
    finds: u64,
    checkpoint: Option<Checkpoint>,
    schedule: Schedule,
}

impl ShipJob {
    /// Starts the search, or takes it up from its checkpoint. It keeps within the budget's memory,
    /// and uses the threads of the current rayon pool.
    pub fn open(request: ShipRequest, options: Options, budget: &Budget) -> Result<Self> {
        let question = &request.question;
        let opened = request.checkpoint.as_deref().map(|path| Checkpoint::open(path, question));
        let (checkpoint, saved) = opened.transpose()?.unzip();
        if let Some(path) = &request.partial {
            OutputFormat::of_path(path)?;
            check_replaceable(path)?;
        }
        let search = match saved.flatten() {
            Some(saved) => RowSearch::resume(question, saved, budget)?,
            None => RowSearch::new(question, budget)?,
        };
        let (search, schedule) = (search.endless(request.limit.is_some()), Schedule::new());
        Ok(Self { request, search, options, classifier: None, finds: 0, checkpoint, schedule })
    }

    /// Reports each ship, those of the checkpoint first, and shows `watch` the status in between.
    ///
    /// It gives `None` at the limit. However it ends, the files are brought up to date.
    pub fn run<E: From<Error>>(
        &mut self,
        budget: &Budget,
        mut watch: impl FnMut(Status),
        mut report: impl FnMut(FindReport) -> Result<(), E>,
    ) -> Result<Option<Ending>, E> {
        let mut work = || {
            while self.request.limit.is_none_or(|limit| self.finds < limit) {
                if self.schedule.is_due() {
                    self.save()?;
                }
                match self.search.step(budget).map_err(Error::from)? {
                    Step::Found(find) => {
                        let rule = &self.request.question.rule;
                        let new = || Classifier::new(&Stepper::new(rule, self.options));
                        self.finds += 1;
                        report(FindReport::periodic(
                            find,
                            rule,
                            self.classifier.get_or_insert_with(new),
                        )?)?;
                    }
                    Step::Ended(ending) => return Ok(Some(ending)),
                    _ => watch(self.status()),
                }
            }
            Ok(None)
        };
        let outcome = work();
        self.save()?;
        outcome
    }

    fn save(&mut self) -> Result<()> {
        let began = Instant::now();
        if let Some(checkpoint) = &self.checkpoint {
            checkpoint.save(&self.request.question, self.search.snapshot())?;
        }
        if let Some(path) = &self.request.partial
            && let Some(partial) = self.partial()
        {
            let (format, budget) = (OutputFormat::of_path(path)?, Budget::default());
            partial
                .encode(format, self.options, &budget, |encoded| encoded.save(path, &budget))??;
        }
        self.schedule.saved(began);
        Ok(())
    }

    /// How far it has come.
    pub fn status(&self) -> Status {
        self.search.status()
    }

    /// The longest front of a ship so far, if there is any.
    pub fn partial(&self) -> Option<Input> {
        let (cells, question) = (self.search.partial(), &self.request.question);
        (!cells.is_empty()).then(|| {
            let mut input = Input::new(cells.to_rle(), cells.into(), question.rule.clone());
            describe(&mut input, "partial result", &format!("Only the front of a {question}"));
            input
        })
    }
}
