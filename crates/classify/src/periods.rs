//! Narrows a period or a generation down to the least one.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

/// Trial division stops here. What is left is prime if it is below the square of this.
const LARGEST_DIVISOR: u64 = 1 << 24;

/// The distinct prime factors, and whether the last of them is surely prime.
pub(crate) fn prime_factors(number: &BigUint) -> (Vec<BigUint>, bool) {
    let (mut rest, mut factors) = (number.clone(), Vec::new());
    let mut divisor = 2;
    while divisor < LARGEST_DIVISOR && rest.to_u64().is_none_or(|rest| divisor * divisor <= rest) {
        let divides = |rest: &BigUint| match rest.to_u64() {
            Some(small) => small.is_multiple_of(divisor),
            None => (rest % divisor).is_zero(),
        };
        if divides(&rest) {
            factors.push(divisor.into());
        }
        while divides(&rest) {
            rest /= divisor;
        }
        divisor += 1 + divisor % 2;
    }
    factors.extend((rest.bits() > 1).then_some(rest));
    (factors, divisor < LARGEST_DIVISOR)
}

/// The least period, given one period and its prime factors.
///
/// Every period is a multiple of the least one, so it is enough to try taking out each factor.
pub(crate) fn least_period<E>(
    mut period: BigUint,
    primes: &[BigUint],
    mut recurs_after: impl FnMut(&BigUint) -> Result<bool, E>,
) -> Result<BigUint, E> {
    for prime in primes {
        while (&period % prime).is_zero() && recurs_after(&(&period / prime))? {
            period /= prime;
        }
    }
    Ok(period)
}

/// [`least_period`] for a period that fits in 64 bits.
pub(crate) fn least_small_period<E>(
    period: u64,
    mut recurs_after: impl FnMut(u64) -> Result<bool, E>,
) -> Result<u64, E> {
    let small = |number: &BigUint| number.to_u64().expect("it divides a 64-bit number");
    let primes = prime_factors(&period.into()).0;
    least_period(period.into(), &primes, |part| recurs_after(small(part))).map(|p| small(&p))
}

/// The first generation from `low` to `high` at which a claim holds, if it holds at `high` and
/// goes on holding once it does. The `hints`, in descending order, are cheap to try.
pub(crate) fn first_generation<E>(
    mut low: u64,
    mut high: u64,
    hints: &[u64],
    mut holds: impl FnMut(u64) -> Result<bool, E>,
) -> Result<u64, E> {
    let mut hints = std::iter::once(low).chain(hints.iter().copied());
    while low < high {
        let guess = hints.find(|hint| (low..high).contains(hint)).unwrap_or(low + (high - low) / 2);
        if holds(guess)? { high = guess } else { low = guess + 1 }
    }
    Ok(high)
}
