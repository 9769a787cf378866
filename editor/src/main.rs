//! `silt-editor`: opens the editor, in a window or on a page.

fn main() -> std::process::ExitCode {
    siltworks_editor::launch()
}
