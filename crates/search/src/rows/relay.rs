//! Walks on all threads, with the same outcome as on one.
//!
//! Turns wait in a line. Threads start them in that order and end them in any, but each is absorbed
//! only when all before it have been, and only then does the line grow. So the frontier sees one
//! sequence of events, and no thread waits for another while there is a turn to start.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use ca_stepper::{Budget, Stop};

use super::conditions::Conditions;
use super::frontier::{Frontier, Turn};
use super::graph::{Graph, Path};
use super::lattice::Lattice;
use super::walk::{Task, Walk, Walker};

/// The work after which the line is left to run out: some tenths of a second.
const WORK_PER_RELAY: u64 = 1 << 21;

/// What no walk changes.
pub(super) struct Relay<'a> {
    pub lattice: &'a Lattice,
    pub conditions: &'a Conditions,
    pub walker: &'a dyn Walker,
    /// The bytes that the probes and the graph should stay within.
    pub room: usize,
    pub budget: &'a Budget,
}

struct Line<'a> {
    frontier: &'a mut Frontier,
    graph: &'a mut Graph,
    turns: VecDeque<(Turn, Option<Walk>)>,
    /// How many turns have been absorbed, and how many started.
    absorbed: usize,
    started: usize,
    idle_threads: usize,
    last_work: u64,
    ships: Vec<Path>,
    stop: Option<Stop>,
}

impl Relay<'_> {
    /// Walks for a while, and gives the ships met. Walks that are stopped will be made again.
    pub fn run(&self, frontier: &mut Frontier, graph: &mut Graph) -> (Vec<Path>, Option<Stop>) {
        let mut line = Line {
            last_work: frontier.work.saturating_add(WORK_PER_RELAY),
            frontier,
            graph,
            turns: VecDeque::new(),
            absorbed: 0,
            started: 0,
            idle_threads: rayon::current_num_threads() - 1,
            ships: Vec::new(),
            stop: None,
        };
        self.lengthen(&mut line);
        let line = Mutex::new(line);
        rayon::in_place_scope(|scope| self.serve(&line, scope));
        let Line { frontier, graph, turns, ships, stop, .. } =
            line.into_inner().unwrap_or_else(PoisonError::into_inner);
        turns.into_iter().rev().for_each(|(turn, _)| frontier.put_back(turn));
        if frontier.is_overgrown(graph, self.room) {
            frontier.prune(graph, self.conditions, self.room);
        }
        (ships, stop)
    }

    /// Takes turns until none is left to start, and calls in another thread if there are more.
    fn serve<'s>(&'s self, line: &'s Mutex<Line>, scope: &rayon::Scope<'s>) {
        let lock = || line.lock().unwrap_or_else(PoisonError::into_inner);
        let mut number = 0;
        let mut exchange = |walk: Option<Walk>| -> Option<Task> {
            let line_now = &mut *lock();
            if walk.is_some() {
                line_now.turns[number - line_now.absorbed].1 = walk;
                self.absorb(line_now);
            }
            number = line_now.started;
            let place = number - line_now.absorbed;
            let Some((turn, _)) = line_now.turns.get(place).filter(|_| line_now.stop.is_none())
            else {
                line_now.idle_threads += 1;
                return None;
            };
            line_now.started += 1;
            if line_now.idle_threads > 0 && place + 1 < line_now.turns.len() {
                line_now.idle_threads -= 1;
                scope.spawn(move |scope| self.serve(line, scope));
            }
            Some(turn.task(line_now.graph, self.lattice))
        };
        let space = (self.lattice, self.conditions);
        if let Err(stop) = self.walker.walk_all(space, &mut exchange, self.budget) {
            lock().stop = Some(stop);
        }
    }

    fn absorb(&self, line: &mut Line) {
        while let Some((turn, Some(walk))) = line.turns.pop_front_if(|it| it.1.is_some()) {
            line.absorbed += 1;
            let space = (self.lattice, self.conditions);
            line.ships.extend(line.frontier.absorb(turn, walk, line.graph, space));
            let is_over = line.frontier.work >= line.last_work
                || !line.ships.is_empty()
                || line.frontier.is_overgrown(line.graph, self.room);
            if !is_over {
                self.lengthen(line);
            }
        }
    }

    fn lengthen(&self, line: &mut Line) {
        while let Some(turn) = line.frontier.take(self.lattice, self.room) {
            line.turns.push_back((turn, None));
        }
    }
}
