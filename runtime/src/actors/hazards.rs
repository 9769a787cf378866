//! What the cells that an actor touches do to it. Damage is in points a second.

use super::{Harm, Hazard, Incident, Stain, StainKind, Turn};
use crate::cells::vitals::FLAMING;
use crate::materials::{Kind, MaterialId, Temperature, key};
use crate::matter::{Contact, How};
use crate::space::CellRect;

/// From the least touch, or from being on fire, and from as many cells as it has itself.
const FLAMES: [u32; 2] = [12, 45];
const MELT: [u32; 2] = [40, 200];
const SHOCK: u32 = 50;
const DROWNING: u32 = 15;
/// Anything hotter hurts as a flame does.
const SEARING: Temperature = Temperature::from_celsius(900);
/// Being wet divides the harm of flames by the first, and multiplies that of a shock by the second.
const WET: [u32; 2] = [6, 3];
/// The ticks of a stain that each cell of a liquid gives in a tick, and that a tick of fire takes.
const SOAKING: u16 = 4;
const SCORCHING: u16 = 4;
/// A few drops leave no stain.
const LEAST_STAINING_CELLS: u32 = 3;
/// The ticks of breath that a tick in the air gives back.
const BREATHING: u16 = 6;

/// The cells of one sort that an actor touches.
#[derive(Clone, Copy, Default)]
struct Touch {
    first: Option<Contact>,
    cells: u32,
}

impl Touch {
    fn add_if(&mut self, is_of_sort: bool, cell: Contact) {
        if is_of_sort {
            *self = Self { first: self.first.or(Some(cell)), cells: self.cells + 1 };
        }
    }

    fn damage(self, [least, most]: [u32; 2], rect: CellRect) -> u32 {
        least + (most - least) * self.cells.min(rect.area() as u32) / rect.area() as u32
    }
}

#[derive(Default)]
struct Touches {
    flames: Touch,
    melt: Touch,
    corrosive: Touch,
    charged: Touch,
    staining: Touch,
}

impl Turn<'_, '_> {
    pub(super) fn face_hazards(&mut self) {
        let (rect, materials, touches) = (self.actor.rect(), self.matter.materials, self.touches());
        self.soak(touches.staining);
        let stain =
            self.actor.stain.map(|it| (StainKind::of(&materials[it.material]), it.material));
        let [drier, worse] = if matches!(stain, Some((StainKind::Wet, _))) { WET } else { [1, 1] };
        let corrodes: u32 = touches
            .corrosive
            .first
            .map_or(0, |it| materials[it.material].chemistry.corrodes.into());
        let tick = self.tick;
        let harm = |hazard, touch: Touch| touch.first.map(|by| Harm { hazard, by: Some(by), tick });
        let flame = touches.flames.first.or(touches.melt.first);
        if let (Some((StainKind::Oily, oil)), Some(_), None) = (stain, flame, self.actor.fire) {
            self.actor.fire = Some(Harm { hazard: Hazard::Fire, by: flame, tick });
            self.tell(Incident::CaughtFire(oil));
        }
        let harms = [
            (harm(Hazard::Melt, touches.melt), touches.melt.damage(MELT, rect)),
            (harm(Hazard::Shock, touches.charged), SHOCK * worse),
            (
                harm(Hazard::Corrosion, touches.corrosive),
                touches.corrosive.damage([corrodes.div_ceil(4), corrodes], rect),
            ),
            // One who burns is among flames of their own, which are put down to what began it.
            (
                self.actor.fire.or(harm(Hazard::Fire, touches.flames)),
                touches.flames.damage(FLAMES, rect) / drier,
            ),
            (self.breathe(), DROWNING),
        ];
        // It is all put down to the worst of them.
        let harms = harms.into_iter().filter_map(|(harm, damage)| Some((harm?, damage)));
        if let Some((worst, _)) = harms.clone().max_by_key(|&(_, damage)| damage) {
            self.hurt(worst, harms.map(|(_, damage)| damage).sum());
        }
        self.dry(if flame.is_some() || self.actor.is_burning() { SCORCHING } else { 1 });
        self.give_off_flames();
    }

