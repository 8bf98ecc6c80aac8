//! The `quadrel` program, run as a user runs it.

mod against_tiled;
mod commands;
mod support;
mod window;
