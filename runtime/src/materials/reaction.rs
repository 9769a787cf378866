use super::{Blast, Chance, MaterialId, Product, Temperature};

/// What two cells may turn into when they share an edge.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Reaction {
    /// The two cells.
    pub inputs: [Reagent; 2],
    /// What each of them becomes.
    pub outputs: [Product; 2],
    /// Per tick, for each touching pair.
    pub chance: Chance,
    /// Where the second must lie from the first.
    pub direction: Direction,
    /// The least and the greatest temperature of the first at which it happens.
    pub temperatures: [Temperature; 2],
    /// Whether the second must touch an empty cell, be it only at a corner.
    pub needs_air: bool,
    /// Degrees added to both outputs.
    pub heat: i16,
    /// What goes off at the first.
    pub explosion: Option<Blast>,
}

impl Reaction {
    /// The most reactions in one table.
    pub const MAX: usize = 4096;

    /// One that happens at once, in any direction and at any temperature.
    pub fn new(inputs: [Reagent; 2], outputs: [Product; 2]) -> Self {
        Self {
            inputs,
            outputs,
            chance: Chance::ALWAYS,
            direction: Direction::Any,
            temperatures: [Temperature::MIN, Temperature::MAX],
            needs_air: false,
            heat: 0,
            explosion: None,
        }
    }

    /// One that never happens, which in a file turns the built-in ones for these inputs off.
    pub fn never(inputs: [Reagent; 2]) -> Self {
        Self { chance: Chance::NEVER, ..Self::new(inputs, Default::default()) }
    }

    /// Whether it can happen in any direction, at any temperature and without air.
    pub fn is_unconditional(&self) -> bool {
        self.direction == Direction::Any && !self.asks_of_cells()
    }

    /// Whether it needs a temperature or air.
    pub(crate) fn asks_of_cells(&self) -> bool {
        self.temperatures != [Temperature::MIN, Temperature::MAX] || self.needs_air
    }
}

/// The materials that can be one side of a reaction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Reagent {
    /// The names and tags that chose them.
    pub label: String,
    /// In rising order.
    pub materials: Vec<MaterialId>,
}

impl Reagent {
    /// What the label starts with if other reactions have taken some of its materials.
    pub(super) const PART: &str = "some of ";

    /// The names and tags of the label, with spaces between them.
    pub fn terms(&self) -> &str {
        self.label.strip_prefix(Self::PART).unwrap_or(&self.label)
    }

    /// Whether a material is among them.
    #[inline]
    pub fn matches(&self, material: MaterialId) -> bool {
        self.materials.binary_search(&material).is_ok()
    }
}

/// Where one cell lies from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
#[expect(missing_docs, reason = "they are the words of a material file")]
pub enum Direction {
    Any,
    Above,
    Below,
    Beside,
}

impl Direction {
    /// Every direction.
    pub const ALL: [Self; 4] = [Self::Any, Self::Above, Self::Below, Self::Beside];

    /// The word for it in a material file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Any => "any",
            Self::Above => "above",
            Self::Below => "below",
            Self::Beside => "beside",
        }
    }

    /// Whether it allows the other cell to lie `down` rows lower.
    pub(crate) const fn allows(self, down: i32) -> bool {
        match self {
            Self::Any => true,
            Self::Above => down < 0,
            Self::Below => down > 0,
            Self::Beside => down == 0,
        }
    }
}
