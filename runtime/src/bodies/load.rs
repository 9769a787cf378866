use rapier2d::math::Vector;

/// What the cells around a body do to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct Load {
    /// The liquid that it displaces.
    pub(crate) lift: Weight,
    /// What it holds and what lies on it.
    pub(crate) burden: Weight,
    /// By how much mass the lift changes if the body moves by a row.
    pub(crate) lift_per_row: f32,
    /// The share of its rows with powder on both sides, which keeps it from turning.
    pub(crate) packed: f32,
}

/// Mass, and where it is from the body's centre.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct Weight {
    pub(crate) mass: f32,
    moment: [f32; 2],
}

impl Load {
    pub(crate) fn net(&self) -> f32 {
        self.burden.mass - self.lift.mass
    }

    pub(super) fn is_possible(&self) -> bool {
        let is_possible = |it: Weight| (0.0..1e16).contains(&it.mass) && it.center().length() < 1e5;
        is_possible(self.lift)
            && is_possible(self.burden)
            && self.lift_per_row.is_finite()
            && (0.0..=1.0).contains(&self.packed)
    }
}

impl Weight {
    #[inline]
    pub(crate) fn add(&mut self, mass: f32, at: Vector) {
        self.mass += mass;
        self.moment = (Vector::from(self.moment) + at * mass).into();
    }

    pub(crate) fn center(self) -> Vector {
        if self.mass > 0.0 { Vector::from(self.moment) / self.mass } else { Vector::ZERO }
    }
}
