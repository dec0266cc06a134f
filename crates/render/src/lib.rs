//! Pictures of cellular automata: terminal, PNG, SVG and GIF.
