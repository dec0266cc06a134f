//! Brings the tallies of older census files up to date, without losing a count.

use crate::Tally;

/// Version 1 told kinds of growth apart by the peak population, and not as apgsearch does, so its
/// counts stay apart under labels of their own: `zz_LINEAR` becomes `zz_v1_LINEAR`.
///
/// It also gave a hexagonal rule the mirror images of Catagolue's soups.
pub fn from_version_1(mut tally: Tally) -> Tally {
    let relabel = |(code, find): (String, _)| match code.strip_prefix("zz_") {
        Some(growth) => (format!("zz_v1_{growth}"), find),
        None => (code, find),
    };
    tally.objects = tally.objects.into_iter().map(relabel).collect();
    if tally.recipe.is_hexagonal() {
        tally.recipe.symmetry = tally.recipe.symmetry.mirrored();
    }
    tally
}
