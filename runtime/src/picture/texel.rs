use crate::cells::vitals::{BURNING, LAST_AGE, PHASE};
use crate::cells::{CellCode, Vitals};
use crate::materials::{Temperature, traits};

/// A picture tells temperatures apart by 4 °C, which takes 9 bits.
const HEAT_SHIFT: u32 = 6;
const HEAT_BITS: u32 = 9;
const LIFE_BITS: u32 = 5;

/// All that a picture needs of a cell.
///
/// The low half is its [`CellCode`], with its age for a shade if it has a lifetime. The high half
/// is its temperature, fire and charge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Texel(u32);

/// The high half of a [`Texel`].
pub(super) struct State {
    pub(super) celsius: f32,
    /// Its material's colour already shows how hot it is.
    pub(super) is_radiant: bool,
    /// How far it has burnt, from 0 to 1.
    pub(super) burnt: Option<f32>,
    /// From 3 at the head of a pulse down to 0.
    pub(super) phase: usize,
}

impl Texel {
    #[inline(always)]
    pub(crate) fn new(code: CellCode, Vitals { temperature, life, charge }: Vitals) -> Self {
        let shade = if life & traits::AGES == 0 { code.shade() } else { life & LAST_AGE };
        let heat = (temperature.0 >> HEAT_SHIFT) as u32 % (1 << HEAT_BITS);
        let life = u32::from(life) % (1 << LIFE_BITS);
        let state =
            (u32::from((charge / PHASE).div_ceil(3)) << LIFE_BITS | life) << HEAT_BITS | heat;
        Self(state << u16::BITS | u32::from(CellCode::new(code.material(), shade).0))
    }

    pub(super) fn low(self) -> usize {
        usize::from(self.0 as u16)
    }

    pub(super) fn high(self) -> usize {
        (self.0 >> u16::BITS) as usize
    }
}

impl State {
    pub(super) fn new(bits: u16) -> Self {
        let (steps, life) = ((bits % (1 << HEAT_BITS)) << HEAT_SHIFT, (bits >> HEAT_BITS) as u8);
        let below_room = Temperature(steps as i16 | i16::MIN);
        let temperature = Some(Temperature(steps as i16)).filter(|it| it.is_possible());
        Self {
            celsius: temperature.unwrap_or(below_room).celsius(),
            is_radiant: life & traits::RADIANT != 0,
            burnt: (life & BURNING != 0).then(|| f32::from(life & LAST_AGE) / f32::from(LAST_AGE)),
            phase: usize::from(life >> LIFE_BITS),
        }
    }
}
