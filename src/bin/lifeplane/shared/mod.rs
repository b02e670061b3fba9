//! What the subcommands share.

pub mod input;
pub mod numbers;
pub mod options;
pub mod output;
pub mod progress;
