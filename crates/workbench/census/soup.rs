//! Soups and random fields as patterns that say where they come from.

use ca_census::{Recipe, Tally};
use ca_pattern::Cells;

use crate::{Error, Input, Result};

/// What a field takes for each 64 cells of a row.
const BYTES_PER_WORD: u64 = 24;
const MAX_FIELD_CELLS: u64 = 1 << 32;

/// A seed that nobody has used. It ends in `_`, so no other seed's soups are its soups.
pub fn choose_seed() -> String {
    std::iter::repeat_with(fastrand::alphanumeric).take(12).chain(['_']).collect()
}

/// One soup, placed as a census places it.
pub fn soup_input(recipe: &Recipe, index: u64) -> Result<Input> {
    recipe.check().map_err(Error::input)?;
    let origin = format!("Soup {index} of seed {:?}, symmetry {}", recipe.seed, recipe.symmetry);
    Ok(described(recipe, recipe.soup(index), origin))
}

/// One soup of a census. Of a stream, the tally holds only the samples and the longest-lived.
pub fn counted_soup_input(tally: &Tally, index: u64) -> Result<Input> {
    if !tally.recipe().is_streamed {
        return soup_input(tally.recipe(), index);
    }
    let cells = tally.soup(index).ok_or_else(|| {
        Error::input(format!("the census does not hold soup {index}"))
            .with_help("of a stream it keeps the sample soups and the longest-lived")
    })?;
    Ok(described(tally.recipe(), cells, format!("Soup {index} of a stream")))
}

/// A random field from the recipe's seed: at (0, 0) on the plane, centred on a bounded grid.
pub fn field_input(
    recipe: &Recipe,
    index: u64,
    (width, height): (u32, u32),
    density: f64,
    max_memory: usize,
) -> Result<Input> {
    if !(0.0..=1.0).contains(&density) {
        return Err(Error::input(format!("the density must be from 0 to 1, not {density}")));
    }
    let (rule, size) = (&recipe.rule, format!("{width}x{height}"));
    let (left, top) = (-i64::from(width / 2), -i64::from(height / 2));
    let (right, bottom) = (left + i64::from(width) - 1, top + i64::from(height) - 1);
    if !rule.grid().contains(left, top) || !rule.grid().contains(right, bottom) {
        return Err(Error::input(format!("a {size} field does not fit on the grid of {rule}")));
    }
    if u64::from(width) * u64::from(height) > MAX_FIELD_CELLS {
        return Err(Error::limit(format!("a {size} field is past the limit of 2^32 cells")));
    }
    // Centring makes a second copy.
    let bytes = 2 * BYTES_PER_WORD * u64::from(width.div_ceil(64)) * u64::from(height);
    if bytes > max_memory as u64 {
        let needed = format!("a {size} field needs {} MiB", bytes.div_ceil(1 << 20));
        return Err(Error::limit(needed).with_help("--max-memory raises the limit"));
    }
    let cells = ca_census::random_field(&recipe.seed, index, width, height, density);
    let cells = if rule.grid().is_bounded() { cells.translated(left, top) } else { cells };
    let origin = format!("Field {index} of seed {:?}, {size}, density {density}", recipe.seed);
    Ok(described(recipe, cells, origin))
}

fn described(recipe: &Recipe, cells: Cells, origin: String) -> Input {
    let mut input = Input::new("the soup", cells.into(), recipe.rule.clone());
    input.metadata.comments = origin + "\n";
    input
}
