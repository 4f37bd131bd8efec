//! The engine that tournament managers and analysis boards run.

fn main() {}
