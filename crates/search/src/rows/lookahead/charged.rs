//! A list that pays before it grows. One wide row can have millions of options.

use std::ops::{Deref, DerefMut};

use ca_stepper::{Budget, Reservation, Stop};

pub struct Charged<T> {
    items: Vec<T>,
    held: Reservation,
}

impl<T> Charged<T> {
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { items: Vec::new(), held: budget.reserve(0)? })
    }

    /// Makes room for so many more, which may then be pushed.
    #[inline(always)]
    pub fn make_room(&mut self, more: usize) -> Result<(), Stop> {
        if self.items.capacity() - self.items.len() < more { self.grow(more) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), Stop> {
        let more = more + self.items.len() / 2;
        self.held.resize((self.items.len() + more) * size_of::<T>())?;
        self.items.reserve_exact(more);
        Ok(())
    }
}

impl<T> Deref for Charged<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for Charged<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}
