//! Everything that changes a world from outside.

mod apply;
mod focus;
mod game;
mod shape;

use std::sync::Arc;

pub use focus::Focus;
pub use game::{GameInput, GameState};
pub use shape::Shape;

use crate::actors::{Controls, Species};
use crate::bodies::{Body, JointKind};
use crate::geometry::Tolerance;
use crate::map::Run;
use crate::materials::{Blast, Chemistry, MaterialId, Materials};
use crate::matter::Velocity;
use crate::space::{CellPos, CellRect, Tick};

/// A change made to a world. A start state and the inputs since then fix everything that follows.
///
/// Cells that are not live are ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum Input {
    /// Fills a shape with a material. Painting [`MaterialId::EMPTY`] erases.
    Paint {
        /// The cells to fill.
        shape: Shape,
        /// What to fill them with.
        material: MaterialId,
        /// Which of them may be replaced.
        mode: PaintMode,
    },
    /// Removes the cells that are less durable than its power.
    Dig {
        /// Where.
        shape: Shape,
        /// Up to [`Chemistry::INDESTRUCTIBLE`].
        power: u8,
    },
    /// Sets off an explosion.
    Explode {
        /// Where.
        center: CellPos,
        /// How large.
        blast: Blast,
    },
    /// Heats or cools all matter that conducts heat.
    Heat {
        /// Where.
        shape: Shape,
        /// Negative to cool.
        degrees: i16,
    },
    /// Starts an electric pulse in every conductor.
    Spark {
        /// Where.
        shape: Shape,
    },
    /// Throws all powder and liquid as particles, and every body that the shape touches.
    Throw {
        /// Where.
        shape: Shape,
        /// Each cell strays from it by up to half a cell a tick.
        velocity: Velocity,
    },
    /// Makes a body in the part of a shape that is not solid. Whatever was there is thrown out.
    Spawn {
        /// Where. A side may be [`Body::MAX_SIDE`] at most.
        shape: Shape,
        /// Any solid or rigid material.
        material: MaterialId,
        /// What it starts with.
        velocity: Velocity,
    },
    /// Makes a body of each piece of terrain within a shape. Indestructible cells stay.
    Loosen {
        /// Where. A side may be [`Body::MAX_SIDE`] at most.
        shape: Shape,
    },
    /// Joins what is at two places: two bodies, or one and terrain, or one and the backdrop.
    Join {
        /// How.
        kind: JointKind,
        /// The first end.
        from: CellPos,
        /// The second. If it is in the same body as the first, it is fastened to the backdrop.
        to: CellPos,
    },
    /// Removes the joints that have an end within a shape.
    Unjoin {
        /// Where.
        shape: Shape,
    },
    /// Moves the hand of the [`JointKind::Grip`].
    Pull {
        /// Where to. It stays within the world.
        to: CellPos,
    },
    /// Removes the [`JointKind::Grip`]. The body keeps its speed.
    LetGo,
    /// Sets how closely the shapes of bodies and terrain follow their cells.
    Simplify(Tolerance),
    /// Paints any cells with any materials, in order.
    Paste {
        /// The cells, and what to fill them with.
        #[rkyv(with = rkyv::with::Unshare)]
        runs: Arc<Vec<Run>>,
        /// Which of them may be replaced.
        mode: PaintMode,
    },
    /// Changes what materials are and do. Each cell keeps its [`MaterialId`], so the table must not
    /// be shorter: [`Materials::updated_from`] makes one that fits.
    Redefine(Materials),
    /// Moves the live area of an endless world, at once. A bounded one ignores it.
    Focus(Focus),
    /// Puts an actor in the nearest place that has room for it. A character takes the place of any other,
    /// and from then on the spawn points of each region that is live give their creatures, once.
    Summon {
        /// What.
        species: Species,
        /// The middle of its lowest row.
        foot: CellPos,
    },
    /// Steers the character, if it is live.
    Control(Controls),
    /// Removes the character, its bombs and the log.
    Dismiss,
    /// A game's own.
    Game(GameInput),
}

