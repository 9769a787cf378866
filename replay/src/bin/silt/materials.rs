//! `silt materials`

use std::path::PathBuf;

use serde_json::json;
use siltworks::{Material, Materials};
use siltworks_replay::read_materials;

use crate::output::{self, Outcome, Output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A material file [default: the built-in one]
    file: Option<PathBuf>,
    /// Print the built-in file, to start your own from
    #[arg(long, conflicts_with_all = ["file", "json"])]
    toml: bool,
    /// Print the materials and their reactions as Markdown tables
    #[arg(long, conflicts_with_all = ["toml", "json"])]
    markdown: bool,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Outcome> {
    let materials =
        args.file.as_deref().map_or_else(|| Ok(Materials::builtin()), read_materials)?;
    let head = ["name", "key", "kind", "tags", "properties"].map(String::from);
    let list = materials.list().iter().map(|material| row(material, &materials));
    let list: Vec<_> = [head].into_iter().chain(list).collect();
    let head = ["inputs", "outputs", "chance per tick"].map(String::from);
    let reactions =
        materials.reactions().iter().map(|reaction| materials.describe_reaction(reaction));
    let reactions: Vec<_> = [head].into_iter().chain(reactions).collect();
    let lines = match (args.toml, args.markdown) {
        (true, _) => Materials::BUILTIN_TOML.lines().map(str::to_owned).collect(),
        (_, true) => [markdown(&list), markdown(&reactions)].join(&String::new()),
        _ => [output::table(&list), output::table(&reactions)].join(&String::new()),
    };
    output.print(&materials.list().iter().map(|it| as_json(it, &materials)).collect(), &lines)?;
    Ok(Outcome::Fine)
}

fn row(material: &Material, materials: &Materials) -> [String; 5] {
    [
        material.name.clone(),
        material.key.to_string(),
        material.kind.to_string(),
        material.tags.join(", "),
        materials.describe(material).join("; "),
    ]
}

/// An underscore is the only mark of emphasis that a name can hold.
fn markdown<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) -> Vec<String> {
    let mut lines: Vec<_> =
        rows.iter().map(|row| format!("| {} |", row.join(" | ").replace('_', "\\_"))).collect();
    lines.insert(1, format!("{}|", "|---".repeat(COLUMNS)));
    lines
}

fn as_json(material: &Material, materials: &Materials) -> serde_json::Value {
    // Widening 0.1 to an f64 directly would print 0.10000000149011612.
    let as_typed = |number: f32| number.to_string().parse::<f64>().ok();
    json!({
        "name": material.name,
        "key": material.key.to_string(),
        "kind": material.kind.name(),
        "color": material.look.color.to_string(),
        "grain": as_typed(material.look.grain),
        "density": as_typed(material.density),
        "friction": as_typed(material.friction),
        "viscosity": as_typed(material.viscosity),
        "tags": material.tags,
        "properties": materials.describe(material),
    })
}
