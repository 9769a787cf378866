use std::fmt;
use std::ops::RangeInclusive;

const ROOM_CELSIUS: i32 = 20;

/// How hot a cell is, in sixteenths of a degree above the room's 20 °C.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub struct Temperature(pub(crate) i16);

impl Temperature {
    /// Narrow enough for the difference of any two to fit 16 bits.
    pub const CELSIUS: RangeInclusive<i16> = -273..=1750;
    /// 20 °C.
    pub const ROOM: Self = Self(0);
    pub(crate) const STEPS_PER_DEGREE: i32 = 16;
    pub(crate) const MIN: Self = Self::from_celsius(*Self::CELSIUS.start());
    pub(crate) const MAX: Self = Self::from_celsius(*Self::CELSIUS.end());

    /// The nearest one within [`Self::CELSIUS`].
    pub const fn from_celsius(celsius: i16) -> Self {
        let (least, most) = (*Self::CELSIUS.start(), *Self::CELSIUS.end());
        let celsius = if celsius < least {
            least
        } else if celsius > most {
            most
        } else {
            celsius
        };
        Self(((celsius as i32 - ROOM_CELSIUS) * Self::STEPS_PER_DEGREE) as i16)
    }

    /// Exact.
    pub fn celsius(self) -> f32 {
        f32::from(self.0) / Self::STEPS_PER_DEGREE as f32 + ROOM_CELSIUS as f32
    }

    /// Hotter by some degrees, or colder, as far as there is room.
    pub(crate) fn warmed(self, degrees: i16) -> Self {
        let steps = i32::from(self.0) + i32::from(degrees) * Self::STEPS_PER_DEGREE;
        Self(steps.clamp(Self::MIN.0.into(), Self::MAX.0.into()) as i16)
    }

    pub(crate) fn is_possible(self) -> bool {
        (Self::MIN..=Self::MAX).contains(&self)
    }
}

impl fmt::Display for Temperature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} °C", self.celsius().round() + 0.0)
    }
}
