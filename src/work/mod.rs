//! Long work: what it costs, who hears how far it has come, and the threads that share it.

pub(crate) mod costs;
pub(crate) mod progress;
pub(crate) mod threads;
