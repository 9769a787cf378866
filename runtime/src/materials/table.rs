use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::{Arc, LazyLock};

use super::material::is_word;
use super::mistake::{MaterialFileError, closest_name};
use super::{Kind, Material, MaterialId, Rgb, file, key};

/// A checked list of materials. Cheap to clone.
///
/// ```
/// let materials = siltworks::Materials::from_toml(r##"
///     [[material]]
///     name = "syrup"
///     inherits = "water"
///     key = "#b5651d"
///     viscosity = 0.7
/// "##)?;
/// assert_eq!(materials[materials.id("syrup")?].density, 1000.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Materials(Arc<Table>);

#[derive(Debug)]
struct Table {
    list: Vec<Material>,
    physics: Vec<Physics>,
    by_name: BTreeMap<String, MaterialId>,
    by_key_color: BTreeMap<Rgb, MaterialId>,
}

/// A material as the rules see it: in integers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Physics {
    pub(crate) key: u8,
    /// The drop that a grain needs before it slides, in 256ths of a cell.
    pub(crate) slope: u16,
    /// What each open end of a run lets out per tick, in 256ths of a cell.
    pub(crate) flow_rate: u16,
}

impl Physics {
    fn new(material: &Material, key: u8) -> Self {
        let fluidity = 1.0 - material.viscosity;
        Self {
            key,
            slope: 256 + (512.0 * material.friction) as u16,
            flow_rate: 4 + (3068.0 * fluidity * fluidity * fluidity) as u16,
        }
    }
}

/// Why a list of materials cannot be used, or a name was not found in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant and fields are")]
pub enum MaterialsError {
    #[error("there are more than {} materials", Materials::MAX)]
    TooMany,
    #[error("the first material, and no other, is `empty`, of kind \"empty\" and key \"#000000\"")]
    MisplacedEmpty { index: usize },
    #[error("material {index} has a malformed name or a number out of range")]
    Malformed { index: usize },
    #[error("the name `{name}` is used twice; rename or remove one")]
    RepeatedName { index: usize, name: String },
    #[error("`{name}` and `{first_name}` both have the key colour {key}; give each its own")]
    RepeatedKey { index: usize, first: usize, name: String, first_name: String, key: Rgb },
    #[error("more than {limit} different densities of {kind}; reuse another {kind}'s density")]
    TooManyDensities { index: usize, kind: Kind, limit: usize },
    #[error("there is no material `{name}`{}", did_you_mean(.closest.as_deref()))]
    Unknown { name: String, closest: Option<String> },
}

fn did_you_mean(closest: Option<&str>) -> String {
    closest.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

impl Materials {
    /// The most materials in one table, `empty` among them.
    pub const MAX: usize = 1 << 13;

    /// The built-in materials as a material file.
    pub const BUILTIN_TOML: &str = file::BUILTIN;

    /// The built-in materials.
    pub fn builtin() -> Self {
        static BUILTIN: LazyLock<Materials> =
            LazyLock::new(|| file::read(file::BUILTIN).expect("the built-in file is tested"));
        BUILTIN.clone()
    }

    /// Reads a material file, which adds to the built-in materials unless it says otherwise.
    pub fn from_toml(text: &str) -> Result<Self, MaterialFileError> {
        file::read(text)
    }

    /// Checks a list and compiles it. A material's id is its place in the list.
    pub fn new(list: Vec<Material>) -> Result<Self, MaterialsError> {
        if list.len() > Self::MAX {
            return Err(MaterialsError::TooMany);
        }
        if list.is_empty() {
            return Err(MaterialsError::MisplacedEmpty { index: 0 });
        }
        let (mut by_name, mut by_key_color) = (BTreeMap::new(), BTreeMap::new());
        for (index, material) in list.iter().enumerate() {
            check(index, material)?;
            let (id, name) = (MaterialId(index as u16), material.name.clone());
            if by_name.insert(name.clone(), id).is_some() {
                return Err(MaterialsError::RepeatedName { index, name });
            }
            if let Some(first) = by_key_color.insert(material.key, id).map(MaterialId::index) {
                let (first_name, key) = (list[first].name.clone(), material.key);
                return Err(MaterialsError::RepeatedKey { index, first, name, first_name, key });
            }
        }
        let keys = key::assign(&list).map_err(|index| {
            let kind = list[index].kind;
            let limit =
                if kind == Kind::Gas { key::MAX_GAS_GRADES } else { key::MAX_LIQUID_GRADES };
            MaterialsError::TooManyDensities { index, kind, limit }
        })?;
        let physics = list.iter().zip(keys).map(|(m, key)| Physics::new(m, key)).collect();
        Ok(Self(Arc::new(Table { list, physics, by_name, by_key_color })))
    }

    /// All materials, in the order of their ids.
    pub fn list(&self) -> &[Material] {
        &self.0.list
    }

    /// All materials with their ids.
    pub fn iter(&self) -> impl Iterator<Item = (MaterialId, &Material)> {
        (0..).map(MaterialId).zip(self.list())
    }

    /// The material with this id, if there is one.
    pub fn get(&self, id: MaterialId) -> Option<&Material> {
        self.list().get(id.index())
    }

    /// Finds a material by its name, in any letter case.
    pub fn id(&self, name: &str) -> Result<MaterialId, MaterialsError> {
        self.0.by_name.get(&name.to_lowercase()).copied().ok_or_else(|| MaterialsError::Unknown {
            name: name.to_owned(),
            closest: closest_name(name, self.0.by_name.keys().map(String::as_str)).map(Into::into),
        })
    }

    /// Finds the material that a map colour stands for.
    pub fn with_key(&self, key: Rgb) -> Option<MaterialId> {
        self.0.by_key_color.get(&key).copied()
    }

    /// The material whose key colour is nearest.
    pub fn nearest(&self, color: Rgb) -> MaterialId {
        let nearest = self.iter().min_by_key(|(_, material)| material.key.distance_squared(color));
        nearest.map_or(MaterialId::EMPTY, |(id, _)| id)
    }

    #[inline(always)]
    pub(crate) fn physics(&self, id: MaterialId) -> Physics {
        self.0.physics[id.index()]
    }
}

impl Index<MaterialId> for Materials {
    type Output = Material;

    fn index(&self, id: MaterialId) -> &Material {
        &self.list()[id.index()]
    }
}

fn check(index: usize, material: &Material) -> Result<(), MaterialsError> {
    let Material { name, kind, key, grain, density, friction, viscosity, tags, .. } = material;
    let is_the_empty = *kind == Kind::Empty && name == "empty" && *key == Rgb::default();
    if if index == 0 { !is_the_empty } else { *kind == Kind::Empty } {
        return Err(MaterialsError::MisplacedEmpty { index });
    }
    let well_formed = tags.iter().chain([name]).all(|word| is_word(word))
        && [grain, friction, viscosity].iter().all(|share| (0.0..=1.0).contains(*share))
        && density.is_finite()
        && density.is_sign_positive();
    if well_formed { Ok(()) } else { Err(MaterialsError::Malformed { index }) }
}
