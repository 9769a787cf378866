//! Values that several commands take.

use anyhow::Context;
use siltworks::{CellPos, CellRect};

pub(crate) fn place(text: &str) -> anyhow::Result<CellPos> {
    let (x, y) = text.split_once(',').context("expected X,Y, such as 40,17")?;
    Ok(CellPos::new(x.trim().parse()?, y.trim().parse()?))
}

pub(crate) fn size(text: &str) -> anyhow::Result<CellRect> {
    let (width, height) = text.split_once(['x', 'X']).context("expected WxH, such as 640x360")?;
    Ok(CellRect::sized(width.trim().parse()?, height.trim().parse()?))
}
