//! How much the readers, the writers and the algebra take on before they refuse.

/// The largest file, in bytes, both as stored and after decompression.
pub const MAX_FILE_BYTES: usize = 512 << 20;

/// The most lines in a file.
pub const MAX_LINES: usize = 1 << 26;

/// The most [`Word`](crate::Word)s in a flat pattern that is read or expanded from a tree. That is
/// 33 million cells that lie far apart, or two billion that lie together.
pub const MAX_WORDS: usize = 1 << 25;

/// The highest level of a macrocell file, whose side is then 2^2048 cells.
pub const MAX_LEVEL: u32 = 2048;

/// The most nodes in a macrocell file.
pub const MAX_NODES: usize = 1 << 24;

/// The most places that [`Pattern::find`](crate::Pattern::find) lists.
pub const MAX_MATCHES: usize = 1 << 22;

/// The most patterns in one file.
pub const MAX_DOCUMENTS: usize = 1 << 20;

/// The most digits in a position or a generation.
pub const MAX_DIGITS: usize = 10_000;
