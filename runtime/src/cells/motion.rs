//! The motion byte: one scale from settled to falling at top speed.
//!
//! | Value    | The cell                                                             |
//! |----------|----------------------------------------------------------------------|
//! | 0        | is settled. Solids and empty cells always are                        |
//! | 1 to 31  | is grounded, but something is sinking `31 - value` cells beneath it  |
//! | 32       | is new, or has just slid: it waits for the next fall                 |
//! | 33 to 95 | is airborne, and gains one a tick. It moves `value / 8 - 3` cells    |
//!
//! Only grounded cells slide or flow, and only settled ones push a liquid aside. A mixture that is
//! still separating therefore costs no scalar work.

pub(crate) const SETTLED: u8 = 0;
pub(crate) const SINKING: u8 = 31;
/// Values below this are grounded.
pub(crate) const SHIFTED: u8 = 32;
pub(crate) const TOP_SPEED: u8 = 95;

/// An airborne cell moves `(motion >> STRIDE_SHIFT) - STRIDE_BIAS` cells.
pub(crate) const STRIDE_SHIFT: u32 = 3;
pub(crate) const STRIDE_BIAS: u8 = 3;
/// The most cells that anything falls in a tick.
pub(crate) const MAX_STRIDE: u8 = stride(TOP_SPEED);

/// Cells per tick.
pub(crate) const fn stride(motion: u8) -> u8 {
    (motion >> STRIDE_SHIFT).saturating_sub(STRIDE_BIAS)
}