/// An input, and the tick on which it is applied.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct TimedInput {
    /// It comes after this many steps, and before the next.
    pub tick: Tick,
    /// What is done.
    pub input: Input,
}

/// Which cells paint may replace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum PaintMode {
    /// Any.
    #[default]
    Replace,
    /// Only empty ones.
    IntoEmpty,
    /// Only those that are not empty.
    OverMatter,
    /// Only those of this material.
    Over(MaterialId),
}

impl PaintMode {
    /// Whether it lets a cell of this material be replaced.
    #[inline]
    pub fn covers(self, material: MaterialId) -> bool {
        match self {
            Self::Replace => true,
            Self::IntoEmpty => material == MaterialId::EMPTY,
            Self::OverMatter => material != MaterialId::EMPTY,
            Self::Over(only) => material == only,
        }
    }
}

/// An input that does not fit the world, which is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    /// The id is from another table.
    #[error("this world has no material number {}", .0.0)]
    UnknownMaterial(MaterialId),
    /// A dig or an explosion is past the limits.
    #[error(
        "a power may be {} at most, and a blast's radius {}",
        Chemistry::INDESTRUCTIBLE,
        Blast::MAX_RADIUS
    )]
    TooStrong,
    /// Only what is solid or rigid can be spawned.
    #[error("a body must be made of a solid or rigid material")]
    NotSolid,
    /// The shape of a body is past the limit.
    #[error("a body may be {} cells along either side at most", Body::MAX_SIDE)]
    TooLarge,
    /// New materials lack an id that the world has.
    #[error("new materials must be at least as many as the old")]
    FewerMaterials,
    /// It is past one of the limits of a [`Focus`].
    #[error(
        "a focus has 1 to {} points, at most {} cells apart and not at the end of the world, with 1 to {} regions each way",
        Focus::MAX_POINTS,
        Focus::MAX_SPREAD,
        Focus::MAX_REGIONS
    )]
    Focus,
    /// A game's input is past the limit.
    #[error(
        "a game's command, or a field of its state, may be {} bytes at most",
        GameInput::MAX_BYTES
    )]
    TooLong,
}

impl Input {
    /// Paints over whatever is there.
    pub fn paint(shape: impl Into<Shape>, material: MaterialId) -> Self {
        Self::Paint { shape: shape.into(), material, mode: PaintMode::Replace }
    }

    /// Paints some runs.
    pub fn paste(runs: impl IntoIterator<Item = Run>, mode: PaintMode) -> Self {
        Self::Paste { runs: Arc::new(runs.into_iter().collect()), mode }
    }

    /// The cells that it is aimed at, or for a paste a rectangle around them.
    pub fn shape(&self) -> Shape {
        match *self {
            Self::Explode { center, blast } => Shape::disc(center, blast.radius),
            Self::Join { from, to, .. } => Shape::Stroke { from, to, radius: 0 },
            Self::Pull { to } | Self::Summon { foot: to, .. } => Shape::disc(to, 0),
            Self::LetGo
            | Self::Simplify(_)
            | Self::Redefine(_)
            | Self::Focus(_)
            | Self::Control(_)
            | Self::Dismiss
            | Self::Game(_) => CellRect::default().into(),
            Self::Paste { ref runs, .. } => {
                runs.iter().map(|run| run.rect()).fold(CellRect::default(), CellRect::union).into()
            }
            Self::Paint { shape, .. }
            | Self::Dig { shape, .. }
            | Self::Heat { shape, .. }
            | Self::Spark { shape }
            | Self::Spawn { shape, .. }
            | Self::Loosen { shape }
            | Self::Unjoin { shape }
            | Self::Throw { shape, .. } => shape,
        }
    }

