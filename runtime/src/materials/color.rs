use std::fmt;

/// An sRGB colour, written `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
#[derive(bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// On the way to another, from 0 to 1. Colours are mixed as they are written and not as light, which looks even.
    pub(crate) fn mixed(self, to: Self, along: f32) -> Self {
        let mix = |from: u8, to: u8| f32::from(from) + (f32::from(to) - f32::from(from)) * along;
        Self([0, 1, 2].map(|channel| mix(self.0[channel], to.0[channel]).round() as u8))
    }

    /// Reads `#rrggbb` in either letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?;
        if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return None;
        }
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(Self([red, green, blue]))
    }

    /// Its brightness, if it is a grey.
    pub fn grey(self) -> Option<u8> {
        let [red, green, blue] = self.0;
        (red == green && green == blue).then_some(red)
    }

    /// The same function, quick for the colours that it was asked about lately.
    pub(crate) fn remembering<T: Copy>(work_out: impl Fn(Self) -> T) -> impl FnMut(Self) -> T {
        const BITS: u32 = 10;
        let mut known = [(Self::default(), work_out(Self::default())); 1 << BITS];
        move |color @ Self([red, green, blue])| {
            let hash = u32::from_le_bytes([red, green, blue, 0]).wrapping_mul(0x9e37_79b9);
            let slot = &mut known[(hash >> (u32::BITS - BITS)) as usize];
            if slot.0 != color {
                *slot = (color, work_out(color));
            }
            slot.1
        }
    }

    /// The squared distance to another colour in the RGB cube.
    pub fn distance_squared(self, other: Self) -> u32 {
        self.0.iter().zip(other.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
