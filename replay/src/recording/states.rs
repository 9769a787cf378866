//! Snapshots as container frames. What an endless world has stored comes before the first that has it.

use std::collections::{BTreeMap, BTreeSet};

use siltworks::{Bundle, BundleId, Snapshot, Tick, World};

use crate::files::FormatError;
use crate::files::container::{Frame, Frames, write_frame};

pub(super) const KEYFRAME: [u8; 4] = *b"KEYF";
pub(super) const BUNDLE: [u8; 4] = *b"BNDL";
/// Leaves room for any number of steps after it.
const LATEST_START: Tick = Tick(1 << 60);

/// Writes the states of one file.
#[derive(Debug, Default)]
pub(crate) struct StateWriter(BTreeSet<BundleId>);

impl StateWriter {
    pub(crate) fn write(&mut self, out: &mut Vec<u8>, snapshot: &Snapshot) {
        for bundle in snapshot.bundles() {
            if let Some(bytes) = (!self.0.contains(&bundle.id())).then(|| bundle.bytes()).flatten()
            {
                write_frame(out, BUNDLE, &(bundle.id(), bytes));
                self.0.insert(bundle.id());
            }
        }
        write_frame(out, KEYFRAME, snapshot);
    }
}

/// Reads the states of one file.
#[derive(Default)]
pub(crate) struct StateReader(BTreeMap<BundleId, Bundle>);

impl StateReader {
    /// The state that comes next.
    pub(crate) fn expect(&mut self, frames: &mut Frames<'_>) -> Result<Snapshot, FormatError> {
        loop {
            if let Some(snapshot) = self.read(&frames.next()?.ok_or(FormatError::NoStart)?)? {
                return Ok(snapshot);
            }
        }
    }

    /// Gives a state if the frame ends one.
    pub(super) fn read(&mut self, frame: &Frame<'_>) -> Result<Option<Snapshot>, FormatError> {
        if frame.kind == BUNDLE {
            let (id, bytes) = frame.decode()?;
            self.0.insert(id, Bundle::new(id, bytes));
            return Ok(None);
        }
        if frame.kind != KEYFRAME {
            return Err(frame.corrupt("it is out of place"));
        }
        let mut snapshot: Snapshot = frame.decode()?;
        World::check_bounds(snapshot.bounds()).map_err(|error| frame.corrupt(error))?;
        if snapshot.tick() > LATEST_START {
            return Err(frame.corrupt("its tick is impossibly late"));
        }
        snapshot.attach(|id| self.0.get(&id).cloned());
        Ok(Some(snapshot))
    }
}
