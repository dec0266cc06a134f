//! The `ca` command.

fn main() {}
