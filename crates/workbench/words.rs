//! Numbers as every front end writes them.

use std::fmt::Display;

pub use ca_render::group_digits as count;

/// `1 cell` or `12,000 cells`.
pub fn plural(number: impl Display, noun: &str) -> String {
    let number = count(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped() {
        assert_eq!([count(1103), count(-29055), count(100_000)], ["1103", "-29,055", "100,000"]);
        assert_eq!([plural(1, "cell"), plural(0, "cell")], ["1 cell", "0 cells"]);
    }
}
