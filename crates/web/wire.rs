//! Messages in both directions: one line of JSON, and after it any bytes.
//!
//! Positions and counts travel as strings, since they may pass what JavaScript's numbers hold.

use ca_pattern::limits::MAX_DIGITS;
use ca_pattern::{Bounds, Point};
use ca_stepper::Viewport;
use ca_workbench::{Error, Result};
use num_bigint::BigInt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub const MAX_REQUEST_BYTES: usize = 64 << 20;
const MAX_HEAD_BYTES: usize = 1 << 20;
/// Of all panes together.
const MAX_PIXELS: u64 = 1 << 25;
const MAX_SHRINK: u32 = 4096;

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

#[derive(Clone, Copy)]
pub enum Status {
    Done,
    Refused,
    /// The tab should attach again.
    NoSession,
    TooLarge,
    TooSlow,
    Failed,
}

pub struct Reply {
    pub status: Status,
    head: Value,
    bytes: Vec<u8>,
}

impl Reply {
    pub fn with_bytes(head: Value, bytes: Vec<u8>) -> Self {
        Self { status: Status::Done, head, bytes }
    }

    pub fn refusal(status: Status, error: &Error) -> Self {
        let place = error.place().map(|place| {
            let label = place.to_string();
            json!({ "label": label, "excerpt": place.excerpt, "caret": place.caret })
        });
        let head = json!({ "message": error.message(), "help": error.help(), "place": place });
        Self { status, ..head.into() }
    }

    pub fn encode(&self) -> Vec<u8> {
        [self.head.to_string().as_bytes(), b"\n", &self.bytes].concat()
    }
}

impl From<Value> for Reply {
    fn from(head: Value) -> Self {
        Self::with_bytes(head, Vec::new())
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
#[derive(Clone, Deserialize, Serialize)]
pub struct Position(Big, Big);

impl Position {
    pub fn point(&self) -> Point {
        Point::new(self.0.0.clone(), self.1.0.clone())
    }
}

impl From<Point> for Position {
    fn from(Point { x, y }: Point) -> Self {
        Self(Big(x), Big(y))
    }
}

/// Pixels that are each 2^`shrink` cells a side.
#[derive(Deserialize)]
pub struct View {
    pub corner: Position,
    pub width: u16,
    pub height: u16,
    pub shrink: u32,
}

impl View {
    pub fn viewport(&self, panes: usize) -> Result<Viewport> {
        let (width, height, shrink) = (self.width.into(), self.height.into(), self.shrink);
        if u64::from(width) * u64::from(height) * panes as u64 > MAX_PIXELS || shrink > MAX_SHRINK {
            return Err(Error::limit("the view is too large"));
        }
        Ok(Viewport { corner: self.corner.point(), width, height, shrink })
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

impl Area {
    pub fn bounds(&self) -> Bounds {
        let side = |side: &Big| side.0.to_biguint().unwrap_or_default();
        let (x, y) = (self.x.0.clone(), self.y.0.clone());
        Bounds { x, y, width: side(&self.width), height: side(&self.height) }
    }
}

impl From<Bounds> for Area {
    fn from(Bounds { x, y, width, height }: Bounds) -> Self {
        Self { x: Big(x), y: Big(y), width: Big(width.into()), height: Big(height.into()) }
    }
}
