//! Golly's macrocell files, which stay trees.

use num_bigint::BigInt;

use super::draft::{Draft, Role, tag};
use super::lines::{Line, Lines};
use super::{Document, ReadError};
use crate::limits::{MAX_LEVEL, MAX_NODES};
use crate::planes::{self, Planes};
use crate::text::after;
use crate::{Pattern, Point, Tree, TreeBuilder};

/// A node of the file.
#[derive(Clone, Copy)]
struct Square {
    level: u16,
    is_used: bool,
    /// Its place in the tree or, below the level of a leaf, in `Nodes::small`.
    index: u32,
}

#[derive(Default)]
struct Nodes {
    builder: TreeBuilder,
    squares: Vec<Square>,
    /// The states of 2x2 and 4x4 squares, in rows of four.
    small: Vec<[u8; 16]>,
    /// What counting the population will take, as its sums grow with the level.
    count_bytes: usize,
}

pub(super) fn read(lines: Lines) -> Result<Document, ReadError> {
    let (mut draft, mut nodes) = (Draft::default(), Nodes::default());
    let mut last = None;
    let role = |text: &str| match text.as_bytes() {
        [b'.' | b'*' | b'$', ..] => Role::Data,
        [b'[', ..] if after(text, "[M2]").is_some() => Role::Comment,
        _ => Role::by_alphabet(text, |byte| byte.is_ascii_digit()),
    };
    draft.walk(lines, "a node", role, |draft, line, role| {
        match (role, tag(line.text)) {
            (Role::Data, _) => {
                nodes.read(line)?;
                last = Some(*line);
            }
            (Role::Blank, _) => {}
            _ if line.text.starts_with('[') => {}
            (_, (Some('R'), rule)) => draft.set_rule(line, rule),
            (_, (Some('G'), count)) => draft.document.generation = line.generation(count.trim())?,
            _ if line.text.starts_with("#FRAMES") => {
                draft.warn(line, "this is a timeline; only its last frame is read");
            }
            _ if line.text.starts_with("#FRAME") => {}
            _ => draft.note(line),
        }
        Ok(())
    })?;
    let roots = nodes.squares.iter().filter(|square| !square.is_used).count();
    if let Some(last) = last.filter(|_| roots > 1) {
        let message = "nodes are no part of this last one, so the file may have been cut short";
        draft.warn(&last, &format!("{} {message}", roots - 1));
    }
    draft.set_pattern(nodes.finish(), None);
    Ok(draft.finish())
}

impl Nodes {
    fn read(&mut self, line: &Line) -> Result<(), ReadError> {
        let (level, index) = match line.text.starts_with(['.', '*', '$']) {
            true => (Tree::LEAF_LEVEL, self.builder.leaf(&[leaf(line)?])),
            false => self.read_branch(line)?,
        };
        self.count_bytes += if level < 32 { 0 } else { 64 + level as usize / 4 };
        if self.squares.len() == MAX_NODES || self.count_bytes > 16 * MAX_NODES {
            let message = format!(
                "the file is over the limit of {MAX_NODES} nodes, with huge ones counting for several"
            );
            return Err(line.over_limit(line.text, message));
        }
        self.squares.push(Square { level: level as u16, is_used: false, index });
        Ok(())
    }

    fn read_branch(&mut self, line: &Line) -> Result<(u32, u32), ReadError> {
        let mut fields = line.text.split_ascii_whitespace();
        let mut next = |expected| {
            let field = fields.next().unwrap_or(line.end());
            field.parse::<u32>().map(|it| (it, field)).map_err(|_| line.unexpected(field, expected))
        };
        let (level, field) = next("a level")?;
        let mut number = || next("a node's number");
        let quarters = [number()?, number()?, number()?, number()?];
        if let Some(extra) = fields.next() {
            return Err(line.unexpected(extra, "the end of the line after four quarters"));
        }
        if level == 0 {
            return Err(line.unexpected(field, "a level of 1 or more"));
        }
        if level > MAX_LEVEL {
            return Err(
                line.over_limit(field, format!("this level is over the limit of {MAX_LEVEL}"))
            );
        }
        let mut children = [None; 4];
        for (child, (number, field)) in children.iter_mut().zip(quarters) {
            *child = match number {
                0 => None,
                1..=255 if level == 1 => Some(number),
                _ if level == 1 => return Err(line.unexpected(field, "a state of at most 255")),
                _ => Some(self.child(line, field, number, level - 1)?),
            };
        }
        Ok((level, self.join(level, children)))
    }

    fn child(
        &mut self,
        line: &Line,
        field: &str,
        number: u32,
        level: u32,
    ) -> Result<u32, ReadError> {
        let Some(square) = self.squares.get_mut(number as usize - 1) else {
            return Err(line.error(field, format!("node {number} is not defined before this line")));
        };
        if u32::from(square.level) != level {
            let message = format!("node {number} has level {}, not {level}", square.level);
            return Err(line.error(field, message));
        }
        square.is_used = true;
        Ok(square.index)
    }

    /// The index of a square with these quarters, which at level 1 are states.
    fn join(&mut self, level: u32, children: [Option<u32>; 4]) -> u32 {
        if level > Tree::LEAF_LEVEL {
            return self.builder.branch(level, children.map(|it| it.unwrap_or(Tree::EMPTY)));
        }
        let half = 1 << (level - 1);
        let (mut small, mut leaf) = ([0; 16], Planes::default());
        for (quarter, child) in children.into_iter().enumerate() {
            let Some(child) = child else { continue };
            for (row, column) in (0..half * half).map(|cell| (cell / half, cell % half)) {
                let state = match level {
                    1 => child as u8,
                    _ => self.small[child as usize][4 * row + column],
                };
                let (y, x) = (quarter / 2 * half + row, quarter % 2 * half + column);
                match level {
                    Tree::LEAF_LEVEL => planes::set(&mut leaf, 1 << (8 * y + x), state),
                    _ => small[4 * y + x] = state,
                }
            }
        }
        if level == Tree::LEAF_LEVEL {
            return self.builder.leaf(&leaf);
        }
        self.small.push(small);
        self.small.len() as u32 - 1
    }

    fn finish(mut self) -> Pattern {
        let Some(&Square { level, mut index, .. }) = self.squares.last() else {
            return Pattern::default();
        };
        for level in u32::from(level) + 1..=Tree::LEAF_LEVEL {
            index = self.join(level, [Some(index), None, None, None]);
        }
        // Golly's south-east quarter starts at (0, 1).
        let corner = BigInt::from(-1) << (level - 1);
        Pattern::from(self.builder.finish(index)).translated(&Point { y: &corner + 1, x: corner })
    }
}

fn leaf(line: &Line) -> Result<u64, ReadError> {
    let (mut cells, mut x, mut y) = (0, 0, 0);
    for (at, byte) in line.text.bytes().enumerate() {
        match byte {
            b'$' if y < 8 => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                cells |= u64::from(byte == b'*') << (8 * y + x);
                x += 1;
            }
            b'.' | b'*' | b'$' => {
                return Err(line.error(&line.text[at..], "a leaf has only 8 rows of 8 cells"));
            }
            _ => return Err(line.unexpected_at(at, "., * or $")),
        }
    }
    Ok(cells)
}
