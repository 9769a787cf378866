//! `silt tileset check`

use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;
use siltworks::{CellPos, CellRect, DeadEnd, Executor, Rgb, World};
use siltworks_replay::{Linted, PathTrial, Source, Spill, has_extension, read_sheet};

use crate::output::{self, Outcome, Output};
use crate::parse;

/// Of each kind of finding, in the output for people.
const MOST_SHOWN: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A sheet, or a biome .toml, whose tiles are also simulated
    file: PathBuf,
    /// A material file for a biome
    #[arg(long, value_name = "FILE")]
    materials: Option<PathBuf>,
    /// The colours of a bare sheet that can be passed. The defaults are those of Noita's sheets and of stb's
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
    args.size.map(World::check_bounds).transpose()?;
    let trial = PathTrial { character: args.character, window: args.size, seeds: args.seeds };
    let lint = |subject: Linted<'_>| {
        output.debug(&Executor::default(), |debugger| debugger.lint(subject, trial))
    };
    let lints = match has_extension(&args.file, "toml") {
        true => {
            let source = Source::of_biome(&args.file, args.materials.as_deref())?;
            lint(Linted::Biome(source.tileset().context("it is not a biome")?.biome()))?
        }
        false => lint(Linted::Sheet(&read_sheet(&args.file)?, &args.open))?,
    };

    let area = |it: CellRect| json!({ "x": it.min.x, "y": it.min.y, "width": it.width(), "height": it.height() });
    let dead_end = |it: &DeadEnd| json!({ "opening": area(it.opening), "wall": area(it.wall) });
    let color =
        |(it, pos): (&Rgb, &CellPos)| json!({ "color": it.to_string(), "x": pos.x, "y": pos.y });
    let spill = |it: &Spill| json!({ "material": it.material, "cells": it.cells, "x": it.pixel.x, "y": it.pixel.y });
    let json = json!({
        "unknown_colors": lints.unknown_colors.iter().map(color).collect::<Vec<_>>(),
        "unpainted": lints.unpainted.iter().copied().map(area).collect::<Vec<_>>(),
        "dead_ends": lints.dead_ends.iter().map(dead_end).collect::<Vec<_>>(),
        "spills": lints.spills.iter().map(spill).collect::<Vec<_>>(),
        "path_share": lints.passed() as f64 / args.seeds as f64,
        "blocked_seeds": lints.blocked_seeds,
    });
    let mut lines = Vec::new();
    for (title, all) in lints.findings() {
        lines.push(format!("{title}: {}", all.len()));
        lines.extend(all.iter().take(MOST_SHOWN).map(|(_, words)| format!("  {words}")));
        lines.extend((all.len() > MOST_SHOWN).then(|| "  --json lists the rest".to_owned()));
    }
    let (width, height, blocked) =
        (lints.window.width(), lints.window.height(), &lints.blocked_seeds);
    lines.push(format!(
        "seeds with a path down {width}x{height} pixels: {} of {}",
        lints.passed(),
        args.seeds
    ));
    lines.extend((!blocked.is_empty()).then(|| format!("  none in {}", output::some_of(blocked))));
    output.print(&json, &lines)?;
    Ok(if lints.has_errors { Outcome::FaultFound } else { Outcome::Fine })
}
