//! Whole numbers in headers and lists.

use num_bigint::{BigInt, BigUint};

use super::ReadError;
use super::lines::Line;
use crate::Cells;
use crate::limits::MAX_DIGITS;

/// Whether it is negative, and its digits. Word processors turn a minus into a dash.
pub(super) fn split_sign(text: &str) -> Option<(bool, &str)> {
    let (negative, digits) = match text.strip_prefix(['-', '−', '–']) {
        Some(digits) => (true, digits),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    };
    let valid = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    valid.then_some((negative, digits))
}

/// The whole number that a table spells as a float: `-3.0`, `3,0` or `1e+05`.
pub(super) fn whole_float(text: &str) -> Option<i64> {
    /// Beyond this a float no longer holds every whole number.
    const EXACT: f64 = (1_u64 << 53) as f64;
    let value: f64 = text.replace(',', ".").replace(['−', '–'], "-").parse().ok()?;
    // `1,000` may be one or a thousand.
    let is_grouped = text.split_once(',').is_some_and(|(_, rest)| rest.len() == 3);
    (value.fract() == 0.0 && value.abs() < EXACT && !is_grouped).then_some(value as i64)
}

/// The fields of a list that has spaces, commas or semicolons between them.
pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split([' ', '\t', ',', ';', '(', ')', '"']).filter(|field| !field.is_empty())
}

/// The two numbers that make up this text, if it is that.
pub(super) fn pair(text: &str) -> Option<(&str, &str)> {
    let mut fields = fields(text);
    let (x, y) = (fields.next()?, fields.next()?);
    let is_whole = |text| split_sign(text).is_some() || whole_float(text).is_some();
    (fields.next().is_none() && is_whole(x) && is_whole(y)).then_some((x, y))
}

impl Line<'_> {
    /// A number of any size in `part`, a slice of this line.
    pub fn integer(&self, part: &str) -> Result<BigInt, ReadError> {
        let invalid = || self.unexpected(part, "a whole number");
        let (negative, digits) = split_sign(part).ok_or_else(invalid)?;
        if digits.len() > MAX_DIGITS {
            let message = format!("this number is over the limit of {MAX_DIGITS} digits");
            return Err(self.over_limit(part, message));
        }
        let magnitude: BigInt = digits.parse().map_err(|_| invalid())?;
        Ok(if negative { -magnitude } else { magnitude })
    }

    pub fn generation(&self, part: &str) -> Result<BigUint, ReadError> {
        let generation = self.integer(part)?.try_into();
        generation.map_err(|_| self.unexpected(part, "a generation of 0 or more"))
    }

    /// A coordinate that [`Cells`] can hold.
    pub fn coordinate(&self, part: &str) -> Result<i64, ReadError> {
        let Some((negative, digits)) = split_sign(part) else {
            return whole_float(part).ok_or_else(|| self.unexpected(part, "a whole number"));
        };
        match digits.parse::<i64>() {
            Ok(value @ ..=Cells::COORDINATE_LIMIT) => Ok(if negative { -value } else { value }),
            _ => Err(self.over_limit(part, "this coordinate is over the limit of 2^60")),
        }
    }
}
