//! Soup search for any cellular-automaton rule.
