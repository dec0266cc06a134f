//! Numbers as pictures and front ends write them.

use std::fmt::Display;

/// An integer with commas between its thousands, from five digits on: 1103, but 29,055.
pub fn group_digits(number: impl Display) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    let size = if digits.len() < 5 { 4 } else { 3 };
    let groups = digits.as_bytes().rchunks(size).rev().map(String::from_utf8_lossy);
    sign.to_owned() + &groups.collect::<Vec<_>>().join(",")
}
