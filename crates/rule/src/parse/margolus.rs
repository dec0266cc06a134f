//! `M0,8,4,3,…`, or MCell's `MS,D0;8;4;3;…`: what becomes of each of the 16 blocks.

use nom::Parser;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{digit1, one_of};
use nom::combinator::{cond, opt};

use super::token::{Parsed, expect, letter, number, refuse, starts_with};
use crate::{Family, Margolus};

pub fn is_margolus(input: &str) -> bool {
    starts_with((letter('m'), digit1, one_of(",;")), input)
        || starts_with(tag_no_case("ms,d"), input)
}

pub fn margolus(input: &str) -> Parsed<'_, (Family, u16)> {
    let (first, _) = (letter('m'), opt(tag_no_case("s,d"))).parse(input)?;
    let (mut rest, mut blocks) = (first, [0; 16]);
    for (index, block) in blocks.iter_mut().enumerate() {
        let comma = cond(index > 0, expect("',' and the rest of 16 blocks", one_of(",;")));
        let (after, (_, value)) = (comma, number("a block", 0..=15)).parse(rest)?;
        (rest, *block) = (after, value as u8);
    }
    if !matches!((blocks[0], blocks[15]), (0, _) | (15, 0)) {
        return refuse(
            first,
            "an empty block must stay empty (0), or fill (15) if a full one empties",
        );
    }
    Ok((rest, (Family::Margolus(Margolus(blocks)), 2)))
}
