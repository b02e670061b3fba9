//! Named classics.
