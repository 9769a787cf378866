use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rkyv::rancor::Fallible;
use rkyv::{Archive, Deserialize, Place, Serialize};

use crate::schedule::{Executor, Shelf, Shelved, in_background};

/// A hash of what a [`Bundle`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Archive, Serialize, Deserialize)]
pub struct BundleId(pub(crate) u64);

/// A stored region, or a stored group of bodies. It never changes, so all states that have it share
/// it, and a rewind cannot read its own future. A snapshot's own bytes hold only its id.
#[derive(Clone)]
pub struct Bundle {
    id: BundleId,
    contents: Arc<Mutex<Contents>>,
}

enum Contents {
    /// A file has left it out.
    Absent,
    Unpacked(Box<dyn FnOnce() -> Vec<u8> + Send>),
    Packed(Vec<u8>),
    /// With its length.
    Shelved(Box<dyn Shelved>, usize),
}

impl Bundle {
    /// From what [`Self::bytes`] gave.
    pub fn new(id: BundleId, bytes: Vec<u8>) -> Self {
        Self::holding(id, Contents::Packed(bytes))
    }

    pub(super) fn lazy(id: BundleId, pack: impl FnOnce() -> Vec<u8> + Send + 'static) -> Self {
        Self::holding(id, Contents::Unpacked(Box::new(pack)))
    }

    pub(super) fn absent(id: BundleId) -> Self {
        Self::holding(id, Contents::Absent)
    }

    fn holding(id: BundleId, contents: Contents) -> Self {
        Self { id, contents: Arc::new(contents.into()) }
    }

    /// Its name.
    pub fn id(&self) -> BundleId {
        self.id
    }

    /// What it holds, compressed, unless the file that it came from has left that out.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        match &*self.packed() {
            Contents::Packed(bytes) => Some(bytes.clone()),
            Contents::Shelved(shelved, _) => Some(shelved.read()),
            _ => None,
        }
    }

    /// The length of that.
    pub fn size(&self) -> usize {
        match &*self.packed() {
            Contents::Packed(bytes) => bytes.len(),
            Contents::Shelved(_, length) => *length,
            _ => 0,
        }
    }

    pub(crate) fn is_absent(&self) -> bool {
        matches!(*self.lock(), Contents::Absent)
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn packed(&self) -> MutexGuard<'_, Contents> {
        let mut contents = self.lock();
        *contents = match std::mem::replace(&mut *contents, Contents::Absent) {
            Contents::Unpacked(pack) => Contents::Packed(pack()),
            other => other,
        };
        contents
    }

    /// Packs it, and moves it to the shelf if there is one with room.
    pub(super) fn put_away(&self, shelf: Option<&Arc<dyn Shelf>>) {
        let mut contents = self.packed();
        if let Contents::Packed(bytes) = &*contents
            && let Some(shelved) = shelf.and_then(|shelf| shelf.put(bytes))
        {
            *contents = Contents::Shelved(shelved, bytes.len());
        }
    }

    /// The same on another thread.
    pub(crate) fn put_away_soon(bundles: Vec<Self>, executor: &Executor) {
        let shelf = executor.shelf().cloned();
        in_background(move || bundles.into_iter().for_each(|it| it.put_away(shelf.as_ref())));
    }
}

impl PartialEq for Bundle {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Bundle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}

impl Archive for Bundle {
    type Archived = ArchivedBundleId;
    type Resolver = BundleIdResolver;

    fn resolve(&self, resolver: Self::Resolver, out: Place<Self::Archived>) {
        self.id.resolve(resolver, out);
    }
}

impl<S: Fallible + ?Sized> Serialize<S> for Bundle {
    fn serialize(&self, serializer: &mut S) -> Result<Self::Resolver, S::Error> {
        self.id.serialize(serializer)
    }
}

impl<D: Fallible + ?Sized> Deserialize<Bundle, D> for ArchivedBundleId {
    fn deserialize(&self, _: &mut D) -> Result<Bundle, D::Error> {
        Ok(Bundle::absent(BundleId(self.0.into())))
    }
}
