//! The editor, driven by its widgets' labels. Needs no display.
#![cfg(test)]

mod bodies;
mod debugger;
mod endless;
mod files;
mod materials;
mod painting;
mod playing;
mod selecting;
mod tilesets;
mod window;
mod workspaces;
