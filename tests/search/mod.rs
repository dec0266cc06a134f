//! `ca enumerate` and `ca search`.
