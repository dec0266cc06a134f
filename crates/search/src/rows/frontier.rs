//! The work that is left, and the order in which it is done.
//!
//! A *probe* is a node with a depth-first walk below it that has paused. Probes are walked on to a
//! common depth, the *horizon*, which then recedes, so short ships tend to come before long ones
//! and no row is tried twice. Most probes die on the way. The others divide: each path that survives
//! becomes a probe of its own, whose node is some way behind the horizon. That *lag* is what keeps
//! the probes few, and nodes are where a loop is noticed.
//!
//! When memory is short, the probes with the furthest horizon go first, which is depth-first.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Row;
use super::conditions::{Conditions, ENDED};
use super::graph::{Graph, NodeId, Path};
use super::lattice::Lattice;
use super::walk::{Task, Walk};

/// How many probes can be away on walks, and how few where each walk takes long.
const AWAY: usize = 256;
const LEAST_AWAY: u64 = 16;
/// With fewer probes than these at a horizon, those that take long are divided for other threads.
const FEW: usize = 48;
/// The work of one walk, which takes about a millisecond. Among few probes it is less, since the
/// other threads may be waiting for it to divide.
const SLICE: u64 = 8192;
const SLICE_AMONG_FEW: u64 = 1024;
/// Each probe must find its place again for each horizon, so there is one for this much work.
const WORK_PER_PROBE: u64 = 1500;
const PROBES: (u64, u64) = (8, 4096);
/// The greatest lag, in strides.
const MAX_LAG: usize = 16;
/// A probe, and what a walk of it can add to the probes and the graph, beyond their rows.
const PROBE_BYTES: usize = 96;
const WALK_BYTES: usize = 1 << 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Probe(NodeId, Vec<Row>);

/// The probes at one horizon.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
struct Level {
    waiting: Vec<Probe>,
    #[serde(skip)]
    away: usize,
}

