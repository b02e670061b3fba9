//! What each operation takes, in [`Work`]. These pace the reports to an observer and steer every
//! choice between two ways to the same cells, so only their ratios have to be right.

use crate::work::progress::Work;

// The kernel: a generation of one window with AVX-512, and the factor for each other back end.
pub(crate) const LIFE: Work = 8;
pub(crate) const TOTALISTIC: Work = 8;
pub(crate) const TOTALISTIC_TERM: Work = 3;
pub(crate) const DIAGRAM: Work = 10;
pub(crate) const DIAGRAM_NODE: Work = 3;
#[cfg(vectors)]
pub(crate) const RULE_LOOKUP: Work = 60;
pub(crate) const AVX2_FACTOR: Work = 3;
/// For 128 bits, which need nearly twice the instructions of AVX2.
pub(crate) const NARROW_FACTOR: Work = 5;
pub(crate) const PORTABLE_FACTOR: Work = 7;

// Tiles.
pub(crate) const ROUND: Work = 80;
/// Gathering a window, and comparing and storing the result.
pub(crate) const VISIT: Work = 25;
/// What a visit at the edge of a finite grid takes besides.
pub(crate) const EDGE_VISIT: Work = 200;
pub(crate) const NEW_TILE: Work = 100;
pub(crate) const SWEPT_TILE: Work = 30;
pub(crate) const FINGERPRINT: Work = 15;
pub(crate) const MEMO_HIT: Work = 25;
/// What a miss takes besides the kernel.
pub(crate) const MEMO_MISS: Work = 450;
/// Finding the state of a tile's cells.
pub(crate) const MEMO_LOOKUP: Work = 100;

// Ships.
pub(crate) const SEARCHED_TILE: Work = 80;
pub(crate) const CLUSTER: Work = 60;
/// Reading the window about a cluster.
pub(crate) const WINDOW: Work = 150;
/// Cutting out and comparing one generation of what may be a ship.
pub(crate) const PHASE: Work = 100;
pub(crate) const LIFT: Work = 1500;
pub(crate) const LANDING: Work = 1000;
/// Finding the next zone in a ship's way.
pub(crate) const PLAN: Work = 500;
pub(crate) const ALARM: Work = 120;
/// Looking at a carried ship's surroundings, and finding that they cannot have changed.
pub(crate) const LOOK: Work = 30;
pub(crate) const GLANCE: Work = 4;

// HashLife.
/// What a step takes even when its result is known.
pub(crate) const STEP: Work = 200;
pub(crate) const BRANCH: Work = 150;
/// What a branch takes besides, in a short step, to find its nine middles.
pub(crate) const MIDDLE_BRANCHES: Work = 100;
pub(crate) const MIDDLE_LEAVES: Work = 300;
/// What a base case takes besides the kernel.
pub(crate) const LEAF: Work = 60;
/// Marking a node, or entering it in a bucket.
pub(crate) const UPKEEP: Work = 8;

// Cells on the move.
/// Moving a leaf's worth of cells from one engine to another.
pub(crate) const CONVERSION: Work = 250;
/// The same from a tree to the tiles, with the search for ships.
pub(crate) const LEAF_TO_TILES: Work = 550;
/// A generation of one live cell of the hash set.
pub(crate) const SET_CELL: Work = 50;
/// Placing a word of cells that was read from a file.
pub(crate) const READ_WORD: Work = 20;

// Analysis.
pub(crate) const DIVISION: Work = 5;
/// Sorting a live cell, and finding those near it.
pub(crate) const LISTED_CELL: Work = 50;
/// Looking at a node of a tree of boxes.
pub(crate) const BOX: Work = 10;
