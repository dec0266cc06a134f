//! A census of soups that are given one after another, by a file, a pipe or a program.

use ca_census::{Census, Recipe, SoupSet, Tally, checksum};
use ca_pattern::Cells;
use ca_rule::Markings;
use ca_stepper::{Budget, Options, Stepper};

use super::checkpoint::{Checkpoint, untouched};
use super::job::{Ending, Job, Request};
use crate::{Error, Input, Result};

/// A census of a stream of patterns. The first has the number at which the request's soups start.
///
/// The tally keeps the cells of its samples: see [`Tally::soup`]. To continue from a checkpoint,
/// give the same stream again from its beginning.
#[derive(Debug)]
pub struct StreamJob {
    job: Job,
    census: Census,
    stepper: Stepper,
    /// The number of the next pattern.
    next: u64,
    unconfirmed: Option<Unconfirmed>,
}

/// A checkpoint that is left alone until the stream has shown the soups that it counts.
#[derive(Debug)]
struct Unconfirmed {
    checkpoint: Checkpoint,
    soups: SoupSet,
    /// What the checksums of those that are still to come must add up to.
    checksum: u64,
}

impl StreamJob {
    /// Starts a census or takes it up. The request's seed and symmetry play no part.
    pub fn open(request: Request, options: Options) -> Result<Self> {
        let rule = Recipe::streamed(request.rule.clone()).rule;
        let (next, stepper) = (request.soups.start, Stepper::new(&rule, options));
        let mut job = Job::open_as(request, true)?;
        let census = Census::new(job.tally.recipe().clone(), options).map_err(Error::input)?;
        let (soups, checksum) = (job.tally.done().clone(), job.tally.checksum());
        let checkpoint = job.checkpoint.take_if(|_| !soups.is_empty());
        let unconfirmed = checkpoint.map(|checkpoint| Unconfirmed { checkpoint, soups, checksum });
        Ok(Self { job, census, stepper, next, unconfirmed })
    }

    /// What is counted so far.
    pub fn tally(&self) -> &Tally {
        &self.job.tally
    }

    /// How many more patterns it takes.
    pub fn room(&self) -> u64 {
        self.job.wanted.end - self.next
    }

    /// Counts the next patterns, as far as there is room. One that does not suit the rule is an
    /// error, and those before it are counted. After an error or a stop, only save it.
    pub fn feed(
        &mut self,
        patterns: &[Input],
        budget: &Budget,
        mut observer: impl FnMut(&Tally) + Send,
    ) -> Result<Ending> {
        let (first, mut soups, mut fault) = (self.next, Vec::new(), None);
        for input in patterns.iter().take(self.room().try_into().unwrap_or(usize::MAX)) {
            match self.soup(input, budget) {
                Ok(cells) => soups.push(cells),
                Err(error) => {
                    fault = Some(error);
                    break;
                }
            }
        }
        self.next += soups.len() as u64;
        self.confirm(first, &soups)?;
        let wanted = first.max(self.job.wanted.start).min(self.next)..self.next;
        let given = Some(&soups[(wanted.start - first) as usize..]);
        let ending = self.job.run_range(&self.census, wanted, given, budget, &mut observer)?;
        self.job.save_if_due()?;
        fault.map_or(Ok(ending), Err)
    }

    /// Writes the checkpoint now, unless the stream has yet to show the soups that it counts.
    pub fn save(&mut self) -> Result<()> {
        self.job.save()
    }

    /// Saves at the end of the stream, which must have held every soup of the checkpoint.
    pub fn finish(&mut self) -> Result<()> {
        self.unconfirmed.as_ref().map_or(Ok(()), |saved| Err(saved.refusal()))?;
        self.save()
    }

    /// Whether the tally is of this stream. It is not known until the checkpoint's soups have come.
    pub fn is_confirmed(&self) -> bool {
        self.unconfirmed.is_none()
    }

    fn soup(&self, input: &Input, budget: &Budget) -> Result<Cells> {
        let rule = self.stepper.rule();
        if input.rule.has_trails() {
            return self.soup(&without_markings(input)?, budget);
        } else if input.rule != *rule {
            let other = format!("its rule is {}, but the census is of {rule}", input.rule);
            return Err(Error::input(other)
                .about(&input.label)
                .with_help("--rule runs them all in one"));
        }
        input.even_cells(&self.stepper, budget)
    }

    fn confirm(&mut self, first: u64, soups: &[Cells]) -> Result<()> {
        let Some(saved) = &mut self.unconfirmed else { return Ok(()) };
        for (soup, cells) in (first..).zip(soups).filter(|(soup, _)| saved.soups.contains(*soup)) {
            saved.checksum = saved.checksum.wrapping_sub(checksum(soup, cells));
        }
        if saved.soups.ranges().iter().all(|soups| soups.end <= self.next) {
            if saved.checksum != 0 {
                return Err(saved.refusal());
            }
            self.job.checkpoint = self.unconfirmed.take().map(|saved| saved.checkpoint);
        }
        Ok(())
    }
}

/// The live cells alone, of a History or Super pattern.
fn without_markings(input: &Input) -> Result<Input> {
    if input.pattern.has_state(Markings::BOUNDARY_STATE) {
        let fault = "it has boundary cells (state 6), beside which objects have no apgcodes";
        return Err(Error::input(fault).about(&input.label));
    }
    let mut plain = input.clone();
    plain.pattern = input.pattern.map_states(|state| input.rule.is_alive(state).into());
    plain.rule = input.rule.without_markings();
    Ok(plain)
}

impl Unconfirmed {
    fn refusal(&self) -> Error {
        let (path, soups) = (self.checkpoint.path.display(), &self.soups);
        untouched(Error::input(format!(
            "{path} holds another census: its soups {soups} are not those of this stream"
        )))
    }
}
