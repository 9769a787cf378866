use rapier2d::math::Vector;

/// How far a body has come in one direction at speed. One that jitters gets nowhere, however fast it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct Rush {
    cells: f32,
    /// As the last step began, and so before anything that it hit.
    velocity: [f32; 2],
}

impl Rush {
    /// The least that counts, in cells a second.
    pub(crate) const SPEED: f32 = 90.0;
    const CELLS: f32 = 8.0;

    /// After a step that began at a velocity, and in which its centre went so far.
    pub(crate) fn after(self, velocity: Vector, went: Vector) -> Self {
        let ahead = went.dot(velocity.normalize_or_zero());
        let goes_on = velocity.dot(self.velocity.into()) >= 0.0 && ahead > -0.5;
        match velocity.length() > Self::SPEED {
            true => Self {
                cells: if goes_on { self.cells + ahead } else { 0.0 },
                velocity: velocity.into(),
            },
            false => Self::default(),
        }
    }

    /// Unless it has not come far.
    pub(crate) fn velocity(self) -> Option<Vector> {
        (self.cells >= Self::CELLS).then(|| self.velocity.into())
    }
}
