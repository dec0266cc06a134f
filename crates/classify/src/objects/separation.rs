//! Takes a pattern apart as it stands, whether or not its parts will later meet.
//!
//! Most objects are one cluster that recurs alone. The others have sparks or distant parts, which
//! show as clusters that do not recur. To gather those, the pattern is run forward, and each body
//! found there is run backward: if that gives exactly some of the clusters, they are one body.

use ca_pattern::Cells;
use ca_stepper::{Budget, Stop};

use crate::ash::{Ash, Body, Finder, Kinship, Outlook, Survey};
use crate::cells::{Clusters, union};
use crate::effort::{Effort, Halt};
use crate::velocity::Velocity;

/// The periods that are looked for, in turn.
const HORIZONS: [u64; 4] = [8, Finder::QUICK_HORIZON, 256, 2048];
/// No horizon is tried that would take more work than this.
const MAX_WORK: u64 = 1 << 23;
/// Every set of a cluster's islands is tried if it has at most this many, unless the pattern has so
/// many restless clusters that it is plainly chaos.
const MAX_ISLANDS: usize = 8;
const MAX_THOROUGH_CLUSTERS: usize = 256;

/// Bodies that each recur alone, and the rest. Together they are exactly the cells, on the plane.
pub(super) fn separate(
    finder: &mut Finder,
    cells: &Cells,
    odd: bool,
    budget: &Budget,
) -> Result<Survey, Stop> {
    let clusters = Clusters::new(cells, finder.dynamics.contact(), [true; 2], budget)?;
    let pieces = pieces(&clusters);
    let (owners, bodies) = (vec![None; pieces.len()], Vec::new());
    let mut separation =
        Separation { finder, cells, odd, budget, clusters, pieces, owners, bodies };
    for piece in 0..separation.pieces.len() {
        let cells = separation.pieces[piece].clone();
        if let Some(body) = separation.quick_body(&cells)? {
            separation.assign(body, vec![piece]);
        }
    }
    for horizon in HORIZONS {
        if !separation.owners.contains(&None) && !separation.may_hold_a_loop()? {
            break;
        }
        separation.gather(cells, horizon)?;
        // A ship that is about to strike hides what it strikes.
        let is_ship = |body: &&Body| body.velocity() != Velocity::REST;
        if separation.owners.contains(&None) && separation.bodies().any(|body| is_ship(&body)) {
            let ships = separation.bodies().filter(is_ship).cloned().collect();
            let ships = Ash { bodies: ships, odd }.cells_at(&separation.finder.dynamics, 0);
            separation.gather(&(cells - &ships), horizon)?;
        }
    }
    separation.finish()
}

fn pieces(clusters: &Clusters) -> Vec<Cells> {
    (0..clusters.len()).map(|cluster| clusters.cells(cluster, [0, 0])).collect()
}

struct Separation<'a> {
    finder: &'a mut Finder,
    cells: &'a Cells,
    odd: bool,
    budget: &'a Budget,
    clusters: Clusters<'a>,
    /// Each cluster's cells, and the body that it is part of.
    pieces: Vec<Cells>,
    owners: Vec<Option<usize>>,
    /// Each body with its number of clusters, until a larger one takes them over.
    bodies: Vec<Option<(Body, usize)>>,
}

