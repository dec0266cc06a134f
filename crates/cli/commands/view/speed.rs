//! How fast a pattern plays.

use std::fmt;
use std::time::Duration;

use num_bigint::BigUint;

/// 2^n generations a second: more frames up to 32 a second, and from there longer steps.
#[derive(Clone, Copy)]
pub struct Speed(u32);

impl Speed {
    const FULL_FRAME_RATE: u32 = 5;
    const MAX: u32 = 1024;

    pub fn doubled(self, times: i32) -> Self {
        Self(self.0.saturating_add_signed(times).min(Self::MAX))
    }

    pub fn step(self) -> BigUint {
        BigUint::from(1_u32) << self.0.saturating_sub(Self::FULL_FRAME_RATE)
    }

    pub fn frame_time(self) -> Duration {
        Duration::from_secs(1) / (1 << self.0.min(Self::FULL_FRAME_RATE))
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(4)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.saturating_sub(Self::FULL_FRAME_RATE) {
            0 => write!(f, "{} gen/s", 1 << self.0),
            power => write!(f, "step {}", power_of_two(power)),
        }
    }
}

/// 2 to this power: in full while that is short.
pub fn power_of_two(power: u32) -> String {
    if power <= 13 { (1 << power).to_string() } else { format!("2^{power}") }
}
