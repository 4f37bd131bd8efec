#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: &Args) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("this command is not available yet")
}
