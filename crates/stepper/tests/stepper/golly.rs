//! The engines against Golly.
