//! Rigid bodies.

mod damage;
mod joints;
mod loose_matter;
mod meshes;
mod resting;
mod state;

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N], within: f64) {
    let is_near = found.iter().zip(expected).all(|(found, it)| (found - it).abs() <= within);
    assert!(is_near, "{found:?} is not within {within} of {expected:?}");
}
