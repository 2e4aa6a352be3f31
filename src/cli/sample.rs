use super::Failure;

#[derive(clap::Args)]
pub struct Arguments {}

pub(super) fn run(_: &Arguments) -> Result<(), Failure> {
    Err(Failure::Unusable("this subcommand is not built yet".to_owned()))
}
