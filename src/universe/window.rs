//! Windows: a universe to a board, and back.
