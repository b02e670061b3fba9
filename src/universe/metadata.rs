//! The text that travels with a pattern.

/// The name, author and comments of a pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
#[non_exhaustive]
pub struct Metadata {
    /// What the pattern is called.
    pub name: Option<String>,
    /// Who found or built it.
    pub author: Option<String>,
    /// Lines of free text.
    pub comments: Vec<String>,
}
