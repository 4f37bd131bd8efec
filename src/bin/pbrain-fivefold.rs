//! The engine that tournament managers and analysis boards run.

fn main() -> std::process::ExitCode {
    fivefold::internals::run_brain()
}
