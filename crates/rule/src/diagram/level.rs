//! One level of a decision diagram.

/// The nodes that read one cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Level {
    /// Where the cell is, from the centre.
    pub offset: (i8, i8),
    /// At `node * states + state`: a node of the next level, or after the last the next state.
    pub children: Vec<u32>,
}
