//! What the crates promise together, tested through their public interfaces.
#![cfg(test)]

mod checkers;
mod golden;
mod liquids;
mod maps;
mod material_files;
mod motion;
mod properties;
mod replays;
mod stage;
mod state;
