use crate::materials::{MaterialId, Materials};

/// What the character is told to do, until it is told something else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Controls {
    /// Which way it goes.
    pub walk: Option<Walk>,
    /// It jumps from the ground, levitates in the air and swims up in a liquid.
    pub rise: bool,
    /// It dives in a liquid.
    pub sink: bool,
    /// What it does with its hands and feet.
    pub deed: Option<Deed>,
    /// The direction of that, to the right and down, at any length. Without one it is straight ahead.
    pub aim: [i16; 2],
}

/// A way to walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Walk {
    Left,
    Right,
}

/// Something that the character does, again and again for as long as it is told to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub enum Deed {
    /// Cuts a tunnel, more slowly the more durable the ground is.
    Dig,
    /// Throws a bomb.
    Bomb,
    /// Makes cells of a material, and throws them.
    Spray(MaterialId),
    /// Kicks a body, or some loose matter.
    Kick,
}

impl Walk {
    /// -1 or 1.
    pub const fn sign(self) -> i32 {
        if matches!(self, Self::Left) { -1 } else { 1 }
    }

    /// The way that an offset to the right points, if it is not 0.
    pub fn toward(right: i32) -> Option<Self> {
        (right != 0).then_some(if right < 0 { Self::Left } else { Self::Right })
    }

    pub(super) const fn reversed(self) -> Self {
        if matches!(self, Self::Left) { Self::Right } else { Self::Left }
    }
}

impl Controls {
    /// What it sprays, if it does.
    pub(crate) fn material(self) -> Option<MaterialId> {
        if let Some(Deed::Spray(material)) = self.deed { Some(material) } else { None }
    }

    /// In a few words, such as "walk left, dig".
    pub fn describe(self, materials: &Materials) -> String {
        let deed = self.deed.map(|deed| match deed {
            Deed::Dig => "dig".to_owned(),
            Deed::Bomb => "throw a bomb".to_owned(),
            Deed::Spray(material) => format!("spray {}", materials[material].name),
            Deed::Kick => "kick".to_owned(),
        });
        let walk = self.walk.map(|way| if way == Walk::Left { "walk left" } else { "walk right" });
        let words =
            [walk, self.rise.then_some("rise"), self.sink.then_some("sink"), deed.as_deref()];
        match words.into_iter().flatten().collect::<Vec<_>>() {
            words if words.is_empty() => "stand still".to_owned(),
            words => words.join(", "),
        }
    }
}
