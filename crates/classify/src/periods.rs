//! Narrows a period or a generation down to the least one.

use ca_stepper::{Budget, Stop, prime_factors};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

/// Trial division stops here, so a number below the square of this is factored in full.
const LARGEST_DIVISOR: u64 = 1 << 24;

/// The distinct prime factors of a number of any size, and whether the last is surely prime.
pub(crate) fn large_prime_factors(
    number: &BigUint,
    budget: &Budget,
) -> Result<(Vec<BigUint>, bool), Stop> {
    let (mut rest, mut factors) = (number.clone(), Vec::new());
    for divisor in std::iter::once(2).chain((3..LARGEST_DIVISOR).step_by(2)) {
        if let Some(small) = rest.to_u64().filter(|&small| small < LARGEST_DIVISOR.pow(2)) {
            factors.extend(prime_factors(small).into_iter().map(BigUint::from));
            return Ok((factors, true));
        }
        if divisor % 1024 == 1 {
            budget.check()?;
        }
        factors.extend((&rest % divisor).is_zero().then(|| divisor.into()));
        while (&rest % divisor).is_zero() {
            budget.check()?;
            rest /= divisor;
        }
    }
    factors.push(rest);
    Ok((factors, false))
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
    mut period: u64,
    mut recurs_after: impl FnMut(u64) -> Result<bool, E>,
) -> Result<u64, E> {
    for prime in prime_factors(period) {
        while period.is_multiple_of(prime) && recurs_after(period / prime)? {
            period /= prime;
        }
    }
    Ok(period)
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