impl Level {
    fn len(&self) -> usize {
        self.waiting.len() + self.away
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Frontier {
    /// The probes by the position of their horizon.
    probes: BTreeMap<usize, Level>,
    lag: usize,
    /// The nearest horizon, and the work done before it became that.
    level: (usize, u64),
    /// The number of nodes that the last pruning left.
    pruned: usize,
    /// The mean work of the last walks.
    pace: u64,
    pub work: u64,
    pub longest: Path,
}

/// A probe that is away on a walk.
pub(super) struct Turn {
    probe: Probe,
    /// The positions to walk to, at which survivors get their nodes, and of the longest path yet.
    horizon: usize,
    cut: usize,
    record: usize,
    /// Whether what it leaves undone is divided in two.
    divides: bool,
}

impl Turn {
    pub fn task(&self, graph: &Graph, lattice: &Lattice) -> Task {
        let Probe(id, cursor) = self.probe.clone();
        let (flags, position) = (graph.node(id).flags, graph.node(id).position as usize);
        let [horizon, cut, record] =
            [self.horizon, self.cut, self.record].map(|it| it.saturating_sub(position));
        let (history, phase) = (graph.history(id), position % lattice.period);
        let slice = if self.divides { SLICE_AMONG_FEW } else { SLICE };
        Task { history, phase, flags, cursor, horizon, cut, record, slice }
    }
}

/// How far the horizon recedes at a time.
fn stride(lattice: &Lattice) -> usize {
    lattice.period.max(4)
}

fn is_short(graph: &Graph, room: usize) -> bool {
    graph.bytes() > room / 4
}

impl Frontier {
    pub fn new(lattice: &Lattice, starts: usize) -> Self {
        let first = (0..starts as NodeId).map(|start| Probe(start, Vec::new()));
        let (stride, first) = (stride(lattice), Level { waiting: first.collect(), away: 0 });
        Self {
            probes: (starts > 0).then_some((stride, first)).into_iter().collect(),
            lag: stride - 1,
            level: (stride, 0),
            pruned: 0,
            pace: 0,
            work: 0,
            longest: (0, Vec::new()),
        }
    }

    fn all(&self) -> impl Iterator<Item = &Probe> {
        self.probes.values().flat_map(|level| &level.waiting)
    }

    pub fn len(&self) -> usize {
        self.probes.values().map(Level::len).sum()
    }

    /// The position that all paths have been followed to.
    pub fn horizon(&self) -> usize {
        self.level.0
    }

    pub fn bytes(&self, lattice: &Lattice) -> usize {
        self.len() * (PROBE_BYTES + size_of::<Row>() * (MAX_LAG + 3) * stride(lattice))
    }

    /// Whether a saved frontier refers only to what there is.
    pub fn fits(&self, graph: &Graph, most: Row) -> bool {
        let exists =
            |probe: &Probe| graph.nodes.get(probe.0 as usize).is_some_and(|it| it.flags != ENDED);
        let rows = self.all().flat_map(|probe| &probe.1).chain(&self.longest.1);
        self.all().all(exists)
            && { rows }.all(|&row| row <= most)
            && self.probes.iter().all(|(&horizon, level)| horizon < 1 << 30 && level.len() > 0)
            && self.longest.0.max(self.lag) < 1 << 30
    }

    /// The next probe to walk, unless enough are away. The probes and the graph should stay within
    /// `room` bytes.
    pub fn take(&mut self, lattice: &Lattice, room: usize) -> Option<Turn> {
        let away: usize = self.probes.values().map(|level| level.away).sum();
        let is_tight = self.bytes(lattice) > room / 8;
        let affordable = (room / WALK_BYTES / if is_tight { 64 } else { 1 }).max(1);
        let timely = (AWAY as u64 * SLICE / self.pace.max(SLICE)).max(LEAST_AWAY);
        if away >= affordable.min(timely as usize) {
            return None;
        }
        let is_crowded = is_tight || self.len() as u64 > 4 * self.target().max(AWAY as u64 / 4);
        let lag = if is_crowded { MAX_LAG * stride(lattice) } else { self.lag };
        let has_waiting = |(_, level): &(&usize, &mut Level)| !level.waiting.is_empty();
        let (&horizon, level) = match is_tight {
            true => self.probes.iter_mut().rfind(has_waiting),
            // The next horizon keeps the other threads busy while the last walks to this one end.
            false => self.probes.iter_mut().take(1 + usize::from(away < FEW)).find(has_waiting),
        }?;
        let probe = level.waiting.pop()?;
        level.away += 1;
        let (cut, record) = (horizon.saturating_sub(lag), self.longest.0 + self.longest.1.len());
        Some(Turn { probe, horizon, cut, record, divides: level.len() < FEW && !is_tight })
    }

    /// Takes back a probe as it was.
    pub fn put_back(&mut self, turn: Turn) {
        let level = self.probes.entry(turn.horizon).or_default();
        level.away -= 1;
        level.waiting.push(turn.probe);
    }

    /// Turns what a probe met on its walk into probes, and gives its ships.
    pub fn absorb(
        &mut self,
        Turn { probe: Probe(id, _), horizon, cut, divides, .. }: Turn,
        walk: Walk,
        graph: &mut Graph,
        (lattice, conditions): (&Lattice, &Conditions),
    ) -> Vec<Path> {
        let position = graph.node(id).position as usize;
        self.work += walk.work;
        self.pace = self.pace - self.pace / 16 + walk.work / 16;
        if position + walk.longest.len() > self.longest.0 + self.longest.1.len() {
            self.longest = graph.path(id, &walk.longest);
        }
        let mut ships = Vec::new();
        for (path, is_ship) in walk.paths {
            let depth = if is_ship { path.len() } else { cut.saturating_sub(position) };
            let node = graph.extend(id, &path[..depth], conditions);
            if is_ship {
                ships.push(graph.path(id, &path));
            } else if let Some(node) = node {
                let next = self.probes.entry(horizon + stride(lattice)).or_default();
                next.waiting.push(Probe(node, path[depth..].to_vec()));
            }
        }
        let level = self.probes.entry(horizon).or_default();
        level.away -= 1;
        if let Some(mut cursor) = walk.rest {
            if let Some(fork) = walk.fork.filter(|_| divides) {
                let node = graph.extend(id, &cursor[..=fork], conditions);
                let below = cursor.split_off(fork + 1);
                level.waiting.extend(node.map(|node| Probe(node, below)));
                cursor[fork] += 1;
            }
            level.waiting.push(Probe(id, cursor));
        }
        if level.len() == 0 {
            self.probes.remove(&horizon);
            self.adapt(stride(lattice));
        }
        ships
    }

    /// How many probes the work at this horizon pays for.
    fn target(&self) -> u64 {
        (self.work.saturating_sub(self.level.1) / WORK_PER_PROBE).clamp(PROBES.0, PROBES.1)
    }

    /// Once all probes have reached a horizon, sets the lag for the next.
    fn adapt(&mut self, stride: usize) {
        let Some(&nearest) = self.probes.keys().next().filter(|&&it| it != self.level.0) else {
            return;
        };
        let (probes, target) = (self.len() as u64, self.target());
        if probes > target {
            self.lag = (self.lag + stride - 1).min(MAX_LAG * stride);
        } else if 2 * probes < target {
            self.lag = self.lag.saturating_sub(stride / 2);
        }
        self.level = (nearest, self.work);
    }

    /// Whether the graph has grown enough to be worth pruning.
    pub fn is_overgrown(&self, graph: &Graph, room: usize) -> bool {
        let growth = if is_short(graph, room) { self.pruned / 8 } else { self.pruned.max(1 << 16) };
        graph.nodes.len().saturating_sub(self.pruned) > growth
    }

    /// Forgets dead ends, while no probe is away. Loops that lead nowhere are worth remembering,
    /// unless memory is short.
    pub fn prune(&mut self, graph: &mut Graph, conditions: &Conditions, room: usize) {
        let is_short = is_short(graph, room);
        let probed = self.all().map(|Probe(id, cursor)| graph.follow(*id, cursor, conditions));
        let joined = graph.joins.iter().filter(|_| !is_short).map(|&(_, _, to)| to);
        let wanted: Vec<NodeId> = probed.chain(joined).collect();
        let numbers = graph.prune(wanted.into_iter());
        let probes = self.probes.values_mut().flat_map(|level| &mut level.waiting);
        probes.for_each(|probe| probe.0 = numbers[probe.0 as usize]);
        self.pruned = graph.nodes.len();
    }
}
