//! Golly's bounded-grid suffixes, after the colon.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::one_of;
use nom::combinator::{opt, value};
use nom::sequence::preceded;

use super::token::{Parsed, expect, letter, number, reject};
use crate::grid::Side;
use crate::{Grid, Topology};

/// A side as written, with the places of its parts.
#[derive(Clone, Copy)]
struct Written<'a> {
    side: Side,
    at: &'a str,
    twist_at: &'a str,
    shift_at: &'a str,
}

pub fn grid(input: &str) -> Parsed<'_, Grid> {
    let topology = alt((
        value(Topology::Plane, letter('p')),
        value(Topology::Torus, letter('t')),
        value(Topology::KleinBottle, letter('k')),
        value(Topology::CrossSurface, letter('c')),
        value(Topology::Sphere, letter('s')),
    ));
    let wanted = "P (plane), T (torus), K (Klein bottle), C (cross-surface) or S (sphere)";
    let (after_width, (topology, width)) = (expect(wanted, topology), side).parse(input)?;
    let (rest, height) = opt(preceded(letter(','), side)).parse(after_width)?;
    if topology == Topology::Sphere && height.is_some() {
        return reject(after_width, "a sphere takes one size, as in :S30");
    }
    let square = Side { length: width.side.length, ..Side::default() };
    let mut height = height.unwrap_or(Written { side: square, ..width });
    if topology == Topology::KleinBottle && !width.side.twisted {
        height.side.twisted = true;
    }
    check(topology, width, height)?;
    let (width, height) = (canonical(topology, width.side), canonical(topology, height.side));
    let unlimited = width.length == 0 && height.length == 0;
    Ok((rest, if unlimited { Grid::UNBOUNDED } else { Grid { topology, width, height } }))
}

fn side(at: &str) -> Parsed<'_, Written<'_>> {
    let (twist_at, length) = number("a grid size", 0..=Grid::MAX_SIDE)(at)?;
    let (shift_at, twist) = opt(letter('*')).parse(twist_at)?;
    let (rest, shift) =
        opt((one_of("+-"), number("a shift", 0..=Grid::MAX_SIDE))).parse(shift_at)?;
    let shift = shift.map_or(0, |(sign, size)| i64::from(size) * if sign == '-' { -1 } else { 1 });
    let side = Side { length: length.into(), twisted: twist.is_some(), shift };
    Ok((rest, Written { side, at, twist_at, shift_at }))
}

fn check<'a>(topology: Topology, width: Written<'a>, height: Written<'a>) -> Parsed<'a, ()> {
    let has_unlimited_side = width.side.length == 0 || height.side.length == 0;
    for Written { side, at, twist_at, shift_at } in [width, height] {
        if side.length == 0 && !matches!(topology, Topology::Plane | Topology::Torus) {
            return reject(at, "only a plane or a torus can have an unlimited side (size 0)");
        }
        if side.twisted && topology != Topology::KleinBottle {
            return reject(twist_at, "only a Klein bottle takes a '*'");
        }
        let problem = match topology {
            _ if side.shift == 0 => continue,
            Topology::Torus if has_unlimited_side => "a tube cannot have a shift",
            Topology::KleinBottle if !side.twisted => "the shift must be on the side with the '*'",
            Topology::Torus | Topology::KleinBottle => continue,
            _ => "only a torus or a Klein bottle can have a shift",
        };
        return reject(shift_at, problem);
    }
    if width.side.twisted && height.side.twisted {
        return reject(
            height.twist_at,
            "a Klein bottle has one '*'; two twists make a cross-surface, :C",
        );
    }
    if width.side.shift != 0 && height.side.shift != 0 {
        return reject(height.shift_at, "only one side can have a shift");
    }
    Ok(("", ()))
}

fn canonical(topology: Topology, side: Side) -> Side {
    let shift = match topology {
        _ if side.shift == 0 => 0,
        // As in Golly: any shift of a twisted edge becomes 1, or nothing if the edge is odd.
        Topology::KleinBottle => i64::from(side.length % 2 == 0),
        _ => match side.shift.rem_euclid(side.length) {
            forward if 2 * forward > side.length => forward - side.length,
            forward => forward,
        },
    };
    Side { shift, twisted: side.twisted || topology == Topology::CrossSurface, ..side }
}