    /// What is firm counts from a cell away, as the floor does, and what is loose only inside its box.
    fn touches(&self) -> Touches {
        let (rect, grid, mut touches) = (self.actor.rect(), &*self.matter.grid, Touches::default());
        for pos in self.matter.obstacles().cells_of(rect.grown(1), |row| !row.empty) {
            let (parcel, cell) = (grid.parcel(pos), grid.contact(pos));
            let material = &self.matter.materials[cell.material];
            let (is_liquid, chemistry) = (material.kind == Kind::Liquid, &material.chemistry);
            if rect.contains(pos) || !is_liquid && material.kind != Kind::Gas {
                let is_melt = is_liquid && chemistry.ignites;
                touches.melt.add_if(is_melt, cell);
                touches.flames.add_if(
                    !is_melt
                        && (parcel.vitals.life & FLAMING != 0
                            || parcel.vitals.temperature > SEARING),
                    cell,
                );
                touches.corrosive.add_if(chemistry.corrodes > 0, cell);
                touches.charged.add_if(parcel.vitals.charge != 0, cell);
                touches.staining.add_if(is_liquid && !is_melt, cell);
            }
        }
        touches
    }

    /// A new liquid first has to wash the old one off.
    fn soak(&mut self, touch: Touch) {
        let Some(Contact { material, .. }) =
            touch.first.filter(|_| touch.cells >= LEAST_STAINING_CELLS)
        else {
            return;
        };
        let (gain, old) = (touch.cells as u16 * SOAKING, self.actor.stain);
        let quenches = self.matter.materials[material].chemistry.quenches.is_some();
        if self.actor.fire.take_if(|_| quenches).is_some() {
            self.actor.stain = Some(Stain { material, ticks: gain });
            return self.tell(Incident::PutOut(material));
        }
        self.actor.stain = Some(match old {
            Some(old) if old.material == material => {
                Stain { material, ticks: old.ticks.saturating_add(gain).min(Stain::MAX_TICKS) }
            }
            Some(old) if old.ticks > gain => Stain { ticks: old.ticks - gain, ..old },
            _ => {
                self.actor.fire = None;
                self.tell(Incident::Stained(material));
                Stain { material, ticks: gain.max(Stain::MAX_TICKS / 10) }
            }
        });
    }

    fn dry(&mut self, ticks: u16) {
        self.actor.stain.iter_mut().for_each(|it| it.ticks = it.ticks.saturating_sub(ticks));
        if self.actor.stain.take_if(|it| it.ticks == 0).is_some() {
            self.actor.fire = None;
            self.tell(Incident::Dried);
        }
    }

    fn breathe(&mut self) -> Option<Harm> {
        let (actor, grid) = (&mut *self.actor, &*self.matter.grid);
        let mouth = grid.contact(actor.foot().offset(0, 2 - actor.rect().height() as i32));
        let is_filled = key::is_loose(grid.key(mouth.pos))
            || grid.is_terrain(mouth.pos) && mouth.material != MaterialId::EMPTY;
        let is_choked = is_filled && !self.matter.materials[mouth.material].chemistry.porous;
        actor.breath_ticks = match is_choked {
            true => actor.breath_ticks.saturating_sub(1),
            false => {
                actor.breath_ticks.saturating_add(BREATHING).min(actor.species.build().breath_ticks)
            }
        };
        (actor.breath_ticks == 0).then_some(Harm {
            hazard: Hazard::Drowning,
            by: Some(mouth),
            tick: self.tick,
        })
    }

    fn give_off_flames(&mut self) {
        let Some(flame) = self.matter.materials.flame().filter(|_| self.actor.is_burning()) else {
            return;
        };
        let rect = self.actor.rect();
        for pos in rect.cells().take(rect.area() as usize * 2 / 3) {
            let is_open = self.matter.grid.contains(pos)
                && self.matter.grid.slot(pos).material() == MaterialId::EMPTY;
            if is_open && ((self.matter.roll(pos) >> 8) as u8) < 8 {
                self.matter.turn(pos, flame, How::Shed, None);
            }
        }
    }
}
