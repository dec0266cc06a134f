//! The states of 64 cells, held as one word per bit of the state.

/// Element p holds bit p of each cell's state.
pub(crate) type Planes = [u64; 8];

/// The cells that are not dead.
#[inline]
pub(crate) fn occupied(planes: &[u64]) -> u64 {
    planes.iter().fold(0, |all, plane| all | plane)
}

/// The state of the cell at this bit.
#[inline]
pub(crate) fn state(planes: &[u64], bit: u32) -> u8 {
    planes.iter().rev().fold(0, |state, plane| state << 1 | (plane >> bit & 1) as u8)
}

/// Puts the dead cells `cells` in this state.
#[inline]
pub(crate) fn set(planes: &mut Planes, cells: u64, state: u8) {
    for (index, plane) in planes.iter_mut().enumerate() {
        *plane |= cells * u64::from(state >> index & 1);
    }
}

/// Each state present but 0, with the cells that are in it.
pub(crate) fn states(planes: &[u64]) -> impl Iterator<Item = (u8, u64)> {
    let mut left = occupied(planes);
    std::iter::from_fn(move || {
        let state = state(planes, (left != 0).then(|| left.trailing_zeros())?);
        let agree = |(index, &plane): (usize, &u64)| match state >> index & 1 {
            0 => !plane,
            _ => plane,
        };
        let cells = planes.iter().enumerate().map(agree).fold(left, |cells, more| cells & more);
        left &= !cells;
        Some((state, cells))
    })
}

/// The same cells with `map` applied to each state but 0.
pub(crate) fn map(planes: &[u64], map: impl Fn(u8) -> u8) -> Planes {
    let mut mapped = Planes::default();
    states(planes).for_each(|(state, cells)| set(&mut mapped, cells, map(state)));
    mapped
}
