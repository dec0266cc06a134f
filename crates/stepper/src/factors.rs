//! Factors of a period. A shorter period would divide the period over one of them.

/// The distinct prime factors, in rising order. Up to 2^48 this takes no more than a moment.
///
/// ```
/// assert_eq!(ca_stepper::prime_factors(6612), [2, 3, 19, 29]);
/// ```
pub fn prime_factors(mut number: u64) -> Vec<u64> {
    let (mut primes, mut divisor) = (Vec::new(), 2);
    while divisor <= number / divisor {
        primes.extend(number.is_multiple_of(divisor).then_some(divisor));
        while number.is_multiple_of(divisor) {
            number /= divisor;
        }
        divisor += 1 + divisor % 2;
    }
    primes.extend((number > 1).then_some(number));
    primes
}
