//! How every command reports: for people or as JSON, and by its exit status.

use std::io::{ErrorKind, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use siltworks_replay::Recording;

/// The exit statuses, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Fine = 0,
    FaultFound = 1,
    Failed = 2,
}

#[derive(Clone, Copy)]
pub(crate) struct Output {
    pub(crate) json: bool,
}

impl Output {
    /// Prints a command's result in the form that was asked for.
    pub(crate) fn print(self, json: &serde_json::Value, lines: &[String]) -> anyhow::Result<()> {
        let text = if self.json {
            format!("{json}\n")
        } else {
            lines.iter().map(|line| format!("{line}\n")).collect()
        };
        match std::io::stdout().write_all(text.as_bytes()) {
            // The reader, such as `head`, has all that it wants.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => Ok(result?),
        }
    }

    /// A bar on standard error, if that is a terminal. It goes away when it is dropped.
    pub(crate) fn progress(self, length: u64, unit: &str) -> ProgressBar {
        let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
        let style = ProgressStyle::with_template(&template).expect("the template is fixed");
        let bar = if self.json { ProgressBar::hidden() } else { ProgressBar::new(length) };
        bar.with_style(style).with_finish(ProgressFinish::AndClear)
    }
}

pub(crate) fn failed(error: &anyhow::Error) -> Outcome {
    eprintln!("error: {error:#}");
    Outcome::Failed
}

/// Reads a replay, with a warning if it was cut short.
pub(crate) fn load_replay(path: &Path) -> anyhow::Result<Recording> {
    let recording = Recording::load(path)?;
    if recording.is_truncated() {
        let (path, tick) = (path.display(), recording.end().tick);
        eprintln!("warning: {path}: the file is cut short; it is whole up to tick {tick}");
    }
    Ok(recording)
}

/// Rows as columns of text, each as wide as its widest entry.
pub(crate) fn table<Row: AsRef<[String]>>(rows: &[Row]) -> Vec<String> {
    let width = |column: usize| {
        let entries = rows.iter().filter_map(|row| row.as_ref().get(column));
        entries.map(|entry| entry.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..).map(width).take_while(|&width| width > 0).collect();
    let line = |row: &Row| {
        let padded =
            row.as_ref().iter().zip(&widths).map(|(entry, &width)| format!("{entry:width$}  "));
        padded.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// Labelled values, one to a line.
pub(crate) fn fields(fields: impl IntoIterator<Item = (&'static str, String)>) -> Vec<String> {
    fields.into_iter().map(|(label, value)| format!("{label:14}{value}")).collect()
}
