//! `lifeplane plot`.

#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_: Args) -> crate::Outcome {
    Err("`plot` is not built yet".into())
}
