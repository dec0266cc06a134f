//! A set of tile numbers whose cost follows its members, not the number of tiles.

/// The tiles in one word of a [`TileSet`], which go to the same thread.
pub const GROUP: usize = 64;

#[derive(Default)]
pub struct TileSet {
    words: Vec<u64>,
    /// The indices of the words that are not zero.
    groups: Vec<usize>,
}

impl TileSet {
    #[inline]
    pub fn insert(&mut self, tile: usize) {
        self.insert_members(tile / GROUP, 1 << (tile % GROUP));
    }

    #[inline]
    pub fn insert_members(&mut self, group: usize, members: u64) {
        if self.words.get(group).is_none_or(|&word| word == 0) {
            self.open(group);
        }
        self.words[group] |= members;
    }

    fn open(&mut self, group: usize) {
        if group >= self.words.len() {
            self.words.resize(group + 1, 0);
        }
        self.groups.push(group);
    }

    pub fn contains(&self, tile: usize) -> bool {
        self.words.get(tile / GROUP).is_some_and(|word| word >> (tile % GROUP) & 1 == 1)
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn len(&self) -> usize {
        self.groups.iter().map(|&group| self.count_in(group)).sum()
    }

    pub fn count_in(&self, group: usize) -> usize {
        self.words[group].count_ones() as usize
    }

    /// The groups that have members.
    pub fn groups(&self) -> &[usize] {
        &self.groups
    }

    pub fn sort_groups(&mut self) {
        self.groups.sort_unstable();
    }

    #[inline]
    pub fn members(&self, group: usize) -> impl Iterator<Item = usize> + use<> {
        set_bits(self.words[group]).map(move |bit| group * GROUP + bit)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().flat_map(|&group| self.members(group))
    }

    /// Moves all of the other set's members into this one.
    pub fn take_from(&mut self, other: &mut Self) {
        for group in other.groups.drain(..) {
            self.insert_members(group, std::mem::take(&mut other.words[group]));
        }
    }

    pub fn clear(&mut self) {
        self.groups.drain(..).for_each(|group| self.words[group] = 0);
    }
}

#[inline]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
