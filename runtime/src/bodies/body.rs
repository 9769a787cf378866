use std::fmt;
use std::sync::Arc;

use rapier2d::math::{Pose, Vector};

use super::{Block, Load, Mass, Motion, Placement, Rush, Stamp, StoredPose};
use crate::geometry::{Mesh, Point, Tolerance};
use crate::materials::{MaterialId, Materials};
use crate::space::{CellPos, CellRect, Tick};

/// Tells a body from the others of its world. When one splits, its largest piece keeps the id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct BodyId(pub u32);

impl fmt::Display for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "body {}", self.0)
    }
}

/// Solid cells that move as one.
#[derive(Clone, Debug, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Body {
    pub(crate) id: BodyId,
    #[rkyv(with = rkyv::with::Unshare)]
    pub(crate) block: Arc<Block>,
    pub(crate) stamp: Stamp,
    /// The world's origin for poses.
    pub(super) origin: CellPos,
    /// The home whose top left corner is the origin of the body's own frame.
    pub(crate) pivot: CellPos,
    /// Of that frame.
    pub(super) pose: StoredPose,
    pub(crate) motion: Motion,
    /// To be added to the motion when the next step begins.
    pub(crate) kick: Motion,
    /// As it was when the body was last meshed.
    pub(crate) mass: Mass,
    /// Goes up whenever it must be meshed again.
    pub(crate) revision: u32,
    /// As it was last weighed.
    pub(crate) load: Load,
    /// Until then it digs into no powder.
    pub(crate) digs_from: Tick,
    /// For how long it has been slow.
    pub(crate) calm_ticks: u16,
    /// For how long it has at most trembled.
    pub(crate) still_ticks: u16,
    pub(crate) rush: Rush,
    pub(super) is_awake: bool,
    pub(super) is_frozen: bool,
}

impl Body {
    /// The most cells along either side.
    pub const MAX_SIDE: u32 = 2048;
    /// The most bodies in a world.
    pub const MAX_COUNT: usize = 50_000;
    /// The most cells in the bounding boxes of all of a world's bodies.
    pub const MAX_TOTAL_AREA: u64 = 1 << 26;
    /// In cells per second.
    pub const MAX_SPEED: f32 = 960.0;

    /// At rest, with each cell at its home.
    pub(crate) fn new(id: BodyId, block: Block, origin: CellPos, materials: &Materials) -> Self {
        let pivot = block.rect().middle();
        let pose = Pose::from_translation(Point::corner_of(pivot).offset_from(origin)).into();
        Self {
            id,
            stamp: Stamp::new(&block, Placement::new(pivot, origin, pose)),
            mass: Mass::of(&block, pivot, materials),
            block: Arc::new(block),
            origin,
            pivot,
            pose,
            motion: Motion::default(),
            kick: Motion::default(),
            revision: 0,
            load: Load::default(),
            digs_from: Tick(0),
            calm_ticks: 0,
            still_ticks: 0,
            rush: Rush::default(),
            is_awake: true,
            is_frozen: false,
        }
    }

    /// Some of its cells as a body, which lies and moves as they did.
    pub(crate) fn piece(&self, id: BodyId, block: Block, materials: &Materials) -> Self {
        let pivot = if id == self.id { self.pivot } else { block.rect().middle() };
        let at = self.pose() * self.local(Point::corner_of(pivot));
        let mut stamp = Stamp::new(&block, self.stamp.placement);
        stamp.shown.retain(|start, _| self.stamp.shown.word(start));
        let mut piece = Self {
            id,
            stamp,
            mass: Mass::of(&block, pivot, materials),
            block: Arc::new(block),
            pivot,
            pose: StoredPose { shift: at.into(), ..self.pose },
            revision: self.revision.wrapping_add(1),
            is_awake: !self.is_frozen,
            ..*self
        };
        piece.motion = self.motion.at(piece.center_offset() - self.center_offset());
        piece
    }

    /// For when its materials have changed.
    pub(crate) fn weigh_anew(&mut self, materials: &Materials) {
        self.mass = Mass::of(&self.block, self.pivot, materials);
        self.revision = self.revision.wrapping_add(1);
    }

    /// Measures its pose from another origin.
    pub(super) fn measure_from(&mut self, origin: CellPos) {
        self.pose.shift = self.point(self.pose.shift.into()).offset_from(origin).into();
        self.origin = origin;
    }

    /// Whether it waits, with its speed, for the rest of it or of its group to be live.
    pub fn is_frozen(&self) -> bool {
        self.is_frozen
    }

    /// Which it is.
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// The number of its cells. It does not change as the body moves.
    pub fn cell_count(&self) -> usize {
        self.block.count()
    }

