//! The checks on a table that no typed field can make alone, or that a stored one must pass again.

use super::{
    Blast, Chance, Chemistry, Kind, Lifetime, Material, MaterialId, MaterialsError, Outcome,
    Product, Reaction, Rgb, Temperature,
};
use crate::text::value::is_word;

/// Checks the parts of a table that has this many materials.
#[derive(Clone, Copy)]
pub(super) struct Validator(pub(super) usize);

impl Validator {
    pub(super) fn material(self, index: usize, material: &Material) -> Result<(), MaterialsError> {
        let Material { name, kind, key, look, density, friction, viscosity, tags, chemistry } =
            material;
        let is_the_empty = *kind == Kind::Empty
            && name == "empty"
            && *key == Rgb::default()
            && *chemistry == Material::empty().chemistry
            && look.glow == 0.0;
        if if index == 0 { !is_the_empty } else { *kind == Kind::Empty } {
            return Err(MaterialsError::MisplacedEmpty { index });
        }
        let (conductivity, recovery) =
            (&chemistry.conductivity, &chemistry.recovery.unwrap_or(0.0));
        let shares =
            [&look.grain, &look.opacity, &look.glow, friction, viscosity, conductivity, recovery];
        let well_formed = tags.iter().chain([name]).all(|word| is_word(word))
            && shares.iter().all(|share| (0.0..=1.0).contains(*share))
            && density.is_finite()
            && density.is_sign_positive()
            && self.chemistry(chemistry);
        if !well_formed {
            return Err(MaterialsError::Malformed { index });
        }
        let temperature = chemistry.temperature;
        let passed = [
            ("heated.above", chemistry.heated.as_ref().is_some_and(|hot| temperature > hot.limit)),
            (
                "cooled.below",
                chemistry.cooled.as_ref().is_some_and(|cold| temperature < cold.limit),
            ),
            (
                "fuel.ignites_above",
                chemistry.fuel.as_ref().is_some_and(|fuel| temperature > fuel.ignites_above),
            ),
        ];
        match passed.into_iter().find(|(_, is_passed)| *is_passed) {
            Some((field, _)) => {
                Err(MaterialsError::WouldNotLast { index, name: name.clone(), field, temperature })
            }
            None => Ok(()),
        }
    }

    fn chemistry(self, chemistry: &Chemistry) -> bool {
        let Chemistry { debris, heated, cooled, lifetime, fuel, quenches, .. } = chemistry;
        let lasts = |lifetime: &Lifetime| {
            (1..=Lifetime::MAX_TICKS).contains(&lifetime.ticks) && self.product(&lifetime.into)
        };
        chemistry.durability <= Chemistry::INDESTRUCTIBLE
            && chemistry.temperature.is_possible()
            && quenches.iter().chain([debris]).all(|product| self.product(product))
            && heated.iter().chain(cooled).all(|threshold| self.product(&threshold.into))
            && lifetime.iter().all(lasts)
            && fuel.iter().all(|fuel| {
                lasts(&fuel.burn)
                    && fuel.catches <= Chance::ALWAYS
                    && fuel.temperature.is_possible()
                    && [&fuel.flames, &fuel.embers].into_iter().all(|product| self.product(product))
                    && fuel.explosion.is_none_or(|(blast, _)| blast.is_possible())
            })
    }

    pub(super) fn reaction(self, index: usize, reaction: &Reaction) -> Result<(), MaterialsError> {
        let lists = reaction.inputs.each_ref().map(|reagent| &reagent.materials);
        let well_formed = lists
            .iter()
            .all(|ids| ids.is_sorted_by(|a, b| a < b) && ids.last().is_some_and(|&id| self.id(id)))
            && reaction.outputs.iter().all(|product| self.product(product))
            && reaction.chance <= Chance::ALWAYS
            && reaction.temperatures.into_iter().all(Temperature::is_possible)
            && reaction.explosion.is_none_or(Blast::is_possible);
        match well_formed {
            false => Err(MaterialsError::MalformedReaction { index }),
            true if lists.iter().all(|ids| ids[0] == MaterialId::EMPTY) => {
                Err(MaterialsError::ReactionOfNothing { index })
            }
            true => Ok(()),
        }
    }

    fn product(self, product: &Product) -> bool {
        let is_known = |outcome| !matches!(outcome, Outcome::Into(id) if !self.id(id));
        product.0.len() <= Product::MAX_OUTCOMES
            && product.total() <= Chance::ALWAYS
            && product.0.iter().all(|&(outcome, _)| is_known(outcome))
    }

    fn id(self, id: MaterialId) -> bool {
        id.index() < self.0
    }
}
