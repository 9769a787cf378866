//! What the crates promise together, tested through their public interfaces.
#![cfg(test)]

mod checkers;
mod container;
mod debugger;
mod fixtures;
mod hunts;
mod liquids;
mod maps;
mod material_files;
mod motion;
mod other_rules;
mod properties;
mod replays;
mod sessions;
mod stage;
mod state;
mod timelines;