    /// Where each of its cells lies, and what it is made of.
    pub fn cells(&self) -> impl Iterator<Item = (CellPos, MaterialId)> {
        self.block.cells().map(|(home, material)| (self.stamp.placement.place(home), material))
    }

    /// A rectangle around what it covers.
    pub fn bounds(&self) -> CellRect {
        self.stamp.footprint.rect()
    }

    /// Where its cells are shown.
    pub fn placement(&self) -> Placement {
        self.stamp.placement
    }

    /// The sum of its cells' densities.
    pub fn mass(&self) -> f32 {
        self.mass.total
    }

    /// Its centre of mass.
    pub fn center(&self) -> Point {
        self.point(self.center_offset())
    }

    /// How far it has turned since it was made, clockwise, in radians from -π to π.
    pub fn angle(&self) -> f32 {
        self.pose().rotation.angle()
    }

    /// Of its centre, to the right and down, in cells per second.
    pub fn velocity(&self) -> [f32; 2] {
        self.motion.velocity
    }

    /// In cells per second.
    pub fn speed(&self) -> f32 {
        self.motion.linear().length()
    }

    /// Clockwise, in radians per second.
    pub fn spin(&self) -> f32 {
        self.motion.spin
    }

    /// Whether it is being simulated.
    pub fn is_awake(&self) -> bool {
        self.is_awake
    }

    /// A rectangle around the homes of its cells: the places where they were when they joined a body.
    pub fn homes(&self) -> CellRect {
        self.block.rect()
    }

    /// Where a point among its homes is now.
    pub fn locate(&self, point: Point) -> Point {
        self.point(self.pose() * self.local(point))
    }

    /// The shape of its homes. A box or a ball is simulated as just that.
    pub fn mesh(&self, tolerance: Tolerance) -> Mesh {
        Mesh::new(self.block.rect(), |home| self.block.contains(home), tolerance)
    }

    pub(crate) fn pose(&self) -> Pose {
        self.pose.into()
    }

    pub(crate) fn set_pose(&mut self, pose: Pose) {
        self.pose = pose.into();
    }

    /// Where its pose would have its cells shown.
    pub(super) fn true_placement(&self) -> Placement {
        Placement::new(self.pivot, self.origin, self.pose)
    }

    /// That, unless it is so near to its stamp's that the stamp may stay.
    pub(crate) fn moved_placement(&self) -> Option<Placement> {
        Some(self.true_placement())
            .filter(|it| !it.is_close_to(&self.stamp.placement, self.homes()))
    }

    /// Its centre of mass, from the origin.
    pub(crate) fn center_offset(&self) -> Vector {
        self.pose() * Vector::from(self.mass.center)
    }

    /// A point among the homes, in its own frame.
    pub(crate) fn local(&self, point: Point) -> Vector {
        point.offset_from(self.pivot)
    }

    /// A point of the world, from the origin.
    pub(crate) fn offset(&self, point: Point) -> Vector {
        point.offset_from(self.origin)
    }

    fn point(&self, offset: Vector) -> Point {
        Point::beyond(self.origin, offset)
    }

    /// Adds an impulse at a cell to the kick.
    pub(crate) fn strike(&mut self, pos: CellPos, impulse: Vector) {
        let arm = self.offset(Point::middle_of(pos)) - self.center_offset();
        let velocity = (impulse / self.mass.total).into();
        self.kick =
            self.kick.plus(Motion { velocity, spin: arm.perp_dot(impulse) / self.mass.inertia });
    }

    /// Adds the kick to the motion. No part of it may turn faster than a body may fly.
    pub(crate) fn take_kick(&mut self) {
        self.motion = self.motion.plus(std::mem::take(&mut self.kick));
        if self.is_frozen {
            // No solver limits it.
            self.motion.velocity = self.motion.linear().clamp_length_max(Self::MAX_SPEED).into();
        }
        let limit = 2.0 * Self::MAX_SPEED / self.homes().longer_side() as f32;
        self.motion.spin = self.motion.spin.clamp(-limit, limit);
    }

    /// Roughly that of its fastest part.
    pub(crate) fn fastest_speed(&self) -> f32 {
        self.speed() + self.spin().abs() * self.homes().longer_side() as f32 / 2.0
    }

    pub(super) fn bytes_without_cells(&self) -> usize {
        size_of::<Self>()
            + self.stamp.footprint.bytes() * (2 + usize::from(self.stamp.hollow.is_some()))
    }
}

impl Point {
    pub(crate) fn offset_from(self, corner: CellPos) -> Vector {
        Vector::new((self.x - f64::from(corner.x)) as f32, (self.y - f64::from(corner.y)) as f32)
    }

    pub(crate) fn beyond(corner: CellPos, offset: Vector) -> Self {
        Self {
            x: f64::from(corner.x) + f64::from(offset.x),
            y: f64::from(corner.y) + f64::from(offset.y),
        }
    }
}
