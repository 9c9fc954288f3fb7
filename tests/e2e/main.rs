//! End-to-end tests. They use the built program and library as a user does, and are one binary to keep linking quick.

mod bad_input;
mod cases;
mod commands;
mod core_tables;
mod hosts;
mod pushdown;
mod stdio;
mod support;
