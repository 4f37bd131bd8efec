//! The program for people.

fn main() -> std::process::ExitCode {
    fivefold::internals::run_cli()
}
