//! `ca enumerate` and `ca search`.

mod enumerate;
#[cfg(feature = "sat")]
mod find;

#[cfg(not(feature = "sat"))]
#[test]
fn search_says_that_the_solver_is_missing() {
    let search = crate::support::ca(["search", "--size", "4x4"]);
    search.run().exits(2).says("built without the SAT solver");
}
