//! A file in memory that keeps to a budget.

use std::io::{self, Write};

use ca_stepper::{Budget, Reservation, Stop};

/// The bytes between two looks at the budget.
const STEP: usize = 1 << 16;

/// Once the budget is spent every write fails, and [`Metered::finish`] says why.
pub(crate) struct Metered<'a> {
    bytes: Vec<u8>,
    budget: &'a Budget,
    held: Reservation,
    paid: usize,
    stop: Option<Stop>,
}

impl<'a> Metered<'a> {
    pub fn new(budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Self { bytes: Vec::new(), budget, held: budget.reserve(0)?, paid: 0, stop: None })
    }

    pub fn finish(self) -> Result<Vec<u8>, Stop> {
        self.stop.map_or(Ok(self.bytes), Err)
    }
}

impl Write for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = self.bytes.len() + bytes.len();
        if length > self.paid && self.stop.is_none() {
            self.paid = length + STEP;
            self.stop = self.budget.check().and_then(|()| self.held.resize(self.paid)).err();
        }
        self.stop.map_or_else(|| self.bytes.write(bytes), |stop| Err(io::Error::other(stop)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
