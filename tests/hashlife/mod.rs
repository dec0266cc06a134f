//! Very long runs, and macrocell files.
