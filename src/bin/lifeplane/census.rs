//! `lifeplane census`.

#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_: Args) -> crate::Outcome {
    Err("`census` is not built yet".into())
}
