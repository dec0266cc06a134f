//! `ca enumerate` and `ca search`.

mod enumerate;
#[cfg(feature = "sat")]
mod find;
mod ships;
#[cfg(feature = "sat")]
mod template;

use crate::support::{Ca, ca};

fn search(arguments: &str) -> Ca {
    ca(["search"].into_iter().chain(arguments.split(' ')))
}

#[cfg(not(feature = "sat"))]
#[test]
fn search_says_that_the_solver_is_missing() {
    search("--size 4x4").run().exits(2).says("built without the SAT solver");
}