    /// In a few words, given the materials of a world that accepts it.
    pub fn describe(&self, materials: &Materials) -> String {
        let deed = match *self {
            Self::Paint { material, .. } => format!("paint {}", materials[material].name),
            Self::Dig { power, .. } => format!("dig with power {power}"),
            Self::Explode { blast, .. } => format!("explode with power {}", blast.power),
            Self::Heat { degrees, .. } => format!("heat by {degrees} °C"),
            Self::Paste { ref runs, .. } => match &runs[..] {
                [first, ..] if runs.iter().all(|run| run.material == first.material) => {
                    format!("paint {}", materials[first.material].name)
                }
                _ => "paste".to_owned(),
            },
            Self::Redefine(_) => return "redefine the materials".to_owned(),
            Self::Spark { .. } => "spark".to_owned(),
            Self::Throw { .. } => "throw".to_owned(),
            Self::Spawn { material, .. } => format!("spawn {}", materials[material].name),
            Self::Loosen { .. } => "loosen".to_owned(),
            Self::Unjoin { .. } => "unjoin".to_owned(),
            Self::Join { kind, from, to } => return format!("{kind} from {from} to {to}"),
            Self::Pull { to } => return format!("pull to {to}"),
            Self::Focus(ref focus) => {
                let points: Vec<_> = focus.points.iter().map(CellPos::to_string).collect();
                return format!("focus on {}", points.join(" and "));
            }
            Self::LetGo => return "let go".to_owned(),
            Self::Summon { species, foot } => return format!("summon the {species} at {foot}"),
            Self::Control(controls) => return controls.describe(materials),
            Self::Dismiss => return "dismiss the character".to_owned(),
            Self::Game(ref input) => return input.describe(),
            Self::Simplify(tolerance) => {
                return format!("simplify shapes to within {tolerance} cells");
            }
        };
        let area = self.shape().bounds();
        format!("{deed} in {}x{} cells from {}", area.width(), area.height(), area.min)
    }

    /// Checks inputs in their order, from a world's materials on, and gives those that they leave.
    pub fn check_all<'a>(
        inputs: impl IntoIterator<Item = &'a Self>,
        materials: &'a Materials,
    ) -> Result<&'a Materials, InputError> {
        inputs.into_iter().try_fold(materials, |materials, input| {
            input.check(materials)?;
            Ok(if let Self::Redefine(new) = input { new } else { materials })
        })
    }

    /// Whether a world with these materials would accept it.
    pub fn check(&self, materials: &Materials) -> Result<(), InputError> {
        let is_unknown = |id: &MaterialId| materials.get(*id).is_none();
        let unknown = match *self {
            Self::Paint { material, .. } | Self::Spawn { material, .. } => {
                Some(material).filter(is_unknown)
            }
            Self::Paste { ref runs, .. } => runs.iter().map(|run| run.material).find(is_unknown),
            Self::Control(controls) => controls.material().filter(is_unknown),
            _ => None,
        };
        if let Some(material) = unknown {
            return Err(InputError::UnknownMaterial(material));
        }
        match *self {
            Self::Game(ref input) if input.bytes() > GameInput::MAX_BYTES => {
                Err(InputError::TooLong)
            }
            Self::Redefine(ref new) if new.list().len() < materials.list().len() => {
                Err(InputError::FewerMaterials)
            }
            Self::Focus(ref focus) if !focus.is_possible() => Err(InputError::Focus),
            Self::Dig { power, .. } if power > Chemistry::INDESTRUCTIBLE => {
                Err(InputError::TooStrong)
            }
            Self::Explode { blast, .. } if !blast.is_possible() => Err(InputError::TooStrong),
            Self::Spawn { material, .. } if !materials[material].kind.is_solid() => {
                Err(InputError::NotSolid)
            }
            Self::Spawn { shape, .. } | Self::Loosen { shape }
                if shape.bounds().longer_side() > Body::MAX_SIDE =>
            {
                Err(InputError::TooLarge)
            }
            _ => Ok(()),
        }
    }
}
