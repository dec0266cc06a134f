//! `ca serve`.
