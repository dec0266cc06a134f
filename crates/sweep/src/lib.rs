//! What one pattern does under every cellular-automaton rule at once.
