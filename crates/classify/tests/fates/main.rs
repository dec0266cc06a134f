//! The classifier against published answers, and against plain simulation.

mod engines;
mod escapes;
mod grids;
mod known;
mod objects;
mod soups;
mod statistics;
mod support;
