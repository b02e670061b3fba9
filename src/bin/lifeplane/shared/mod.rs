//! What the subcommands share.

pub mod destination;
pub mod envelope;
pub mod extent;
pub mod failure;
pub mod input;
pub mod limits;
pub mod numbers;
pub mod options;
pub mod output;
pub mod partial;
pub mod progress;
pub mod report;
pub mod signals;
pub mod stream;
