//! End-to-end tests. They use the built program and library as a user does, and are one binary to keep linking quick.

mod analytics;
mod assist;
mod bad_input;
mod cases;
mod check_bsl;
mod checks;
mod commands;
mod core_tables;
mod diff;
mod graph;
mod hosts;
mod install;
mod languages;
mod metadata;
mod pushdown;
mod queries;
mod reference;
mod resolution;
mod robustness;
mod search;
mod server;
mod sources;
mod stdio;
mod support;
mod update;
mod web;
