use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub(crate) use atomic_write_file::AtomicWriteFile as Replacement;

pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

/// With its length, which is 0 for a pipe.
pub(crate) fn open(path: &Path) -> io::Result<(u64, impl Read)> {
    let file = File::open(path)?;
    Ok((file.metadata()?.len(), file))
}

pub(crate) fn create_folder(path: &Path) -> io::Result<()> {
    std::fs::create_dir_all(path)
}
