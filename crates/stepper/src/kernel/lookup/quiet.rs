//! Quiet states: a set, 0 among them, such that no cell changes whose whole neighbourhood has only
//! these. The colours of an ant's floor are quiet, and so is a wire without signals.

use ca_rule::Diagram;
use fearless_simd::{Simd, SimdBase, u32x8};

/// Aligned ranges of states: each is those whose planes from this one on equal this state's.
pub struct Quiet(Vec<(usize, u8)>);

impl Quiet {
    pub fn new(diagram: &Diagram) -> Self {
        let states = quiet_states(diagram);
        let range = |&state: &u8| {
            let is_whole = |&plane: &usize| {
                let first = usize::from(state) >> plane << plane;
                (first..diagram.states().min(first + (1 << plane)))
                    .all(|it| states.contains(&(it as u8)))
            };
            let plane = (0..8).take_while(is_whole).last().unwrap_or(0);
            (plane, state >> plane << plane)
        };
        let mut ranges: Vec<_> = states.iter().map(range).collect();
        ranges.dedup();
        Self(ranges)
    }

    /// The cells of one row of vectors, given as each plane's, that are in any other state.
    #[inline(always)]
    pub fn others<S: Simd>(&self, simd: S, planes: &[u32x8<S>]) -> u32x8<S> {
        let mut others = u32x8::splat(simd, u32::MAX);
        for &(lowest, state) in &self.0 {
            let mut differs = u32x8::splat(simd, 0);
            for (plane, &cells) in planes.iter().enumerate().skip(lowest) {
                differs |= if state >> plane & 1 == 1 { !cells } else { cells };
            }
            others &= differs;
        }
        others
    }
}

fn quiet_states(diagram: &Diagram) -> Vec<u8> {
    let states = diagram.states();
    let Some((centre, neighbours)) = diagram.centre_and_neighbours() else { return vec![0] };
    let is_quiet = |set: &[u8]| {
        let mut nodes = vec![0_u32];
        for level in neighbours {
            let children = |&node: &u32| {
                set.iter()
                    .map(move |&state| level.children[node as usize * states + usize::from(state)])
            };
            nodes = nodes.iter().flat_map(children).collect();
            nodes.sort_unstable();
            nodes.dedup();
        }
        nodes.iter().all(|&node| {
            let next = &centre.children[node as usize * states..];
            set.iter().all(|&state| next[usize::from(state)] == state.into())
        })
    };
    let mut quiet = vec![0];
    for state in 1..states {
        quiet.push(state as u8);
        if !is_quiet(&quiet) {
            quiet.pop();
        }
    }
    quiet
}
