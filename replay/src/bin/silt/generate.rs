//! `silt gen`

use std::path::PathBuf;

use serde_json::json;
use siltworks::{CellPos, CellRect, Tiling, World};
use siltworks_replay::{ExecutorOptions, read_sheet, write_tiling};

use crate::output::{self, Outcome, Output};
use crate::parse;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A herringbone sheet
    #[arg(long, value_name = "SHEET.png")]
    tileset: PathBuf,
    /// Give the sheet's own pixels, one for one
    #[arg(long, required = true)]
    raw: bool,
    /// Of the window
    #[arg(long, value_name = "WxH", value_parser = parse::size)]
    size: CellRect,
    /// Its top left pixel
    #[arg(long, value_name = "X,Y", default_value = "0,0", allow_hyphen_values = true, value_parser = parse::place)]
    origin: CellPos,
    /// The source of all randomness
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The picture to write
    #[arg(short, long, value_name = "F.png")]
    output: PathBuf,
    #[command(flatten)]
    executor: ExecutorOptions,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Outcome> {
    World::check_bounds(args.size)?;
    output::check_apart(&args.tileset, &args.output)?;
    let (width, height) = (args.size.width(), args.size.height());
    let (window, plane) = (
        CellRect::at(args.origin, width, height),
        CellRect::default().grown(Tiling::MAX_COORDINATE),
    );
    anyhow::ensure!(
        plane.intersection(window) == window,
        "the window must lie within {} pixels of 0,0",
        Tiling::MAX_COORDINATE
    );
    let sheet = read_sheet(&args.tileset)?;
    write_tiling(&Tiling::new(&sheet, args.seed), window, &args.executor.build()?, &args.output)?;
    output.print(
        &json!({ "width": width, "height": height }),
        &[format!("{} shows {window}", args.output.display())],
    )?;
    Ok(Outcome::Fine)
}
