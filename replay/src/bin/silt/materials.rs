//! `silt materials`

use std::path::PathBuf;

use serde_json::json;
use siltworks::{Kind, Material, Materials};
use siltworks_replay::read_materials;

use crate::output::{self, Outcome, Output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A material file [default: the built-in one]
    file: Option<PathBuf>,
    /// Print the built-in file, to start your own from
    #[arg(long, conflicts_with_all = ["file", "json"])]
    toml: bool,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Outcome> {
    let materials =
        args.file.as_deref().map_or_else(|| Ok(Materials::builtin()), read_materials)?;
    let lines = if args.toml {
        Materials::BUILTIN_TOML.lines().map(str::to_owned).collect()
    } else {
        let head =
            ["name", "key", "kind", "density", "friction", "viscosity", "tags"].map(String::from);
        output::table(
            &[head].into_iter().chain(materials.list().iter().map(row)).collect::<Vec<_>>(),
        )
    };
    output.print(&materials.list().iter().map(as_json).collect(), &lines)?;
    Ok(Outcome::Fine)
}

fn row(material: &Material) -> [String; 7] {
    let for_kinds = |kinds: &[Kind], number: f32| {
        if kinds.contains(&material.kind) { number.to_string() } else { String::new() }
    };
    [
        material.name.clone(),
        material.key.to_string(),
        material.kind.to_string(),
        for_kinds(&Kind::ALL[1..], material.density),
        for_kinds(&[Kind::Powder], material.friction),
        for_kinds(&[Kind::Liquid, Kind::Gas], material.viscosity),
        material.tags.join(", "),
    ]
}

fn as_json(material: &Material) -> serde_json::Value {
    // Widening 0.1 to an f64 directly would print 0.10000000149011612.
    let as_typed = |number: f32| number.to_string().parse::<f64>().ok();
    json!({
        "name": material.name,
        "key": material.key.to_string(),
        "kind": material.kind.name(),
        "color": material.color.to_string(),
        "grain": as_typed(material.grain),
        "density": as_typed(material.density),
        "friction": as_typed(material.friction),
        "viscosity": as_typed(material.viscosity),
        "tags": material.tags,
    })
}
