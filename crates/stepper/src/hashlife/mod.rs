//! HashLife: a memoised quadtree.
