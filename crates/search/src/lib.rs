//! Still-life enumeration and SAT search for cellular automata.
