//! A material as the kernels see it: in small integers.

use super::{Kind, Lifetime, Material, Reaction, Temperature, Texture};

/// The bits of a cell's life byte that follow from its material. They tell the chemistry which
/// cells to look at, and a material with none of them costs it nothing.
pub(crate) mod traits {
    /// It looks for partners to react with, or sends pulses.
    pub(crate) const SEEKS: u8 = 1 << 7;
    /// It has a lifetime.
    pub(crate) const AGES: u8 = 1 << 6;
    pub(crate) const IGNITES: u8 = 1 << 5;
    /// It has a temperature or a light of its own.
    pub(crate) const RADIANT: u8 = 1 << 4;
    pub(crate) const ALL: u8 = SEEKS | AGES | IGNITES | RADIANT;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, rkyv::Archive, rkyv::Serialize)]
pub(crate) struct Physics {
    pub(crate) key: u8,
    /// The drop that a grain needs before it slides, in 256ths of a cell.
    pub(crate) slope: u16,
    /// What each open end of a run lets out per tick, in 256ths of a cell.
    pub(crate) flow_rate: u16,
    pub(crate) traits: u8,
    pub(crate) texture: Texture,
    pub(crate) temperature: Temperature,
    /// These two are in 255ths.
    pub(crate) conductivity: u8,
    pub(crate) recovery: u8,
    pub(crate) is_rigid: bool,
    pub(crate) collapses: bool,
    /// A fire beside it can breathe.
    pub(crate) is_air: bool,
    pub(crate) quenches: bool,
    /// It ages on every tick, and so never sleeps.
    pub(crate) is_short_lived: bool,
}

impl Physics {
    pub(super) fn new(material: &Material, key: u8, has_roles: bool) -> Self {
        let Material { kind, chemistry, look, .. } = material;
        let fluidity = 1.0 - material.viscosity;
        let is_tempered = chemistry.temperature != Temperature::ROOM;
        // Pictures find the light of a cell that ages by that trait.
        let shines = look.glow > 0.0 && chemistry.lifetime.is_none();
        let traits = [
            (traits::SEEKS, has_roles || chemistry.pulses > 0),
            (traits::AGES, chemistry.lifetime.is_some()),
            (traits::IGNITES, chemistry.ignites),
            (traits::RADIANT, is_tempered || shines),
        ];
        let is_open = matches!(kind, Kind::Empty | Kind::Gas);
        Self {
            key,
            slope: 256 + (512.0 * material.friction) as u16,
            flow_rate: 4 + (3068.0 * fluidity * fluidity * fluidity) as u16,
            traits: traits.iter().filter(|(_, holds)| *holds).map(|(bit, _)| bit).sum(),
            texture: look.texture,
            temperature: chemistry.temperature,
            conductivity: (255.0 * chemistry.conductivity).ceil() as u8,
            recovery: (255.0 * chemistry.recovery.unwrap_or(is_tempered.into())).ceil() as u8,
            is_rigid: *kind == Kind::Rigid,
            collapses: *kind == Kind::Solid && chemistry.collapses,
            is_air: chemistry.porous || is_open && chemistry.quenches.is_none(),
            is_short_lived: chemistry
                .lifetime
                .as_ref()
                .is_some_and(|it| it.ticks < Lifetime::SLOW_TICKS),
            quenches: chemistry.quenches.is_some(),
        }
    }
}

/// The side of a reaction that a material's cells play when they look for the other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Role {
    pub(crate) reaction: u16,
    /// Which input it is.
    pub(crate) input: u8,
}

impl Role {
    /// Each material's roles. Looking costs time, so it falls to the side whose earliest material
    /// is listed later: a table starts with what there is most of.
    pub(super) fn assign(material_count: usize, reactions: &[Reaction]) -> Vec<Vec<Self>> {
        let mut roles = vec![Vec::new(); material_count];
        for (reaction, Reaction { inputs, .. }) in (0..).zip(reactions) {
            let input = u8::from(inputs[1].materials.first() > inputs[0].materials.first());
            for seeker in &inputs[usize::from(input)].materials {
                roles[seeker.index()].push(Self { reaction, input });
            }
        }
        roles
    }
}
