//! Cells as text, so that they can be pasted into any level in any window.
//!
//! The first line gives the size. Each other line is a row: counts, each with a material's name.

use std::fmt::Write;

use anyhow::Context;
use siltworks::{CellRect, Map, Materials, World};

const HEADING: &str = "siltworks cells ";

pub(crate) fn write(map: &Map, materials: &Materials) -> String {
    let mut text = format!("{HEADING}{} {}", map.bounds().width(), map.bounds().height());
    for run in map.runs() {
        let gap = if run.start.x == map.bounds().min.x { '\n' } else { ' ' };
        let name = materials.get(run.material).map_or("empty", |it| &it.name);
        write!(text, "{gap}{} {name}", run.length).expect("a string takes any text");
    }
    text
}

pub(crate) fn read(text: &str, materials: &Materials) -> anyhow::Result<Map> {
    const DAMAGED: &str = "the cells on the clipboard are damaged; copy them again";
    let text = text.trim_start().strip_prefix(HEADING);
    let mut words = text
        .context("the clipboard holds no cells; select some, and copy them")?
        .split_whitespace();
    let mut side = || words.next().and_then(|word| word.parse().ok()).context(DAMAGED);
    let bounds = CellRect::sized(side()?, side()?);
    World::check_bounds(bounds)?;
    let mut cells = Vec::new();
    while let Some(count) = words.next() {
        let end = cells.len() + usize::from(count.parse::<u16>().ok().context(DAMAGED)?);
        anyhow::ensure!(end as u64 <= bounds.area(), DAMAGED);
        let material = materials.id(words.next().context(DAMAGED)?);
        cells.resize(end, material.context("cannot paste into this level")?);
    }
    anyhow::ensure!(cells.len() as u64 == bounds.area(), DAMAGED);
    Ok(Map::new(bounds, cells))
}
