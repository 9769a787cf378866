use std::fmt;

use crate::space::CellRect;

/// A part of a tick. The jobs of one pass share no cell, and all end before the next pass begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pass {
    /// Bodies are made, split and weighed, and their ground is traced. The solver then moves them
    /// while the passes up to [`Self::Stamps`] run.
    Forces,
    /// Liquid and gas level out, in bands 64 cells high.
    Flow,
    /// Matter falls and sinks, and gas rises, in strips 64 cells wide.
    Fall,
    /// Powder slides and gas wanders, on one of the four phases of a checkerboard (0 to 3).
    Checkerboard(u8),
    /// Heat and charge spread, fuel burns, and cells age and react, in strips 64 cells wide.
    Chemistry,
    /// Bodies that moved are stamped anew, and push loose matter aside.
    Stamps,
    /// Impacts splash, and particles fly and land.
    Flight,
    /// Connected vessels level out, on every sixth tick.
    Vessels,
    /// The character and the creatures move, act and are hurt, and bombs fly.
    Actors,
}

impl Pass {
    /// The passes of a tick, in order.
    pub const ALL: [Self; 12] = [
        Self::Forces,
        Self::Flow,
        Self::Fall,
        Self::Checkerboard(0),
        Self::Checkerboard(1),
        Self::Checkerboard(2),
        Self::Checkerboard(3),
        Self::Chemistry,
        Self::Stamps,
        Self::Flight,
        Self::Vessels,
        Self::Actors,
    ];

    /// Its place in [`Self::ALL`].
    pub fn index(self) -> usize {
        Self::ALL.iter().take_while(|&&pass| pass < self).count().min(Self::ALL.len() - 1)
    }
}

impl fmt::Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fall => f.write_str("fall"),
            Self::Checkerboard(phase) => write!(f, "phase {}", phase + 1),
            Self::Forces => f.write_str("forces"),
            Self::Stamps => f.write_str("stamps"),
            Self::Flow => f.write_str("flow"),
            Self::Chemistry => f.write_str("chemistry"),
            Self::Flight => f.write_str("flight"),
            Self::Vessels => f.write_str("vessels"),
            Self::Actors => f.write_str("actors"),
        }
    }
}

/// A piece of work that a tick did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    /// The pass it belonged to.
    pub pass: Pass,
    /// The cells it was in charge of, which may reach past the world's edge.
    pub area: CellRect,
}
