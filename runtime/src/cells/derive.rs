//! Fills in what follows from a cell's material, and finds cells that no world could hold.

use super::row::KEY;
use super::vitals::{BURNING, LAST_AGE, PHASE, Plane};
use super::{CellCode, Grid, Row, Slot, VitalRow, Vitals, all_equal, motion, set_bits};
use crate::materials::{MaterialId, Materials, key, traits};

/// Sets a row's keys and traits, and makes edge of the columns not `inside`. Fails with the column
/// of a malformed cell.
pub(crate) fn derive(
    row: &mut Row,
    vitals: &mut VitalRow,
    materials: &Materials,
    inside: u64,
) -> Result<(), usize> {
    let codes = row.codes();
    let ids = codes.map(CellCode::material);
    // An unknown material is taken for empty, and so fails for having a code.
    let known = |id| materials.get(id).map_or(MaterialId::EMPTY, |_| id);
    let derived = |id| {
        let physics = materials.physics(known(id));
        [physics.key, physics.traits]
    };
    let derived = if all_equal(&ids) { [derived(ids[0]); 64] } else { ids.map(derived) };
    row.0.0[KEY] = derived.map(|[key, _]| key);

    let mut malformed: [bool; 64] = std::array::from_fn(|column| {
        let key = row.keys()[column];
        let top_speed = if key::is_mobile(key) { motion::TOP_SPEED } else { motion::SETTLED };
        (row.motions()[column] > top_speed) | (key == key::EMPTY) & (codes[column].0 != 0)
    });
    let has_vitals = *vitals != VitalRow::INERT;
    for (life, [_, traits]) in vitals.plane_mut(Plane::Life).iter_mut().zip(derived) {
        *life = *life & !traits::ALL | traits;
    }
    for column in (0..64).filter(|_| has_vitals) {
        malformed[column] |= !vitals.get(column).suit(known(ids[column]), materials);
    }
    for column in set_bits(!inside) {
        row.set(column, Slot::EDGE);
        vitals.set(column, Vitals::default());
    }
    if malformed == [false; 64] {
        Ok(())
    } else {
        Err(malformed.iter().take_while(|&&bad| !bad).count())
    }
}

impl Vitals {
    /// Fills in the traits of a known material, and says whether its cells can have the rest.
    pub(crate) fn derive(&mut self, material: MaterialId, materials: &Materials) -> bool {
        self.life = self.life & !traits::ALL | materials.physics(material).traits;
        self.suit(material, materials)
    }

    /// Whether a cell of a known material can have them.
    fn suit(self, material: MaterialId, materials: &Materials) -> bool {
        (material != MaterialId::EMPTY || self == Self::default())
            && self.temperature.is_possible()
            && self == self.suited(material, materials)
    }

    /// With a known material's traits, and without the fire, age or charge that it cannot have.
    #[inline]
    pub(crate) fn suited(self, material: MaterialId, materials: &Materials) -> Self {
        let chemistry = &materials[material].chemistry;
        let kept = match self.is_burning() {
            true if chemistry.fuel.is_some() => BURNING | LAST_AGE,
            false if chemistry.lifetime.is_some() => LAST_AGE,
            _ => 0,
        };
        let charge = if self.charge >= PHASE && chemistry.conducts > 0 { self.charge } else { 0 };
        Self { life: materials.physics(material).traits | self.life & kept, charge, ..self }
    }
}

impl Grid {
    /// Gives every cell the key that its material has in another table.
    pub(crate) fn derive_keys(&mut self, materials: &Materials) {
        let mut keys = [key::SOLID; Materials::MAX];
        materials.iter().for_each(|(id, _)| keys[id.index()] = materials.physics(id).key);
        for pos in self.bounds().chunks() {
            let (inside, chunk) = (self.area().within(pos), self.wake(pos));
            for y in set_bits(inside.rows) {
                let row = chunk.stir(y, inside.columns);
                row.0.0[KEY] = row.codes().map(|code| keys[code.material().index()]);
                set_bits(!inside.columns).for_each(|column| row.set(column, Slot::EDGE));
            }
        }
    }
}
