//! How every command reports: for people or as JSON, and by its exit status.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::ops::ControlFlow;
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use siltworks::Executor;
use siltworks_replay::{Debugger, Recording};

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
    pub(crate) fn progress(self, length: u64) -> ProgressBar {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed}")
            .expect("the template is fixed");
        let bar = if self.json { ProgressBar::hidden() } else { ProgressBar::new(length) };
        bar.with_style(style).with_finish(ProgressFinish::AndClear)
    }

    /// Runs a search on the executor's threads, with a progress bar.
    pub(crate) fn debug<T: Send>(
        self,
        executor: &Executor,
        search: impl FnOnce(&Debugger) -> T + Send,
    ) -> T {
        let bar = self.progress(1);
        let debugger = Debugger::new(executor.clone()).with_progress(move |done, total| {
            bar.set_length(total);
            bar.set_position(done);
            ControlFlow::Continue(())
        });
        executor.install(|| search(&debugger))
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

pub(crate) fn warn_of_other_rules(path: &Path, recording: &Recording) {
    if recording.check_rules().is_err() {
        let (path, version) = (path.display(), recording.build().rules_version);
        eprintln!(
            "warning: {path}: it was made under rules version {version}, and is run under today's"
        );
    }
}

/// The first few of a list, and how many more there are.
pub(crate) fn some_of(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(8).map(|item| item.to_string()).collect();
    match items.count() {
        0 => shown.join(" "),
        more => format!("{} and {more} more", shown.join(" ")),
    }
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
            row.as_ref().iter().zip(&widths).map(|(entry, &width)| {
                entry.clone() + &" ".repeat(width + 2 - entry.chars().count())
            });
        padded.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// Labelled values, one to a line.
pub(crate) fn fields(fields: impl IntoIterator<Item = (&'static str, String)>) -> Vec<String> {
    fields.into_iter().map(|(label, value)| format!("{label:14}{value}")).collect()
}

/// Refuses to write what is made of a file in that file's place.
pub(crate) fn check_apart(source: &Path, target: &Path) -> anyhow::Result<()> {
    let is_same = source.canonicalize().is_ok_and(|it| target.canonicalize().ok() == Some(it));
    anyhow::ensure!(
        !is_same,
        "{}: that would replace what it is made from; name another file",
        target.display()
    );
    Ok(())
}

/// Refuses to write over anything.
pub(crate) fn check_new(path: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(!path.exists(), "{}: it exists; remove it, or name another", path.display());
    Ok(())
}
