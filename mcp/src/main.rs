//! The `gyrfalcon` command.

mod changes;
mod checks;
mod cli;
mod database;
mod freshness;
mod install;
mod practices;
mod server;
mod tools;
mod web;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
