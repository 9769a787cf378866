//! An editor with folders of its own, and a user's hands on it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use eframe::App;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use siltworks::{CellPos, CellRect, Executor, Map, World};
use siltworks_editor::{Editor, Session, Settings};
use siltworks_replay::{Recording, Timeline};
use tempfile::TempDir;

/// Of `blank.png`.
pub(crate) const BOUNDS: CellRect = CellRect::sized(200, 100);
pub(crate) const CTRL: Modifiers = Modifiers::COMMAND;

pub(crate) struct Window {
    pub(crate) harness: Harness<'static, Editor>,
    folder: Arc<TempDir>,
    /// The text that was last copied.
    pub(crate) clipboard: String,
}

#[derive(Default)]
struct Storage(BTreeMap<String, String>);

impl eframe::Storage for Storage {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    /// On `blank.png`, an empty map.
    pub(crate) fn open() -> Self {
        Self::open_on(Executor::default())
    }

    pub(crate) fn open_on(executor: Executor) -> Self {
        let folder = TempDir::new().unwrap();
        siltworks_replay::write_map(
            &World::builder(BOUNDS).build().unwrap(),
            &folder.path().join("blank.png"),
        )
        .unwrap();
        Self::start(folder.into(), &["blank.png"], executor, Storage::default())
    }

    /// Ends this editor without a word, and starts another with its preferences.
    pub(crate) fn restart(mut self, files: &[&str]) -> Self {
        let mut storage = Storage::default();
        self.harness.state_mut().save(&mut storage);
        drop(self.harness);
        Self::start(self.folder, files, Executor::default(), storage)
    }

    fn start(folder: Arc<TempDir>, files: &[&str], executor: Executor, storage: Storage) -> Self {
        let [replay_folder, data_folder] = ["replays", "data"].map(|name| folder.path().join(name));
        let settings = Settings {
            executor,
            scene: Default::default(),
            replay_folder,
            data_folder,
            history_bytes: 1 << 20,
        };
        let files = files.iter().map(|name| folder.path().join(name)).collect();
        let builder = Harness::builder().with_size(vec2(1280.0, 720.0)).with_step_dt(1.0 / 60.0);
        let harness = builder.with_accessibility_check(false).build_eframe(|context| {
            context.storage = Some(Box::leak(Box::new(storage)));
            Editor::new(context, settings, files)
        });
        let mut window = Self { harness, folder, clipboard: String::new() };
        window.frames(3);
        window
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.harness.step();
            for command in &self.harness.output().platform_output.commands {
                if let egui::OutputCommand::CopyText(text) = command {
                    self.clipboard.clone_from(text);
                }
            }
        }
    }

    pub(crate) fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.frames(3);
    }

    #[track_caller]
    pub(crate) fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.frames(4);
    }

    /// Of several with this label, the one drawn last.
    #[track_caller]
    pub(crate) fn click_last(&mut self, label: &str) {
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.frames(4);
    }

    #[track_caller]
    pub(crate) fn menu(&mut self, menu: &str, entry: &str) {
        self.click(menu);
        self.click(entry);
    }

    /// By the command palette.
    pub(crate) fn command(&mut self, name: &str) {
        self.press_with(CTRL, Key::P);
        self.enter(name);
    }

    pub(crate) fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub(crate) fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.frames(3);
    }

    pub(crate) fn enter(&mut self, text: &str) {
        self.send(Event::Text(text.into()));
        self.press(Key::Enter);
    }

    /// Types over what a field or a dialog has.
    pub(crate) fn replace(&mut self, text: &str) {
        self.press_with(CTRL, Key::A);
        self.enter(text);
    }

    pub(crate) fn choose(&mut self, material: &str) {
        self.command(&format!("paint {material}"));
    }

    pub(crate) fn drop_file(&mut self, name: &str) {
        let file = Arc::new(Dropped(self.path(name)));
        self.harness.input_mut().dropped_files.push(file);
        self.frames(4);
    }

    pub(crate) fn middle(&self) -> Pos2 {
        self.harness.get_by_label("World view").rect().center()
    }

    /// Where a cell is, while the view fits the world at a whole zoom.
    pub(crate) fn at(&self, [x, y]: [i32; 2]) -> Pos2 {
        let (view, bounds) =
            (self.harness.get_by_label("World view").rect(), self.world().bounds());
        let size = vec2(bounds.width() as f32, bounds.height() as f32);
        let zoom = (view.size() / size).min_elem().floor();
        (view.center() - size * zoom / 2.0).round() + vec2(x as f32 + 0.5, y as f32 + 0.5) * zoom
    }

    pub(crate) fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_with(PointerButton::Primary, Modifiers::NONE, &[from, to]);
    }

    pub(crate) fn drag_with(&mut self, button: PointerButton, modifiers: Modifiers, path: &[Pos2]) {
        let change = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let moves = path.iter().map(|&pos| Event::PointerMoved(pos));
        let events = [Event::PointerMoved(path[0]), change(path[0], true)].into_iter().chain(moves);
        events
            .chain([change(path[path.len() - 1], false)])
            .for_each(|it| self.harness.event_modifiers(it, modifiers));
        self.frames(3);
    }

    /// With the left button, through some cells. One alone is a click.
    pub(crate) fn stroke(&mut self, cells: &[[i32; 2]]) {
        self.stroke_with(PointerButton::Primary, Modifiers::NONE, cells);
    }

    pub(crate) fn stroke_with(
        &mut self,
        button: PointerButton,
        modifiers: Modifiers,
        cells: &[[i32; 2]],
    ) {
        let path: Vec<_> = cells.iter().map(|&cell| self.at(cell)).collect();
        self.drag_with(button, modifiers, &path);
    }

    /// Fills a rectangle between two corners.
    pub(crate) fn block(&mut self, material: &str, corners: [[i32; 2]; 2]) {
        self.choose(material);
        self.click("Rectangle");
        self.stroke(&corners);
    }

    pub(crate) fn play(&mut self, frames: usize) {
        self.press(Key::Space);
        self.frames(frames);
        self.press(Key::Space);
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Runs frames until work in the background has brought something about.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let came_true = (0..3000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            self.frames(1);
            holds(self)
        });
        assert!(came_true, "it never happened");
        self.frames(5);
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, text: &str) {
        self.wait_until(|window| window.shows(text));
    }

    pub(crate) fn session(&self) -> &Session {
        self.harness.state().session().unwrap()
    }

    pub(crate) fn world(&self) -> &World {
        self.session().world()
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        self.session().timeline()
    }

    pub(crate) fn map(&self) -> Map {
        self.world().map(self.world().bounds())
    }

    pub(crate) fn count(&self, material: &str) -> u64 {
        self.world().count_cells()[self.world().materials().id(material).unwrap().index()]
    }

    pub(crate) fn material_at(&self, [x, y]: [i32; 2]) -> &str {
        &self.world().materials()[self.world().cell(CellPos::new(x, y)).unwrap().material].name
    }

    pub(crate) fn saved(&self, ending: &str) -> Recording {
        let mut paths = self.path("replays").read_dir().unwrap().map(|file| file.unwrap().path());
        Recording::load(&paths.find(|path| path.to_string_lossy().ends_with(ending)).unwrap())
            .unwrap()
    }
}
