//! What the viewer has to say.

/// A line for the user, which stays until the next key.
pub enum Notice {
    Info(String),
    Error(String),
}
