use rapier2d::math::{Pose, Rotation, Vector};

/// No place in a world is further than this from its origin.
pub(super) const FAR: f32 = 65_536.0;

/// A shift and a turn, in a layout that does not depend on rapier's version.
#[derive(Clone, Copy, Debug, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(super) struct StoredPose {
    pub(super) shift: [f32; 2],
    /// The cosine and the sine.
    pub(super) turn: [f32; 2],
}

impl StoredPose {
    pub(super) fn is_possible(self) -> bool {
        Vector::from(self.shift).length() < FAR
            && (Vector::from(self.turn).length() - 1.0).abs() < 1e-3
    }
}

impl From<Pose> for StoredPose {
    fn from(Pose { translation, rotation }: Pose) -> Self {
        Self { shift: translation.into(), turn: [rotation.re, rotation.im] }
    }
}

impl From<StoredPose> for Pose {
    fn from(StoredPose { shift, turn: [cos, sin] }: StoredPose) -> Self {
        Self::from_parts(shift.into(), Rotation::from_cos_sin_unchecked(cos, sin))
    }
}
