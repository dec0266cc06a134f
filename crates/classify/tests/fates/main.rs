//! The classifier against published answers, and against plain simulation.

mod company;
mod engines;
mod escapes;
mod families;
mod grids;
mod known;
mod limits;
mod objects;
mod soups;
mod statistics;
mod support;
