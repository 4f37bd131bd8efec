#[derive(clap::Args)]
pub(super) struct MatchArgs {}

pub(super) fn run_match(_: &MatchArgs) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("this command is not available yet")
}

#[derive(clap::Args)]
pub(super) struct ReportArgs {}

pub(super) fn run_report(_: &ReportArgs) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("this command is not available yet")
}
