//! What the front ends share: presets, built-in patterns, inputs and reports.
