//! Groups cells by their shared past, which joins an object's sparks and distant parts to it.

use ca_pattern::{Cell, Cells, CellsBuilder};
use ca_stepper::Reservation;

use super::sleepers::{Member, Sleepers};
use crate::cells::{Clusters, Dynamics, Offset, Pile, UnionFind, difference};
use crate::effort::{Effort, Halt};

/// How near cells must come to be of one family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kinship {
    /// Within contact, so that families cannot have affected each other.
    Contact,
    /// As neighbours, which keeps the ships of a dense stream apart.
    Neighbours,
}

/// The generations that are laid over each other to look for contact. That saves work, but joins
/// a ship to what it has only just passed.
const STRETCH: u64 = 8;
/// More cells than this could not be gone through between two looks at the clock.
const MAX_POPULATION: u64 = 1 << 22;
/// In a shorter trace nothing is put to sleep.
const LEAST_FOR_SLEEP: u64 = 64;

/// Which cells of the first and the last of some generations came near each other meanwhile.
pub(crate) struct Lineage {
    first: Vec<Member>,
    last: Vec<Member>,
    sets: UnionFind,
    _memory: Reservation,
}

/// The family of each cell of one generation.
pub(crate) struct Families {
    members: Vec<Member>,
    pub count: usize,
}

impl Lineage {
    /// Follows the cells for this many generations, at least one.
    pub fn trace(
        dynamics: &Dynamics,
        start: &Cells,
        odd: bool,
        generations: u64,
        kinship: Kinship,
        effort: &mut Effort,
    ) -> Result<Self, Halt> {
        let (stretch, gap) = match kinship {
            Kinship::Contact => (STRETCH, dynamics.contact()),
            Kinship::Neighbours => (1, dynamics.contact() / 2),
        };
        let may_sleep = stretch == STRETCH
            && generations >= LEAST_FOR_SLEEP
            && dynamics.free_axes() == [true; 2];
        let mut sleepers = Sleepers::new((STRETCH as i64 / 2 + 1) * dynamics.contact());
        let mut memory = effort.budget().reserve(0)?;
        let (mut first, mut awake, mut sets) = (Vec::new(), Vec::new(), UnionFind::default());
        let (mut cells, mut now) = (start.clone(), 0);
        while now < generations {
            // Any short stretch comes first, so that sleepers are in phase at the end.
            let length = (generations - now - 1) % stretch + 1;
            if cells.population() > MAX_POPULATION {
                return Err(Halt::Spent);
            }
            let before = cells.clone();
            let mut pile = Pile::default();
            pile.add(&cells);
            for generation in now..now + length {
                effort.spend(Effort::of(&cells))?;
                cells = dynamics.step_within(&cells, dynamics.parity(odd, generation), effort)?;
                pile.add(&cells);
            }
            let members = start.population() + cells.population() + sleepers.population;
            memory.resize(2 * size_of::<Member>() * members as usize)?;
            let envelope = pile.finish();
            let clusters = Clusters::new(&envelope, gap, dynamics.free_axes(), effort.budget())?;

            // Every cell has a parent in its cluster, so no family is ever founded later.
            let mut heads: Vec<Option<usize>> = vec![None; clusters.len()];
            if now == 0 {
                sets = UnionFind::new(clusters.len());
                first = clusters.label(&before).collect();
                heads = (0..clusters.len()).map(Some).collect();
            }
            for ((_, member), (_, cluster)) in awake.drain(..).zip(clusters.label(&before)) {
                sets.join(*heads[cluster].get_or_insert(member), member);
            }
            let placed = clusters.label(&cells);
            let member = |(cell, cluster): Member| (cell, heads[cluster].unwrap_or(0));
            now += length;
            if !may_sleep || length < stretch {
                awake.extend(placed.map(member));
                continue;
            }

            let mut is_restless = vec![false; clusters.len()];
            for (_, cluster) in clusters.label(&difference(&before, &cells, [0, 0])) {
                is_restless[cluster] = true;
            }
            let placed: Vec<Member> = placed.collect();
            let restless = placed.iter().filter(|&&(_, cluster)| is_restless[cluster]);
            let stirred = sleepers.squares_of(restless.map(|&(cell, _)| cell));
            let beds: Vec<Option<usize>> = (0..clusters.len())
                .map(|cluster| (!is_restless[cluster]).then(|| clusters.bounds(cluster)))
                .map(|bounds| sleepers.make_room(bounds?, &stirred))
                .collect();
            for (cell, cluster) in placed {
                match beds[cluster] {
                    Some(bed) => sleepers.add(bed, member((cell, cluster))),
                    None => awake.push(member((cell, cluster))),
                }
            }
            sleepers.wake(&stirred, &mut awake);
            awake.sort_by_key(|(cell, _)| (cell.y, cell.x));
            cells = awake.iter().map(|&(cell, _)| cell).collect();
            if cells.is_empty() {
                break;
            }
        }
        awake.extend(sleepers.into_members());
        awake.sort_by_key(|(cell, _)| (cell.y, cell.x));
        Ok(Self { first, last: awake, sets, _memory: memory })
    }

    /// The last generation, cut into its families.
    pub fn parts(self) -> Vec<Cells> {
        Families::new(&self.last, &self.sets).parts()
    }

    /// The families of the first generation over all time, where it has come back moved by `shift`.
    ///
    /// The trace then repeats for ever, so each such cell is of the family that it comes back in.
    pub fn closed(&self, shift: Offset, comes_back: impl Fn(Cell) -> bool) -> Families {
        let mut sets = self.sets.clone();
        for &(cell, member) in self.first.iter().filter(|&&(cell, _)| comes_back(cell)) {
            if let Some(later) = find(&self.last, cell.x + shift[0], cell.y + shift[1]) {
                sets.join(member, later);
            }
        }
        Families::new(&self.first, &sets)
    }
}

impl Families {
    /// Numbered in the reading order of their first cells.
    fn new(members: &[Member], sets: &UnionFind) -> Self {
        let (labels, mut numbers, mut count) = (sets.labels(), vec![None; sets.sets()], 0);
        let number = |&(cell, member): &Member| {
            let number = *numbers[labels[member]].get_or_insert(count);
            count = count.max(number + 1);
            (cell, number)
        };
        Self { members: members.iter().map(number).collect(), count }
    }

    /// The family of the cell at this place, if there is one.
    pub fn at(&self, x: i64, y: i64) -> Option<usize> {
        find(&self.members, x, y)
    }

    /// The cells of each family.
    pub fn parts(&self) -> Vec<Cells> {
        let mut parts = vec![CellsBuilder::default(); self.count];
        for &(cell, family) in &self.members {
            parts[family].add(cell.x, cell.y, cell.state);
        }
        parts.into_iter().map(CellsBuilder::finish).collect()
    }
}

fn find(members: &[Member], x: i64, y: i64) -> Option<usize> {
    let index = members.binary_search_by_key(&(y, x), |(cell, _)| (cell.y, cell.x)).ok()?;
    Some(members[index].1)
}
