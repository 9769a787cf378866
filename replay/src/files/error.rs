use std::path::{Path, PathBuf};

use siltworks::{
    BitmapError, BuildError, MaterialsError, SceneError, SheetError, SnapshotError, TextError,
};

use super::FormatError;

/// A file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct FileError {
    /// The file, as it was named.
    pub path: PathBuf,
    /// What was wrong.
    pub problem: Box<Problem>,
}

/// What was wrong with a file.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant and fields are")]
pub enum Problem {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than the limit of {} MiB", .limit_bytes >> 20)]
    TooLarge { limit_bytes: u64 },
    #[error("this is a folder or a device; name a file")]
    NotAFile,
    #[error("its folder does not exist; make that first")]
    NoFolder,
    #[error("byte {} is not UTF-8 text; save the file as UTF-8", .0.valid_up_to())]
    NotText(#[from] std::str::Utf8Error),
    #[error(transparent)]
    Text(#[from] TextError),
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    World(#[from] BuildError),
    #[error("the {0} is cut short; copy or export it again")]
    CutShort(&'static str),
    #[error(transparent)]
    Bitmap(#[from] BitmapError),
    #[error("{0}")]
    Landscape(String),
    #[error("not a PNG, a JPEG or an Aseprite file; export it as one of those")]
    NotAPicture,
    #[error("not a readable JPEG ({0}); export it again")]
    Jpeg(#[from] image::ImageError),
    #[error("not a readable Aseprite file: {0}")]
    Aseprite(&'static str),
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error(transparent)]
    Materials(#[from] MaterialsError),
    #[error("the state is corrupt: {0}")]
    State(#[from] SnapshotError),
    #[error("the editor cannot rewrite this TOML: {}", .0.message())]
    Toml(#[from] toml_edit::TomlError),
    #[error("{0}")]
    CannotHold(&'static str),
    #[error(transparent)]
    WritePng(#[from] png::EncodingError),
    #[error(transparent)]
    WriteGif(#[from] gif::EncodingError),
}

/// Names the file that an error is about.
pub(crate) trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T, FileError>;
}

impl<T, E: Into<Problem>> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T, FileError> {
        self.map_err(|error| FileError { path: path.to_owned(), problem: Box::new(error.into()) })
    }
}
