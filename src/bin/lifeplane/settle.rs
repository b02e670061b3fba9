//! `lifeplane settle`.

#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_: Args) -> crate::Outcome {
    Err("`settle` is not built yet".into())
}
