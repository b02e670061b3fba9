//! `lifeplane run`.

#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_: Args) -> crate::Outcome {
    Err("`run` is not built yet".into())
}
