//! The ships that run through a join, read off the finished graph.
//!
//! Where two paths reach one window, only the first goes on, and whatever ends it also ends the
//! second. So every ship is a path in the graph, and a loop on such a path makes endlessly many.

use super::Row;
use super::graph::{Graph, Join, NodeId, Path};

/// The part of a graph that leads to the end of a ship.
pub(super) struct Splicer {
    /// Every way from one such node to another, in order.
    edges: Vec<Join>,
    distances: Vec<Option<u32>>,
    pub has_loops: bool,
    /// The joins that have yet to be shown in a ship.
    joins: Vec<Join>,
    listing: Option<Listing>,
}

/// A depth-first walk through all paths of one length, and then of the next.
struct Listing {
    length: u32,
    /// Whether a longer path was met on the way.
    has_longer: bool,
    start: NodeId,
    /// The edges taken, and the next to try after them.
    taken: Vec<usize>,
    next: usize,
}

impl Splicer {
    /// Lists all ships if they are finitely many, or if `endless`. Otherwise one for each join.
    pub fn new(graph: &Graph, endless: bool) -> Self {
        let distances = graph.distances(std::iter::empty());
        let leads_on = |&(_, _, to): &Join| distances[to as usize].is_some();
        let mut joins: Vec<Join> = graph.joins.iter().copied().filter(leads_on).collect();
        let firsts =
            (0..).zip(&graph.nodes).skip(graph.starts).map(|(id, it)| (it.parent, it.row, id));
        let mut edges: Vec<Join> = firsts.filter(leads_on).chain(joins.iter().copied()).collect();
        edges.sort_unstable();
        edges.dedup();
        joins.reverse();
        let mut splicer = Self { edges, distances, has_loops: false, joins, listing: None };
        splicer.has_loops = splicer.finds_loop();
        if !splicer.joins.is_empty() && (endless || !splicer.has_loops) {
            splicer.joins.clear();
            splicer.listing = Some(Listing {
                length: 1,
                has_longer: false,
                start: 0,
                taken: Vec::new(),
                next: 0,
            });
        }
        splicer
    }

    pub fn is_done(&self) -> bool {
        self.joins.is_empty() && self.listing.is_none()
    }

    fn first_edge(&self, from: NodeId) -> usize {
        self.edges.partition_point(|edge| edge.0 < from)
    }

    fn edges_from(&self, from: NodeId) -> &[Join] {
        &self.edges[self.first_edge(from)..self.first_edge(from + 1)]
    }

    /// Whether any edge is left once the nodes that nothing leads to are removed, over and over.
    fn finds_loop(&self) -> bool {
        let mut ways_in = vec![0_u32; self.distances.len()];
        self.edges.iter().for_each(|edge| ways_in[edge.2 as usize] += 1);
        let mut free: Vec<NodeId> =
            (0..).zip(&ways_in).filter(|it| *it.1 == 0).map(|it| it.0).collect();
        while let Some(node) = free.pop() {
            for &(_, _, to) in self.edges_from(node) {
                ways_in[to as usize] -= 1;
                free.extend((ways_in[to as usize] == 0).then_some(to));
            }
        }
        ways_in.iter().any(|&ways| ways > 0)
    }

    /// Does a little work, which may give a ship.
    pub fn advance(&mut self, graph: &Graph) -> Option<Path> {
        if let Some((from, row, mut node)) = self.joins.pop() {
            let mut rows = vec![row];
            let distance = |edge: &&Join| self.distances[edge.2 as usize];
            while let Some(&(_, row, to)) = self.edges_from(node).iter().min_by_key(distance) {
                rows.push(row);
                node = to;
            }
            return Some(graph.path(from, &rows));
        }
        let mut listing = self.listing.take()?;
        let ship = self.list(&mut listing, graph);
        if listing.start as usize == graph.starts {
            listing.has_longer.then_some(())?;
            listing = Listing {
                length: listing.length + 1,
                has_longer: false,
                start: 0,
                next: 0,
                ..listing
            };
        }
        self.listing = Some(listing);
        ship
    }

    fn list(&self, listing: &mut Listing, graph: &Graph) -> Option<Path> {
        let Listing { length, has_longer, start, taken, next } = listing;
        let node = taken.last().map_or(*start, |&edge| self.edges[edge].2);
        let Some(&(_, row, to)) = self.edges.get(*next).filter(|edge| edge.0 == node) else {
            *start += NodeId::from(taken.is_empty());
            *next = taken.pop().map_or_else(|| self.first_edge(*start), |edge| edge + 1);
            return None;
        };
        let distance = self.distances[to as usize].unwrap_or_default();
        let shortest = taken.len() as u32 + 1 + distance;
        *has_longer |= shortest > *length;
        if shortest <= *length && distance > 0 {
            taken.push(std::mem::replace(next, self.first_edge(to)));
            return None;
        }
        *next += 1;
        let rows =
            || taken.iter().map(|&edge| self.edges[edge].1).chain([row]).collect::<Vec<Row>>();
        (shortest == *length).then(|| graph.path(*start, &rows()))
    }
}
