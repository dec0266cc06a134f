//! How reports spell their values in JSON.

use std::fmt::Display;

use ca_pattern::Bounds;
use ca_stepper::Stop;
use num_bigint::{BigInt, BigUint};
use serde::ser::Error as _;
use serde::{Serialize, Serializer};

/// An integer that serialises as a JSON number, however long.
pub struct Integer<T>(pub T);

impl<T: Display> Serialize for Integer<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        as_integer(&self.0, serializer)
    }
}

/// For `#[serde(serialize_with)]`: a `BigUint` or `BigInt` as a JSON number.
pub fn as_integer<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    let number: serde_json::Number = value.to_string().parse().map_err(S::Error::custom)?;
    number.serialize(serializer)
}

/// For `#[serde(serialize_with)]`: an optional `BigUint` or `BigInt` as a JSON number or null.
pub fn as_optional_integer<S: Serializer>(
    value: &Option<impl Display>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().map(Integer).serialize(serializer)
}

/// For `#[serde(serialize_with)]`: a rule, or anything else that displays, as a string.
pub fn as_string<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// For `#[serde(serialize_with)]`: a box as `{"x", "y", "width", "height"}`, or null.
pub fn as_bounds<S: Serializer>(bounds: &Option<Bounds>, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Fields<'a> {
        x: Integer<&'a BigInt>,
        y: Integer<&'a BigInt>,
        width: Integer<&'a BigUint>,
        height: Integer<&'a BigUint>,
    }
    let fields = bounds.as_ref().map(|Bounds { x, y, width, height }| Fields {
        x: Integer(x),
        y: Integer(y),
        width: Integer(width),
        height: Integer(height),
    });
    fields.serialize(serializer)
}

/// For `#[serde(serialize_with)]`: what stopped some work, in one word.
pub fn as_cause<S: Serializer>(stop: &Option<Stop>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(match stop {
        Some(Stop::Interrupted) => "interrupted",
        Some(Stop::Timeout) => "timeout",
        _ => "memory",
    })
}
