//! Disjoint sets of small numbers.

/// Sets whose representative is their least member, so that results follow reading order.
#[derive(Clone, Debug, Default)]
pub(crate) struct UnionFind {
    parents: Vec<u32>,
    sets: usize,
}

impl UnionFind {
    pub fn new(members: usize) -> Self {
        Self { parents: (0..members as u32).collect(), sets: members }
    }

    pub fn sets(&self) -> usize {
        self.sets
    }

    #[inline]
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    #[inline]
    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        self.sets -= usize::from(a != b);
    }

    /// Each member's set, with the sets numbered from 0 in order of their least members.
    pub fn labels(&self) -> Vec<usize> {
        let mut labels: Vec<usize> = Vec::with_capacity(self.parents.len());
        let mut next = 0;
        for (member, &parent) in self.parents.iter().enumerate() {
            let is_root = parent as usize == member;
            labels.push(if is_root { next } else { labels[parent as usize] });
            next += usize::from(is_root);
        }
        labels
    }

    /// The items of each set, given one item for each member.
    pub fn groups<T>(&self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut groups: Vec<Vec<T>> = (0..self.sets).map(|_| Vec::new()).collect();
        for (label, item) in self.labels().into_iter().zip(items) {
            groups[label].push(item);
        }
        groups
    }
}
