//! `lifeplane render`.

#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_: Args) -> crate::Outcome {
    Err("`render` is not built yet".into())
}
