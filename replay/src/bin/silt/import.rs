//! `silt import`

use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;
use siltworks::{CellRect, Materials, World};
use siltworks_replay::{Picture, has_extension, read_materials, write_map};

use crate::output::{self, Outcome, Output};
use crate::state;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A PNG, a JPEG or an Aseprite file
    image: PathBuf,
    /// The map to write
    #[arg(short, long, value_name = "MAP.png")]
    output: PathBuf,
    /// A material file (default: the built-in materials)
    #[arg(long, value_name = "FILE")]
    materials: Option<PathBuf>,
    /// Use only these materials, and `empty`
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
    /// Use none of these
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    except: Vec<String>,
    /// Scale it to this many cells across, keeping its proportions
    #[arg(long, value_name = "CELLS")]
    width: Option<u32>,
    /// Stretch it to this size
    #[arg(long, value_name = "WxH", value_parser = crate::parse::size, conflicts_with = "width")]
    size: Option<CellRect>,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Outcome> {
    let materials =
        args.materials.as_deref().map_or_else(|| Ok(Materials::builtin()), read_materials)?;
    let ids = |names: &[String]| -> Result<Vec<_>, _> {
        names.iter().map(|name| materials.id(name.trim())).collect()
    };
    let (only, except) = (ids(&args.only)?, ids(&args.except)?);
    output::check_apart(&args.image, &args.output)?;
    anyhow::ensure!(
        !Picture::is_named_as_one(&args.output) || has_extension(&args.output, "png"),
        "{}: a map is a PNG; give it that ending",
        args.output.display()
    );
    let picture = Picture::read(&args.image)?;
    let scaled = args.width.map(|width| picture.bounds_at_width(width));
    let bounds = args.size.or(scaled).unwrap_or(picture.bounds());
    World::check_bounds(bounds)?;

    let is_allowed = |id| (only.is_empty() || only.contains(&id)) && !except.contains(&id);
    let map = picture.to_map(bounds, &materials, is_allowed);
    let world = World::from_map(&map, materials, 0)
        .context("leave the rigid materials out, as with --except plank,ingot")?;
    write_map(&world, &args.output)?;

    let (width, height, counts) = (bounds.width(), bounds.height(), state::counts(&world));
    let mut lines = vec![format!("{} has {width}x{height} cells", args.output.display())];
    let rows: Vec<_> =
        counts.iter().map(|(name, cells)| [name.to_string(), cells.to_string()]).collect();
    lines.extend(output::table(&rows));

    output.print(&json!({ "width": width, "height": height, "counts": counts }), &lines)?;
    Ok(Outcome::Fine)
}
