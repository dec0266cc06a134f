//! Decides the fate of a cellular-automaton pattern, with proof.
//!
//! A [`Classifier`] follows a pattern until it can prove what it becomes. A [`Catalogue`] names
//! what has already settled. Each holds caches for one rule, so keep one per rule and thread.
//!
//! ```
//! use ca_classify::{Classifier, Kind, Limits};
//! use ca_pattern::Cells;
//! use ca_rule::Rule;
//! use ca_stepper::{Budget, Options, Stepper};
//!
//! let r_pentomino: Cells = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)].into_iter().collect();
//! let mut classifier = Classifier::new(&Stepper::new(&Rule::life(), Options::default()));
//! let fate = classifier.classify(&r_pentomino.into(), false, Limits::default(), &Budget::default())?;
//! assert_eq!((fate.kind, fate.proven, fate.preperiod), (Kind::Escaping, true, Some(1103)));
//! assert_eq!(fate.objects.unwrap().count("xq4_153"), 6);
//! # Ok::<(), ca_stepper::LoadError>(())
//! ```

mod analysis;
mod ash;
mod cells;
mod classification;
mod classifier;
mod effort;
mod engine;
mod fate;
mod fronts;
mod growth_power;
mod kind;
mod label;
mod limits;
mod linear;
mod objects;
mod periods;
mod rule_range;
mod statistics;
mod track;
mod velocity;

pub use classification::Classification;
pub use classifier::Classifier;
pub use engine::Engine;
pub use fronts::edge_always_advances;
pub use kind::{Kind, UnknownKind};
pub use limits::Limits;
pub use objects::{
    Catalogue, Object, ObjectCounts, PlacedObject, RewindError, Stability, canonical_apgcode,
};
pub use rule_range::{RuleBounds, RuleRanges};
pub use statistics::{Rotor, Statistics};
pub use velocity::speed_notation;
