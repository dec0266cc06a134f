//! Pictures and animations of patterns.
