//! `lifeplane view`.

#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_: Args) -> crate::Outcome {
    Err("`view` is not built yet".into())
}
