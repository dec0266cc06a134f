//! `ca census` and `ca soup`.
