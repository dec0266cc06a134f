//! Chooses the faster engine by measuring.
