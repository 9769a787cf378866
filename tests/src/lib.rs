//! What the crates promise together, tested through their public interfaces.
#![cfg(test)]

mod actors;
mod bodies;
mod checkers;
mod container;
mod debugger;
mod documents;
mod electricity;
mod endless;
mod explosions;
mod fire;
mod fixtures;
mod games;
mod heat;
mod hunts;
mod imports;
mod liquids;
mod maps;
mod material_files;
mod motion;
mod other_rules;
mod particles;
mod pictures;
mod properties;
mod reactions;
mod redefining;
mod replays;
mod ruins;
mod scene_files;
mod sessions;
mod stage;
mod state;
mod stories;
mod tilesets;
mod timelines;
mod vessels;
