//! Messages in both directions: one line of JSON, and after it any bytes.
//!
//! Positions and counts travel as strings, since they may pass what JavaScript's numbers hold.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use ca_pattern::limits::MAX_DIGITS;
use ca_pattern::{Bounds, Point};
use ca_workbench::{Error, Result};
use num_bigint::BigInt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const MAX_HEAD_BYTES: usize = 1 << 20;

/// Splits a request into its JSON and its bytes.
pub fn split<T: DeserializeOwned>(body: &[u8]) -> Result<(T, &[u8])> {
    let end = body.iter().position(|&byte| byte == b'\n').unwrap_or(body.len());
    if end > MAX_HEAD_BYTES {
        return Err(Error::limit("the request is too long"));
    }
    let head = serde_json::from_slice(&body[..end])
        .map_err(|cause| Error::input(format!("the request is malformed: {cause}")))?;
    Ok((head, body.get(end + 1..).unwrap_or_default()))
}

pub struct Reply {
    status: StatusCode,
    head: Value,
    bytes: Vec<u8>,
}

impl Reply {
    pub fn with_bytes(head: Value, bytes: Vec<u8>) -> Self {
        Self { status: StatusCode::OK, head, bytes }
    }

    pub fn refusal(status: StatusCode, error: &Error) -> Self {
        let place = error.place().map(|place| {
            let label = place.to_string();
            json!({ "label": label, "excerpt": place.excerpt, "caret": place.caret })
        });
        let head = json!({ "message": error.message(), "help": error.help(), "place": place });
        Self { status, ..head.into() }
    }
}

impl From<Value> for Reply {
    fn from(head: Value) -> Self {
        Self::with_bytes(head, Vec::new())
    }
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let body = [self.head.to_string().as_bytes(), b"\n", &self.bytes].concat();
        (self.status, [(header::CONTENT_TYPE, "application/octet-stream")], body).into_response()
    }
}

/// An integer of any size.
#[derive(Clone, Deserialize, Serialize, PartialEq)]
#[serde(try_from = "String", into = "String")]
pub struct Big(pub BigInt);

impl TryFrom<String> for Big {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let number = (text.len() <= MAX_DIGITS).then(|| text.parse().ok());
        number.flatten().map(Self).ok_or("expected an integer")
    }
}

impl From<Big> for String {
    fn from(number: Big) -> Self {
        number.0.to_string()
    }
}

/// A cell's x and y.
#[derive(Deserialize)]
pub struct Position(Big, Big);

impl Position {
    pub fn point(&self) -> Point {
        Point::new(self.0.0.clone(), self.1.0.clone())
    }
}

/// A box of cells.
#[derive(Clone, Deserialize, Serialize, PartialEq)]
pub struct Area {
    pub x: Big,
    pub y: Big,
    pub width: Big,
    pub height: Big,
}

impl From<Bounds> for Area {
    fn from(Bounds { x, y, width, height }: Bounds) -> Self {
        Self { x: Big(x), y: Big(y), width: Big(width.into()), height: Big(height.into()) }
    }
}
