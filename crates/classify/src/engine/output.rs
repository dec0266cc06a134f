//! What a proven engine emits, which decides what it is called.

use std::collections::BTreeMap;
use std::sync::Arc;

use ca_pattern::{Cells, Rect};

use super::Proof;
use crate::ash::{Body, Finder, Kinship, Survey};
use crate::cells::Pile;
use crate::effort::Halt;
use crate::fate::Inquiry;
use crate::velocity::Velocity;
use crate::{Kind, Object, ObjectCounts};

/// The most work that goes into finding the oscillators that merely stand beside a gun.
const BYSTANDER_ALLOWANCE: u64 = 1 << 22;

pub(super) struct Output {
    pub kind: Kind,
    /// What has settled by `generation`, outside the engine.
    pub objects: ObjectCounts,
    pub generation: u64,
    /// The cells of stationary objects that never touch a gun.
    pub bystanders: Cells,
    /// What is added in the period of the proof, if that is separate objects.
    emitted: Option<Vec<(Arc<Object>, u64)>>,
}

impl Output {
    /// `None` if the streams do not flow away from the proof's point of view.
    pub fn of(inquiry: &mut Inquiry, proof: &Proof) -> Result<Option<Self>, Halt> {
        let engine = Velocity::new(proof.shift, proof.period);
        let restless = |survey: &Survey| survey.restless.iter().map(Cells::population).sum::<u64>();
        let mut horizon = Finder::QUICK_HORIZON.min(proof.period);
        // What is emitted has a period that divides the proof's, but mostly a far shorter one.
        let mut kinship = Kinship::Contact;
        let (before, after) = loop {
            let before = survey(inquiry, proof.time, horizon, kinship)?;
            let after = survey(inquiry, proof.time + proof.period, horizon, kinship)?;
            (horizon, kinship) = match kinship {
                _ if restless(&before) == restless(&after) => break (before, after),
                Kinship::Contact => (horizon, Kinship::Neighbours),
                _ if horizon == proof.period => break (before, after),
                _ => (proof.period.min(4 * horizon), Kinship::Contact),
            };
        };

        // The engine and all near it are the same in both, and cancel.
        let mut added: BTreeMap<(Velocity, String), (Arc<Object>, i64)> = BTreeMap::new();
        for (survey, sign) in [(&before, -1), (&after, 1)] {
            for object in inquiry.catalogue().objects_of(&survey.bodies) {
                let key = (object.velocity(), object.apgcode().to_owned());
                added.entry(key).or_insert((object, 0)).1 += sign;
            }
        }
        added.retain(|_, (_, count)| *count != 0);
        let velocities: Vec<Velocity> = added.keys().map(|key| key.0).collect();
        let has_wick = restless(&before) != restless(&after);
        let flows_away = |velocity: &Velocity| {
            let relative = [0, 1].map(|axis| {
                i128::from(velocity.shift[axis]) * i128::from(engine.period)
                    - i128::from(engine.shift[axis]) * i128::from(velocity.period)
            });
            let along = |end: [i64; 2]| (0..2).map(|i| relative[i] * i128::from(end[i])).sum();
            proof.growing_ends().any(|end| i128::is_positive(along(end)))
        };
        let kind = match engine == Velocity::REST {
            _ if !velocities.iter().all(flows_away) => return Ok(None),
            true if has_wick && !is_led_by_ships(inquiry, proof)? => return Ok(None),
            true => Kind::Gun,
            false if has_wick || velocities.contains(&Velocity::REST) => Kind::Puffer,
            false => Kind::Rake,
        };

        let bystanders = if kind == Kind::Gun { bystanders(inquiry, proof)? } else { Vec::new() };
        let mut envelopes = Pile::default();
        for Body { orbit, origin } in &bystanders {
            envelopes.add(&orbit.envelope(inquiry.dynamics()).translated(origin[0], origin[1]));
        }
        let ignored = envelopes.finish();
        let mut free = outside_engine(inquiry, proof, &before, &velocities);
        free.retain(|body| kind != Kind::Gun || body.velocity() != Velocity::REST);
        let counts =
            added.into_values().map(|(object, count)| Some((object, count.try_into().ok()?)));
        Ok(Some(Self {
            kind,
            objects: inquiry
                .catalogue()
                .objects_of(bystanders.iter().chain(free))
                .into_iter()
                .collect(),
            generation: proof.time + horizon,
            bystanders: ignored,
            emitted: counts.collect::<Option<_>>().filter(|_| !has_wick),
        }))
    }

    /// What is added in one of this many equal parts of the proof's period.
    pub fn emitted_in(&self, parts: u64) -> Option<ObjectCounts> {
        let share = |(object, count): &(Arc<Object>, u64)| {
            count.is_multiple_of(parts).then(|| (Arc::clone(object), count / parts))
        };
        self.emitted.as_ref()?.iter().map(share).collect::<Option<Vec<_>>>().map(ObjectCounts::of)
    }
}

fn survey(
    inquiry: &mut Inquiry,
    generation: u64,
    horizon: u64,
    kinship: Kinship,
) -> Result<Survey, Halt> {
    let (cells, odd) = (inquiry.cells_at(generation)?, inquiry.parity(generation));
    inquiry.classifier.catalogue.finder.survey(&cells, odd, horizon, kinship, &mut inquiry.effort)
}

/// Whether the front of each stream flies on by itself. Then a stream that does not come apart is
/// still one of ships, and not a wick that its front is stretching.
fn is_led_by_ships(inquiry: &mut Inquiry, proof: &Proof) -> Result<bool, Halt> {
    let (next, odd) = (inquiry.cells_at(proof.time + proof.period)?, inquiry.parity(proof.time));
    let Inquiry { classifier, effort, .. } = inquiry;
    for (front, drift) in proof.arrivals(&next).zip(proof.growing_ends()) {
        let body = classifier.catalogue.finder.body(&front, odd, proof.period, effort)?;
        if body.is_none_or(|body| body.velocity() != Velocity::new(drift, proof.period)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The stationary bodies that nothing comes near in a whole period, and so ever.
fn bystanders(inquiry: &mut Inquiry, proof: &Proof) -> Result<Vec<Body>, Halt> {
    let size = inquiry.cells_at(proof.time)?.words().len() as u64;
    if size.saturating_mul(proof.period) > BYSTANDER_ALLOWANCE {
        return Ok(Vec::new());
    }
    let mut bodies = survey(inquiry, proof.time, proof.period, Kinship::Contact)?.bodies;
    bodies.retain(|body| body.velocity() == Velocity::REST);
    Ok(bodies)
}

/// The bodies that have left the box around the engine. Ships inside it may yet be reflected.
fn outside_engine<'a>(
    inquiry: &Inquiry,
    proof: &Proof,
    survey: &'a Survey,
    emitted: &[Velocity],
) -> Vec<&'a Body> {
    let bounds = |body: &Body| body.cells_at(inquiry.dynamics(), 0).bounds();
    let is_at_engine = |rect: &Rect| !proof.is_near_end(rect.x, rect.y);
    let workings = survey.bodies.iter().filter(|body| !emitted.contains(&body.velocity()));
    let parts = workings.filter_map(bounds).chain(survey.restless.iter().filter_map(Cells::bounds));
    let engine = parts.filter(is_at_engine).reduce(Rect::union);
    let is_outside = |rect: Rect| engine.is_none_or(|engine| !engine.contains(rect.x, rect.y));
    survey.bodies.iter().filter(|body| bounds(body).is_some_and(is_outside)).collect()
}
