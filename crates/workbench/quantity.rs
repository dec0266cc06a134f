//! Counts, sizes and durations as users write them.

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::{Error, Result};

/// The largest count is 2 to this power.
const MAX_COUNT_BITS: u32 = 4096;

/// Reads a count written `1000`, `1_000`, `1,000`, `1e6`, `2.5e3` or `2^40`, into any integer type.
pub fn parse_count<T: TryFrom<BigUint>>(text: &str) -> Result<T> {
    let malformed = || Error::input("expected a whole number such as 1000, 1_000, 1e6 or 2^40");
    let too_large = || Error::input(format!("the largest count is 2^{MAX_COUNT_BITS}"));
    let power = |base: BigUint, exponent: &str| {
        let exponent = digits(exponent).ok_or_else(malformed)?;
        let least_bits = &exponent * base.bits().saturating_sub(1);
        let exponent = u32::try_from(exponent).ok().filter(|_| least_bits <= MAX_COUNT_BITS.into());
        exponent.map(|exponent| base.pow(exponent)).ok_or_else(too_large)
    };
    let text = text.trim();
    if text.len() > MAX_COUNT_BITS as usize {
        return Err(too_large());
    }
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(digits(base).ok_or_else(malformed)?, exponent)?
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let scaled = digits(&format!("{whole}{fraction}")).ok_or_else(malformed)?
            * power(10_u32.into(), exponent.strip_prefix('+').unwrap_or(exponent))?;
        let places = fraction.bytes().filter(u8::is_ascii_digit).count();
        let divisor = BigUint::from(10_u32).pow(places as u32);
        (&scaled % &divisor).is_zero().then(|| scaled / divisor).ok_or_else(malformed)?
    } else {
        digits(text).ok_or_else(malformed)?
    };
    if count > BigUint::from(1_u32) << MAX_COUNT_BITS {
        return Err(too_large());
    }
    T::try_from(count).map_err(|_| Error::input("this number is too large here"))
}

/// Digits, with underscores anywhere after the first, or with commas between thousands.
fn digits(text: &str) -> Option<BigUint> {
    let grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    let plain = text.replace([',', '_'], "");
    let valid = text.starts_with(|c: char| c.is_ascii_digit())
        && plain.bytes().all(|byte| byte.is_ascii_digit());
    plain.parse().ok().filter(|_| grouped && valid)
}

/// Reads a number of bytes written `2G`, `1.5GiB`, `512M`, `64k` or `1000`. K is 1024.
pub fn parse_size(text: &str) -> Result<usize> {
    let bytes = split_unit(text).and_then(|(number, unit)| {
        let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
        let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix)?;
        Some(number * 1024_f64.powi(power as i32))
    });
    (bytes.filter(|&bytes| bytes >= 1.0).map(|bytes| bytes as usize))
        .ok_or_else(|| Error::input("expected a size such as 512M or 2G"))
}

/// Reads a duration written `30s`, `500ms`, `5m`, `1.5h` or `2d`. A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration> {
    let duration = split_unit(text).and_then(|(number, unit)| {
        let seconds = match unit.as_str() {
            "ms" => 0.001,
            "" | "s" | "sec" => 1.0,
            "m" | "min" => 60.0,
            "h" => 3600.0,
            "d" => 86400.0,
            _ => return None,
        };
        Duration::try_from_secs_f64(number * seconds).ok()
    });
    duration.ok_or_else(|| Error::input("expected a duration such as 500ms, 30s, 5m or 2h"))
}

/// Reads a box written `WIDTHxHEIGHT`, or one number for a square. Neither side is 0.
pub fn parse_dimensions(text: &str) -> Result<(u32, u32)> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |side: &str| parse_count(side).ok().filter(|&side: &u32| side > 0);
    side(width).zip(side(height)).ok_or_else(|| Error::input("expected a size such as 16x16"))
}

fn split_unit(text: &str) -> Option<(f64, String)> {
    let number = text.trim().trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = text.trim()[number.len()..].to_ascii_lowercase();
    Some((number.trim_end().replace('_', "").parse().ok()?, unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_in_every_spelling() {
        for text in ["1000", "1_000", "1,000", "1e3", "1E+3", "10^3", "0.01e5", " 1000 "] {
            assert_eq!(parse_count::<u64>(text), Ok(1000), "{text}");
        }
        let power: BigUint = parse_count("2^100").unwrap();
        assert_eq!(power.to_string(), "1267650600228229401496703205376");
    }

    #[test]
    fn what_is_no_count_is_refused() {
        let bad = ["", "-1", "1.5", "1.55e1", "1,00", "e3", "1e-3", "2^", "0x10", "_1", "2^2^2"];
        for text in bad.into_iter().chain(["2^4097", "1e9999999999", "9^99999999999999999999"]) {
            assert!(parse_count::<BigUint>(text).is_err(), "{text}");
        }
        assert!(parse_count::<u64>("2^64").is_err());
    }

    #[test]
    fn sizes_durations_and_boxes() {
        assert_eq!(parse_size("2G"), Ok(2 << 30));
        assert_eq!(parse_size("1.5 MiB"), Ok(3 << 19));
        assert_eq!(parse_duration("1.5m"), Ok(Duration::from_secs(90)));
        assert_eq!(parse_duration("250ms"), Ok(Duration::from_millis(250)));
        assert_eq!(parse_dimensions("2^4x5"), Ok((16, 5)));
        assert!(["0", "-1G", "G", "2Q", "inf"].iter().all(|text| parse_size(text).is_err()));
        assert!(["-1s", "s", "3y", "1e300d"].iter().all(|text| parse_duration(text).is_err()));
        assert!(["0x4", "4x", "4x4x4"].iter().all(|text| parse_dimensions(text).is_err()));
    }
}
