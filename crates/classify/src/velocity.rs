//! Velocities, and how the community writes them.

use num_integer::Integer;

use crate::cells::Offset;

/// A displacement per period in lowest terms, so that equal velocities are equal values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Velocity {
    pub shift: Offset,
    pub period: u64,
}

impl Velocity {
    pub const REST: Self = Self { shift: [0, 0], period: 1 };

    pub fn new(shift: Offset, period: u64) -> Self {
        let common = shift[0].unsigned_abs().gcd(&shift[1].unsigned_abs()).gcd(&period).max(1);
        let reduced = |along: i64| (i128::from(along) / i128::from(common)) as i64;
        Self { shift: shift.map(reduced), period: period / common }
    }

    /// The displacement in this many generations, if it is a whole number of cells.
    pub fn after(self, generations: u64) -> Option<Offset> {
        let (laps, rest) = generations.div_rem(&self.period);
        (rest == 0).then(|| self.shift.map(|along| along * laps as i64))
    }
}

/// A speed in lowest terms, as the community writes it. `None` for something that stays in place.
///
/// ```
/// use ca_classify::speed_notation;
///
/// assert_eq!(speed_notation(1, -1, 4).unwrap(), "c/4 diagonal");
/// assert_eq!(speed_notation(0, 4, 10).unwrap(), "2c/5 orthogonal");
/// assert_eq!(speed_notation(-1, 2, 6).unwrap(), "(2,1)c/6");
/// ```
pub fn speed_notation(dx: i64, dy: i64, period: u64) -> Option<String> {
    let Velocity { shift, period } = Velocity::new([dx, dy], period);
    let [across, down] = shift.map(i64::unsigned_abs);
    let (major, minor) = (across.max(down), across.min(down));
    let per = if period == 1 { String::new() } else { format!("/{period}") };
    let times = if major == 1 { String::new() } else { major.to_string() };
    match minor {
        _ if major == 0 => None,
        0 => Some(format!("{times}c{per} orthogonal")),
        _ if minor == major => Some(format!("{times}c{per} diagonal")),
        _ => Some(format!("({major},{minor})c{per}")),
    }
}
