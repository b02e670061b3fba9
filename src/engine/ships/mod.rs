//! Ships in flight: spaceships that are carried as a position and a velocity, and never stepped.
//!
//! The live cells are those on the tiles and those of the carried ships, with none in both. Groups
//! of cells are *apart* if no cell has a neighbour in two of them, and then each evolves as it would
//! alone. So a round may step the tiles and merely move the ships if this **invariant** holds:
//!
//! > In every generation of the round, each carried ship is apart from every other one, and from
//! > what the cells on the tiles become on their own.
//!
//! A ship *lands*, which means that it is written on the tiles, before the first round for which
//! that is not known. It is known like this:
//!
//! 1. **Ships of one velocity** keep their distance, so they are compared once, when one is lifted.
//! 2. **Ships of two velocities.** The one lifted later has a deadline before they come near.
//! 3. **A ship and the tiles.** Nothing travels faster than a cell a generation, so only the cells in
//!    the ship's [surroundings](SpeciesTable::surroundings) matter. They are looked at before each round,
//!    and must be [clear](SpeciesTable::is_clear): dead, or ships themselves that stay apart. Cells that
//!    were dead stay so while their tiles sleep.
//! 4. **A ship far from the tiles** needs no look. Every tile lies in a marked *zone*, and the ship
//!    has an alarm for when its surroundings reach one.
//!
//! Which ships are lifted is therefore a matter of speed alone. [`Fleet::assert_invariant`] tests the
//! invariant by brute force in the unit tests and the fuzzer.
//!
//! | Word | Means |
//! |---|---|
//! | Species | A spaceship in one orientation |
//! | Kind | A species in one phase at time 0. Ships of a kind always look alike |
//! | Group | The ships of one velocity |
//! | Lane | One of the parallel lines by which a group is sorted |
//! | Track | The ships of one kind on one lane, in order |

mod alarms;
mod fleet;
mod index;
mod invariant;
mod lanes;
mod read;
mod species;
mod species_table;
mod trails;

pub(super) use fleet::{Check, Fleet};
pub(super) use lanes::Id;
pub(super) use species_table::Ship;
pub(super) use trails::Trails;

#[cfg(doc)]
use species_table::SpeciesTable;

/// The side of a zone. Larger zones are marked less often, and make more ships look.
pub(super) const ZONE_SIDE: i64 = 96;
