/// Somewhere outside memory for the regions that an endless world has left, such as a disk.
///
/// It is called from other threads, at any time. Its speed and its failures change no result.
pub trait Shelf: Send + Sync + std::fmt::Debug {
    /// Keeps some bytes. If it cannot, they stay in memory.
    fn put(&self, bytes: &[u8]) -> Option<Box<dyn Shelved>>;

    /// Why it has failed to keep something, if it has since this was last asked.
    fn take_failure(&self) -> Option<String>;
}

/// Bytes on a [`Shelf`]. They are no longer needed once this is dropped.
pub trait Shelved: Send {
    /// The bytes.
    fn read(&self) -> Vec<u8>;
}
