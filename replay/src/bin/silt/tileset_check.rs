//! `silt tileset check`

use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;
use siltworks::{CellPos, CellRect, DeadEnd, Rgb, SheetCheck, World};
use siltworks_replay::read_sheet;

use crate::output::{self, Outcome, Output};
use crate::parse;

/// The window that a path must cross, unless one is given, in short sides.
const WINDOW_SQUARES: u32 = 16;
/// Of each kind of finding, in the output for people.
const MOST_SHOWN: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A PNG
    sheet: PathBuf,
    /// The colours that can be passed. The defaults are those of Noita's sheets and of stb's
    #[arg(long, value_name = "#RRGGBB,...", value_delimiter = ',', default_value = "#000000,#a7cccc", value_parser = color)]
    open: Vec<Rgb>,
    /// The character, in pixels of the sheet
    #[arg(long, value_name = "WxH", default_value = "1x1", value_parser = character)]
    character: [u8; 2],
    /// The window that a path must cross (default: 16 short sides each way)
    #[arg(long, value_name = "WxH", value_parser = parse::size)]
    size: Option<CellRect>,
    /// How many seeds to try, from 0 on
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    seeds: u64,
}

fn color(text: &str) -> anyhow::Result<Rgb> {
    let digits = text.trim().trim_start_matches('#');
    Rgb::parse(&format!("#{digits}")).context("expected a colour such as #a7cccc")
}

fn character(text: &str) -> anyhow::Result<[u8; 2]> {
    let size = parse::size(text)?;
    anyhow::ensure!(!size.is_empty() && size.longer_side() <= 255, "each side must be 1 to 255");
    Ok([size.width() as u8, size.height() as u8])
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Outcome> {
    let sheet = read_sheet(&args.sheet)?;
    let side = WINDOW_SQUARES * u32::from(sheet.plan().short_side());
    let window = args.size.unwrap_or(CellRect::sized(side, side));
    World::check_bounds(window)?;
    let is_open = |color| args.open.contains(&color);
    let check = SheetCheck { sheet: &sheet, is_open, character: args.character };
    let (unpainted, dead_ends) = (check.unpainted().collect::<Vec<_>>(), check.dead_ends());
    let unknown: Vec<_> = check.unknown_colors().into_iter().collect();
    let seeds = output.progress(args.seeds).wrap_iter(0..args.seeds);
    let blocked: Vec<_> = seeds.filter(|&seed| !check.has_path(seed, window)).collect();
    let passed = args.seeds - blocked.len() as u64;

    let area = |it: CellRect| json!({ "x": it.min.x, "y": it.min.y, "width": it.width(), "height": it.height() });
    let dead_end = |it: &DeadEnd| json!({ "opening": area(it.opening), "wall": area(it.wall) });
    let color =
        |(it, pos): &(Rgb, CellPos)| json!({ "color": it.to_string(), "x": pos.x, "y": pos.y });
    let json = json!({
        "unknown_colors": unknown.iter().map(color).collect::<Vec<_>>(),
        "unpainted": unpainted.iter().copied().map(area).collect::<Vec<_>>(),
        "dead_ends": dead_ends.iter().map(dead_end).collect::<Vec<_>>(),
        "path_share": passed as f64 / args.seeds as f64,
        "blocked_seeds": blocked,
    });
    let mut lines = findings("unpainted tiles", &unpainted, CellRect::to_string);
    lines.extend(findings("unknown colours", &unknown, |(color, pos)| {
        format!("{color} at {pos} counts as wall, unless --open names it")
    }));
    lines.extend(findings("dead ends", &dead_ends, |it| {
        format!("the opening at {} meets the wall at {}", it.opening, it.wall)
    }));
    let (width, height) = (window.width(), window.height());
    lines.push(format!(
        "seeds with a path down {width}x{height} pixels: {passed} of {}",
        args.seeds
    ));
    lines.extend((!blocked.is_empty()).then(|| format!("  none in {}", output::some_of(&blocked))));
    output.print(&json, &lines)?;
    Ok(if unpainted.is_empty() && passed > 0 { Outcome::Fine } else { Outcome::FaultFound })
}

fn findings<T>(title: &str, all: &[T], describe: impl Fn(&T) -> String) -> Vec<String> {
    let shown = all.iter().take(MOST_SHOWN).map(|it| format!("  {}", describe(it)));
    let rest = (all.len() > MOST_SHOWN).then(|| "  --json lists the rest".to_owned());
    [format!("{title}: {}", all.len())].into_iter().chain(shown).chain(rest).collect()
}
