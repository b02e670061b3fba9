//! `lifeplane convert`.

#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_: Args) -> crate::Outcome {
    Err("`convert` is not built yet".into())
}
