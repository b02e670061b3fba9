//! `lifeplane identify`.

#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_: Args) -> crate::Outcome {
    Err("`identify` is not built yet".into())
}
