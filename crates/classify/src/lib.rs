//! Decides the fate of a cellular-automaton pattern, with proof.
