//! Densities, text, pictures, plots and their commands.

mod camera;
mod density;

#[cfg(feature = "images")]
mod animation;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "images")]
mod decode;
#[cfg(feature = "images")]
mod picture;
#[cfg(feature = "images")]
mod plot;
#[cfg(all(feature = "cli", unix))]
mod viewer;
