//! `silt scenes`

use anyhow::Context;
use serde_json::json;
use siltworks::Scene;

use crate::output::{self, Outcome, Output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print this scene's file, to start your own from
    #[arg(long, value_name = "NAME", conflicts_with = "json")]
    toml: Option<String>,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Outcome> {
    let lines = match &args.toml {
        Some(name) => {
            let filed = Scene::ALL.into_iter().filter(|scene| scene.toml().is_some());
            let names = filed.map(Scene::name).collect::<Vec<_>>().join(", ");
            let text = Scene::named(name).and_then(Scene::toml);
            let text =
                text.with_context(|| format!("`{name}` has no file; name one of {names}"))?;
            text.lines().map(str::to_owned).collect()
        }
        None => output::table(
            &Scene::ALL.map(|scene| [scene.name(), scene.summary()].map(String::from)),
        ),
    };
    let json = Scene::ALL.map(|scene| json!({ "name": scene.name(), "summary": scene.summary() }));
    output.print(&json.into_iter().collect(), &lines)?;
    Ok(Outcome::Fine)
}
