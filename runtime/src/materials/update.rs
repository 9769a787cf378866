//! Lays a file's materials over those of a running world, whose cells must keep their ids.

use std::collections::BTreeSet;

use super::{
    Chemistry, Material, MaterialId, Materials, MaterialsError, Outcome, Physics, Product, Rgb,
};

impl Materials {
    /// The materials and reactions of `newer`, under the ids that this table has for them.
    ///
    /// A material is known by its name or, if it was renamed, by its key colour. New ones come last.
    /// One that `newer` lacks stays as it is, since cells may be made of it, but has no reactions.
    pub fn updated_from(&self, newer: &Self) -> Result<Self, MaterialsError> {
        let mut unused = (self.list().len() as u16..).map(MaterialId);
        let id_for = |it: &Material| {
            let renamed = self.with_key(it.key).filter(|&id| newer.named(&self[id].name).is_none());
            self.named(&it.name).or(renamed).or_else(|| unused.next())
        };
        let ids: Vec<_> = newer.list().iter().filter_map(id_for).collect();
        let renumber = |product: &mut Product| {
            for (outcome, _) in &mut product.0 {
                if let Outcome::Into(id) = outcome {
                    *id = ids[id.index()];
                }
            }
        };

        let mut list = self.list().to_vec();
        let mut keys: BTreeSet<_> = newer.list().iter().map(|it| it.key).collect();
        let taken_over: BTreeSet<_> = ids.iter().collect();
        for (id, _) in self.iter().filter(|(id, _)| !taken_over.contains(id)) {
            let key = &mut list[id.index()].key;
            while !keys.insert(*key) {
                *key = next_color(*key);
            }
        }
        for (mut material, id) in newer.list().iter().cloned().zip(&ids) {
            products(&mut material.chemistry).for_each(renumber);
            match list.get_mut(id.index()) {
                Some(old) => *old = material,
                None => list.push(material),
            }
        }
        let mut reactions = newer.reactions().to_vec();
        for reaction in &mut reactions {
            reaction.outputs.iter_mut().for_each(renumber);
            for reagent in &mut reaction.inputs {
                reagent.materials.iter_mut().for_each(|id| *id = ids[id.index()]);
                reagent.materials.sort();
            }
        }
        Self::new(list, reactions)
    }

    /// All that a material decides of a cell of it, other than its motion key.
    pub(crate) fn makeup(&self, id: MaterialId) -> impl PartialEq + use<> {
        let (Physics { texture, traits, temperature, .. }, it) = (self.physics(id), &self[id]);
        (
            it.kind,
            texture,
            traits,
            temperature,
            it.chemistry.fuel.is_some(),
            it.chemistry.conducts > 0,
        )
    }

    /// A key colour for a new material: near to `color`, and as far as it takes to tell it from all others.
    pub fn free_key(&self, color: Rgb) -> Rgb {
        const TELLING: u32 = 24;
        let levels = || (0..=u8::MAX).step_by(8);
        let lattice = levels()
            .flat_map(|r| levels().flat_map(move |g| levels().map(move |b| Rgb([r, g, b]))));
        let mut lattice: Vec<_> = lattice.filter(|&it| self.with_key(it).is_none()).collect();
        lattice.sort_by_key(|it| it.distance_squared(color));
        let is_clear =
            |it: &&Rgb| self[self.nearest(**it)].key.distance_squared(**it) >= TELLING.pow(2);
        *lattice.iter().take(2048).find(is_clear).unwrap_or(&lattice[0])
    }
}

fn next_color(Rgb([red, green, blue]): Rgb) -> Rgb {
    let [_, next @ ..] = (u32::from_be_bytes([0, red, green, blue]) + 1).to_be_bytes();
    Rgb(next)
}

fn products(chemistry: &mut Chemistry) -> impl Iterator<Item = &mut Product> {
    let Chemistry { debris, heated, cooled, lifetime, fuel, quenches, .. } = chemistry;
    (heated.iter_mut().chain(cooled).map(|threshold| &mut threshold.into))
        .chain(lifetime.iter_mut().map(|lifetime| &mut lifetime.into))
        .chain(fuel.iter_mut().flat_map(|it| [&mut it.burn.into, &mut it.flames, &mut it.embers]))
        .chain(quenches)
        .chain([debris])
}