impl Separation<'_> {
    fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().flatten().map(|(body, _)| body)
    }

    fn assign(&mut self, body: Body, pieces: Vec<usize>) {
        for &piece in &pieces {
            if let Some(former) = self.owners[piece].replace(self.bodies.len()) {
                self.bodies[former] = None;
            }
        }
        self.bodies.push(Some((body, pieces.len())));
    }

    fn quick_body(&mut self, cells: &Cells) -> Result<Option<Body>, Stop> {
        self.budget.check()?;
        let effort = &mut Effort::new(u64::MAX, self.budget);
        let found = self.finder.body(cells, self.odd, Finder::QUICK_HORIZON, effort);
        Ok(Halt::into_option(found)?.flatten())
    }

    /// Whether bodies meet both before and after now, as the gliders and reflectors of one
    /// oscillator do.
    fn may_hold_a_loop(&self) -> Result<bool, Stop> {
        let mut bodies: Vec<Body> = self.bodies().cloned().collect();
        bodies.sort_by_key(Body::velocity);
        let (ash, dynamics) = (Ash { bodies, odd: self.odd }, &self.finder.dynamics);
        let effort = &mut Effort::new(MAX_WORK, self.budget);
        let longest = HORIZONS[HORIZONS.len() - 1];
        let meets_twice = ash.last_clash(dynamics, -(longest as i64), effort).and_then(|past| {
            let is_soon = |outlook| matches!(outlook, Outlook::Clash(after) if after <= longest);
            Ok(past.is_some() && is_soon(ash.outlook(dynamics, effort)?))
        });
        Ok(Halt::into_option(meets_twice)? == Some(true))
    }

    /// Joins the clusters of each body that `cells` shows after this many generations.
    fn gather(&mut self, cells: &Cells, horizon: u64) -> Result<(), Stop> {
        let least_work = 3 * horizon * Effort::of(cells);
        if least_work > MAX_WORK {
            return Ok(());
        }
        // What grows to many times its size is no periodic body.
        let effort = &mut Effort::new(8 * least_work + (1 << 14), self.budget);
        let survey = self.finder.survey(cells, self.odd, horizon, Kinship::Contact, effort);
        for later in Halt::into_option(survey)?.into_iter().flat_map(|survey| survey.bodies) {
            let now = later.cells_at(&self.finder.dynamics, -(horizon as i64));
            let Some(pieces) = self.pieces_of(&now) else { continue };
            let velocity =
                |piece: &usize| Some(self.bodies[self.owners[*piece]?].as_ref()?.0.velocity());
            if pieces.iter().all(|piece| velocity(piece) == Some(later.velocity())) {
                continue;
            }
            let effort = &mut Effort::new(u64::MAX, self.budget);
            let found = self.finder.body(&now, self.odd, later.orbit.period, effort);
            if let Some(body) = Halt::into_option(found)?.flatten() {
                self.assign(body, pieces);
            }
        }
        Ok(())
    }

    /// The clusters that make up exactly these cells, if that leaves no body in part.
    fn pieces_of(&self, cells: &Cells) -> Option<Vec<usize>> {
        let piece_at = |x, y| (self.cells.get(x, y) != 0).then(|| self.clusters.label_at(x, y));
        let mut pieces: Vec<_> =
            cells.iter().map(|at| piece_at(at.x, at.y)).collect::<Option<_>>()?;
        pieces.sort_unstable();
        pieces.dedup();
        let mut owners: Vec<usize> = pieces.iter().filter_map(|&it| self.owners[it]).collect();
        owners.sort_unstable();
        let is_whole =
            |own: &[usize]| self.bodies[own[0]].as_ref().is_some_and(|it| it.1 == own.len());
        let is_exact = union(pieces.iter().map(|&piece| &self.pieces[piece])) == *cells;
        (is_exact && owners.chunk_by(|a, b| a == b).all(is_whole)).then_some(pieces)
    }

    /// The bodies of a cluster that is only objects about to strike or pass each other. With
    /// `is_thorough`, a body may be any few of its islands.
    fn close_bodies(
        &mut self,
        cluster: &Cells,
        is_thorough: bool,
    ) -> Result<Option<Vec<Body>>, Stop> {
        let islands = pieces(&Clusters::new(
            cluster,
            self.finder.dynamics.contact() / 2,
            [true; 2],
            self.budget,
        )?);
        let (mut bodies, mut rest) = (Vec::new(), Vec::new());
        for island in islands {
            match self.quick_body(&island)? {
                Some(ship) if ship.velocity() != Velocity::REST => bodies.push(ship),
                _ => rest.push(island),
            }
        }
        rest.sort_by_key(Cells::population);
        while !rest.is_empty() {
            // Sets of islands as bits, each with the largest island, and the smaller sets first.
            let (largest, all) = (rest.len() - 1, union(&rest));
            if let Some(body) = self.quick_body(&all)? {
                bodies.push(body);
                break;
            }
            let others = if is_thorough && rest.len() <= MAX_ISLANDS { 1 << largest } else { 1 };
            let mut sets: Vec<u32> = (0..others).collect();
            sets.sort_by_key(|set| set.count_ones());
            let has = |set: u32, at: usize| at == largest || at < MAX_ISLANDS && set >> at & 1 == 1;
            let mut found = None;
            for set in sets {
                let chosen = rest.iter().enumerate().filter(|&(at, _)| has(set, at));
                found = self.quick_body(&union(chosen.map(|it| it.1)))?.map(|body| (body, set));
                if found.is_some() {
                    break;
                }
            }
            let Some((body, set)) = found else { return Ok(None) };
            bodies.push(body);
            rest = (0..).zip(rest).filter(|it| !has(set, it.0)).map(|it| it.1).collect();
        }
        Ok(Some(bodies))
    }

    fn finish(mut self) -> Result<Survey, Stop> {
        let mut survey = Survey { bodies: self.bodies().cloned().collect(), restless: Vec::new() };
        let restless = self.owners.iter().filter(|owner| owner.is_none()).count();
        let is_thorough = restless <= MAX_THOROUGH_CLUSTERS;
        for (index, piece) in std::mem::take(&mut self.pieces).into_iter().enumerate() {
            if self.owners[index].is_none() {
                match self.close_bodies(&piece, is_thorough)? {
                    Some(bodies) => survey.bodies.extend(bodies),
                    None => survey.restless.push(piece),
                }
            }
        }
        if !is_thorough {
            return Ok(survey);
        }

        // An object of several clusters is still in pieces if a ship is in contact with one of them.
        let (rest, contact) = (union(&survey.restless), self.finder.dynamics.contact());
        for group in pieces(&Clusters::new(&rest, 2 * contact, [true; 2], self.budget)?) {
            if !survey.restless.contains(&group)
                && let Some(bodies) = self.close_bodies(&group, false)?
            {
                survey.bodies.extend(bodies);
                survey.restless.retain(|piece| (piece & &group).is_empty());
            }
        }
        Ok(survey)
    }
}
