//! Writes the steps as an AArch64 function that repeats them.
//!
//! A [`Vector`](crate::Vector) takes two NEON registers, so the steps have fifteen pairs, and
//! `v30` is spare. Arguments are the block in `x0`, the repeats in `x1` and the spills in `x2`.

use dynasmrt::aarch64::Assembler;
use dynasmrt::{DynasmApi, DynasmLabelApi, ExecutableBuffer, dynasm};

use super::program::{self, Kind, Operation};
use super::registers::{self, Step};
use crate::SimdLevel;
use crate::kernel::circuit::Wiring;
use crate::kernel::logic::Op;
use crate::kernel::shape::{Lanes, Shape};

const PAIRS: usize = 15;
const BLOCK: u8 = 0;
const SPILLS: u8 = 2;
/// How far the offset of a load reaches.
const MAX_VECTORS: usize = 2048;

pub struct Code(ExecutableBuffer);

impl Code {
    pub fn new(wiring: &Wiring, shape: Shape, generations: u32, level: SimdLevel) -> Option<Self> {
        // More generations at once pay only while the block stays in registers.
        let most = if generations == 1 { MAX_VECTORS } else { 4 };
        if shape.rows * wiring.planes() > most {
            return None;
        }
        Self::of(&program::unroll(wiring, shape, generations, level), shape.lanes)
    }

    /// Code for a column's program, in which a value is a [`Vector`](crate::Vector).
    pub fn column(program: &[Operation], _: SimdLevel) -> Option<Self> {
        let is_far = |it: &Operation| matches!(it.kind, Kind::Load(MAX_VECTORS..));
        if program.iter().any(is_far) { None } else { Self::of(program, Lanes::Bits64) }
    }

    fn of(program: &[Operation], lanes: Lanes) -> Option<Self> {
        let steps = registers::allocate(program, PAIRS)?;
        let mut code = Assembler::new().ok()?;
        // The low halves of v8 to v15 are the caller's.
        dynasm!(code; .arch aarch64
            ; stp d8, d9, [sp, -64]!
            ; stp d10, d11, [sp, 16]
            ; stp d12, d13, [sp, 32]
            ; stp d14, d15, [sp, 48]
            ; again:
        );
        steps.into_iter().try_for_each(|step| write(&mut code, step, lanes))?;
        dynasm!(code; .arch aarch64
            ; subs x1, x1, 1
            ; b.eq >done
            ; b <again
            ; done:
            ; ldp d14, d15, [sp, 48]
            ; ldp d12, d13, [sp, 32]
            ; ldp d10, d11, [sp, 16]
            ; ldp d8, d9, [sp], 64
            ; ret
        );
        code.commit().ok()?;
        code.finalize().ok().map(Self)
    }

    /// The function, and the constants that it reads.
    pub fn parts(&self) -> (&[u8], &[u8]) {
        (&self.0, &[])
    }
}

fn write(code: &mut Assembler, step: Step, lanes: Lanes) -> Option<()> {
    if let Step::Run { kind: Kind::Rotate { upward }, output, inputs: [input, ..] } = step {
        let (to, low, high) = (2 * output as u8, 2 * input as u8, 2 * input as u8 + 1);
        let lane = if lanes == Lanes::Bits32 { 4 } else { 8 };
        let (first, second, bytes) =
            if upward { (high, low, 16 - lane) } else { (low, high, lane) };
        dynasm!(code; .arch aarch64
            ; ext v30.b16, V(first).b16, V(second).b16, bytes
            ; ext V(to + 1).b16, V(second).b16, V(first).b16, bytes
            ; mov V(to).b16, v30.b16
        );
        return Some(());
    }
    (0..2).try_for_each(|half| write_half(code, step, lanes, half))
}

fn write_half(code: &mut Assembler, step: Step, lanes: Lanes, half: u8) -> Option<()> {
    let own = |pair: usize| 2 * pair as u8 + half;
    let offset = |vector: usize| 32 * vector as u32 + 16 * u32::from(half);
    let (kind, to, [a, b, _]) = match step {
        Step::Copy { to, from } => (Kind::Gate(Op::Or), own(to), [own(from); 3]),
        Step::Spill { slot, from } => (Kind::Store(slot), 0, [own(from); 3]),
        Step::Reload { to, slot } => (Kind::Load(slot), own(to), [0; 3]),
        Step::Run { kind, output, inputs } => (kind, own(output), inputs.map(own)),
    };
    let base = if matches!(step, Step::Run { .. }) { BLOCK } else { SPILLS };
    macro_rules! emit {
        ($($instruction:tt)*) => {{ dynasm!(code; .arch aarch64; $($instruction)*); }};
    }
    match (kind, lanes) {
        (Kind::Load(vector), _) => emit!(ldr Q(to), [XSP(base), offset(vector)]),
        (Kind::Store(vector), _) => emit!(str Q(a), [XSP(base), offset(vector)]),
        (Kind::Zero, _) => emit!(eor V(to).b16, V(to).b16, V(to).b16),
        (Kind::Shift { upward: true }, Lanes::Bits32) => emit!(add V(to).s4, V(a).s4, V(a).s4),
        (Kind::Shift { upward: true }, Lanes::Bits64) => emit!(add V(to).d2, V(a).d2, V(a).d2),
        (Kind::Shift { upward: false }, Lanes::Bits32) => emit!(ushr V(to).s4, V(a).s4, 1),
        (Kind::Shift { upward: false }, Lanes::Bits64) => emit!(ushr V(to).d2, V(a).d2, 1),
        (Kind::Gate(Op::And), _) => emit!(and V(to).b16, V(a).b16, V(b).b16),
        (Kind::Gate(Op::Or), _) => emit!(orr V(to).b16, V(a).b16, V(b).b16),
        (Kind::Gate(Op::Xor), _) => emit!(eor V(to).b16, V(a).b16, V(b).b16),
        (Kind::Gate(Op::AndNot), _) => emit!(bic V(to).b16, V(a).b16, V(b).b16),
        // Rotations need no indices here.
        (Kind::LoadRotation { .. }, _) => {}
        (Kind::Rotate { .. } | Kind::Ternary(_), _) => return None,
    }
    Some(())
}
