//! `silt gen`

use std::path::PathBuf;

use serde_json::json;
use siltworks::{CellPos, CellRect, Tiling, World};
use siltworks_replay::{
    ExecutorOptions, Opened, SceneOptions, encode_map, open, read_sheet, replace_file,
    write_generated, write_tiling,
};

use crate::output::{self, Outcome, Output};
use crate::parse;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Any scene, or a biome .toml. An endless one gives its cells as they are generated
    #[arg(required_unless_present = "tileset", conflicts_with = "tileset")]
    scene: Option<PathBuf>,
    /// A herringbone sheet
    #[arg(long, value_name = "SHEET.png", requires = "raw", conflicts_with = "materials")]
    tileset: Option<PathBuf>,
    /// Give the sheet's own pixels, one for one
    #[arg(long, requires = "tileset")]
    raw: bool,
    /// Of the window
    #[arg(long, value_name = "WxH", value_parser = parse::size)]
    size: CellRect,
    /// Its top left cell
    #[arg(long, value_name = "X,Y", default_value = "0,0", allow_hyphen_values = true, value_parser = parse::place)]
    origin: CellPos,
    #[command(flatten)]
    options: SceneOptions,
    /// The picture to write
    #[arg(short, long, value_name = "F.png")]
    output: PathBuf,
    #[command(flatten)]
    executor: ExecutorOptions,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Outcome> {
    World::check_bounds(args.size)?;
    let (width, height, executor) = (args.size.width(), args.size.height(), args.executor.build()?);
    let window = CellRect::at(args.origin, width, height);
    let check_within = |limit: i32| {
        anyhow::ensure!(
            CellRect::default().grown(limit).covers(window),
            "the window must lie within {limit} of 0,0"
        );
        Ok(())
    };
    if let Some(path) = &args.tileset {
        check_within(Tiling::MAX_COORDINATE)?;
        output::check_apart(path, &args.output)?;
        write_tiling(
            &Tiling::new(&read_sheet(path)?, args.options.seed.unwrap_or(0)),
            window,
            &executor,
            &args.output,
        )?;
    } else if let Some(scene) = &args.scene {
        check_within(World::MAX_COORDINATE)?;
        let (opened, source) = open(scene, &args.options)?;
        source.files().try_for_each(|file| output::check_apart(file, &args.output))?;
        let world = match opened {
            Opened::Level(level) => level.world,
            Opened::Recording(recording) => recording.start().restore()?,
        };
        match world.landscape() {
            Some(landscape) => {
                write_generated(landscape, world.seed(), window, &executor, &args.output)?
            }
            None => {
                replace_file(&args.output, &encode_map(&world.map(window), world.materials())?)?
            }
        }
    }
    output.print(
        &json!({ "width": width, "height": height }),
        &[format!("{} shows {window}", args.output.display())],
    )?;
    Ok(Outcome::Fine)
}
