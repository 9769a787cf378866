//! Turns what a user names as a scene into a world.

use std::path::{Path, PathBuf};

use siltworks::{Executor, Level, Materials, Scene, SceneError, SceneFile, World, closest_name};

use crate::files::{FileError, InFile, container, disk, read_materials, read_text};
use crate::options::SceneOptions;
use crate::pictures::{decode_map, read_map};
use crate::recording::{PlayError, Player, Recording};

/// Why a scene could not be opened.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant and fields are")]
pub enum SceneLoadError {
    #[error("{}: no such file or built-in scene; {}", .0.display(), suggest(.0))]
    NotFound(PathBuf),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot build the scene `{}` from these materials: {problem}", scene.name())]
    Builtin { scene: Scene, problem: SceneError },
    #[error("{}: a saved world has its own seed and materials; leave those options out", .0.display())]
    OptionsWithSavedWorld(PathBuf),
    #[error("{}: {problem}", path.display())]
    Play { path: PathBuf, problem: PlayError },
}

fn suggest(typed: &Path) -> String {
    let names = Scene::ALL.map(Scene::name);
    match closest_name(&typed.to_string_lossy(), names) {
        Some(name) => format!("did you mean `{name}`?"),
        None => {
            format!("name a scene .toml, a PNG map, a saved world, or one of {}", names.join(", "))
        }
    }
}

/// What a name or a file turned out to be.
#[derive(Debug)]
pub enum Opened {
    /// A built-in scene, a scene file or a map.
    Level(Level),
    /// A replay or a saved world.
    Recording(Recording),
}

/// Opens a built-in scene by name, or any file that holds a world.
pub fn open(scene: &Path, options: &SceneOptions) -> Result<Opened, SceneLoadError> {
    let materials = options.materials.as_deref().map(read_materials).transpose()?;
    if scene.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return Ok(Opened::Level(read_scene_file(scene, materials, options.seed)?));
    }
    let (materials, seed) =
        (materials.unwrap_or_else(Materials::builtin), options.seed.unwrap_or(0));
    if let Some(scene) = scene.to_str().and_then(Scene::named) {
        let level = scene.build(materials, seed);
        return level
            .map(Opened::Level)
            .map_err(|problem| SceneLoadError::Builtin { scene, problem });
    }
    if !scene.exists() {
        return Err(SceneLoadError::NotFound(scene.to_owned()));
    }
    let bytes = disk::read(scene, container::MAX_FILE_BYTES)?;
    if !bytes.starts_with(container::MAGIC) {
        Ok(Opened::Level(decode_map(&bytes, materials, seed).in_file(scene)?.into()))
    } else if options.seed.is_some() || options.materials.is_some() {
        Err(SceneLoadError::OptionsWithSavedWorld(scene.to_owned()))
    } else {
        Ok(Opened::Recording(Recording::from_bytes(&bytes).in_file(scene)?))
    }
}

/// The materials and the seed that are given replace the file's own.
fn read_scene_file(
    path: &Path,
    materials: Option<Materials>,
    seed: Option<u64>,
) -> Result<Level, FileError> {
    let text = read_text(path)?;
    let file = SceneFile::parse(&text).in_file(path)?;
    let beside = |name: &str| path.parent().unwrap_or(path).join(name.replace('\\', "/"));
    let materials = match (materials, &file.materials) {
        (Some(given), _) => given,
        (None, Some(name)) => read_materials(&beside(name))?,
        (None, None) => Materials::builtin(),
    };
    let map = file.map.as_ref().map(|name| read_map(&beside(name), materials.clone(), 0));
    file.build(materials, seed, map.transpose()?.as_ref()).in_file(path)
}

/// As [`open`], for a world to go on from. A replay gives the world at its end.
pub fn load_scene(
    scene: &Path,
    options: &SceneOptions,
    executor: &Executor,
) -> Result<Level, SceneLoadError> {
    let mut level = match open(scene, options)? {
        Opened::Level(level) => level,
        Opened::Recording(recording) => final_world(&recording, executor)
            .map_err(|problem| SceneLoadError::Play { path: scene.to_owned(), problem })?
            .into(),
    };
    level.world.set_executor(executor.clone());
    Ok(level)
}

fn final_world(recording: &Recording, executor: &Executor) -> Result<World, PlayError> {
    let rest = recording.since_keyframe(recording.end().tick);
    if rest.ticks() > 0 {
        rest.check_rules()?;
    }
    let mut player = Player::new(&rest, executor)?;
    player.play_to(rest.inputs(), rest.end());
    Ok(player.world)
}
