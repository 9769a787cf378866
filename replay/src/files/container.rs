//! The container: a magic number, a format version, then checksummed, compressed rkyv frames.
//! docs/file-format.md has the layout.

use bytemuck::{Pod, Zeroable};
use rkyv::api::high::{HighDeserializer, HighSerializer, HighValidator};
use rkyv::rancor::BoxedError;
use rkyv::ser::allocator::ArenaHandle;
use rkyv::util::AlignedVec;
use twox_hash::XxHash3_64;

/// Goes up whenever the layout of anything stored changes.
pub const FORMAT_VERSION: u32 = 1;

pub(crate) const MAGIC: &[u8; 8] = b"\x89SILT\r\n\x1a";
pub(crate) const MAX_FILE_BYTES: u64 = 4 << 30;
/// Above what the largest world packs to.
const MAX_FRAME_BYTES: usize = 1 << 30;
/// No LZ4 block grows by more when it is decompressed.
const MAX_EXPANSION: usize = 255;

/// Why some bytes are not a replay or a saved world.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant and fields are")]
pub enum FormatError {
    #[error("not a Siltworks replay or saved world")]
    Foreign,
    #[error("its format version is {0} and this build reads {FORMAT_VERSION}; use a newer build")]
    Version(u32),
    #[error("it is cut short before its start state ends; get a whole copy")]
    NoStart,
    #[error("the frame at byte {offset} is corrupt ({why}); get another copy")]
    Corrupt { offset: usize, why: String },
}

/// What stands before each frame's payload. The numbers are little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    kind: [u8; 4],
    stored_length: [u8; 4],
    full_length: [u8; 4],
    payload_checksum: [u8; 8],
    /// Over the fields above, to tell a damaged length from a file that was cut short.
    head_checksum: [u8; 4],
}

impl Head {
    fn checksum(&self) -> [u8; 4] {
        let covered = &bytemuck::bytes_of(self)[..std::mem::offset_of!(Self, head_checksum)];
        (XxHash3_64::oneshot(covered) as u32).to_le_bytes()
    }
}

/// What a file starts with.
pub(crate) fn preamble() -> Vec<u8> {
    [&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat()
}

/// Adds a frame to `out`.
pub(crate) fn write_frame<T>(out: &mut Vec<u8>, kind: [u8; 4], value: &T)
where
    T: for<'a> rkyv::Serialize<HighSerializer<AlignedVec, ArenaHandle<'a>, BoxedError>>,
{
    let full = rkyv::to_bytes(value).expect("no frame outgrows 32-bit offsets");
    let stored = lz4_flex::block::compress(&full);
    let mut head = Head {
        kind,
        stored_length: (stored.len() as u32).to_le_bytes(),
        full_length: (full.len() as u32).to_le_bytes(),
        payload_checksum: XxHash3_64::oneshot(&stored).to_le_bytes(),
        head_checksum: [0; 4],
    };
    head.head_checksum = head.checksum();
    out.extend_from_slice(bytemuck::bytes_of(&head));
    out.extend_from_slice(&stored);
}

/// A frame whose checksums are good.
pub(crate) struct Frame<'a> {
    pub(crate) kind: [u8; 4],
    offset: usize,
    full_length: usize,
    stored: &'a [u8],
}

impl Frame<'_> {
    pub(crate) fn corrupt(&self, why: impl std::fmt::Display) -> FormatError {
        FormatError::Corrupt { offset: self.offset, why: why.to_string() }
    }

    pub(crate) fn decode<T>(&self) -> Result<T, FormatError>
    where
        T: rkyv::Archive,
        T::Archived: for<'a> rkyv::bytecheck::CheckBytes<HighValidator<'a, BoxedError>>
            + rkyv::Deserialize<T, HighDeserializer<BoxedError>>,
    {
        if self.full_length > MAX_FRAME_BYTES.min(self.stored.len().saturating_mul(MAX_EXPANSION)) {
            return Err(self.corrupt("it claims an impossible size"));
        }
        let mut full = AlignedVec::<16>::with_capacity(self.full_length);
        full.resize(self.full_length, 0);
        if lz4_flex::block::decompress_into(self.stored, &mut full).ok() != Some(full.len()) {
            return Err(self.corrupt("it does not decompress"));
        }
        rkyv::from_bytes(&full).map_err(|_| self.corrupt("its contents are malformed"))
    }
}

/// Reads a file's frames in order.
pub(crate) struct Frames<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Frames<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Result<Self, FormatError> {
        if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
            return Err(FormatError::Foreign);
        }
        let version = bytes.get(MAGIC.len()..).and_then(<[u8]>::first_chunk);
        match u32::from_le_bytes(*version.ok_or(FormatError::NoStart)?) {
            FORMAT_VERSION => Ok(Self { bytes, offset: preamble().len() }),
            other => Err(FormatError::Version(other)),
        }
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.offset == self.bytes.len()
    }

    /// The next frame, which must be of this kind.
    pub(crate) fn expect(&mut self, kind: [u8; 4]) -> Result<Frame<'a>, FormatError> {
        match self.next()?.ok_or(FormatError::NoStart)? {
            frame if frame.kind == kind => Ok(frame),
            frame => Err(frame.corrupt("it is out of place")),
        }
    }

    /// The next frame, or `None` if no whole one is left.
    pub(crate) fn next(&mut self) -> Result<Option<Frame<'a>>, FormatError> {
        let offset = self.offset;
        let damaged = || FormatError::Corrupt { offset, why: "its checksum is wrong".to_owned() };
        let Some((head, rest)) = self.bytes[offset..].split_at_checked(size_of::<Head>()) else {
            return Ok(None);
        };
        let head: &Head = bytemuck::from_bytes(head);
        if head.head_checksum != head.checksum() {
            return Err(damaged());
        }
        let Some(stored) = rest.get(..u32::from_le_bytes(head.stored_length) as usize) else {
            return Ok(None);
        };
        if head.payload_checksum != XxHash3_64::oneshot(stored).to_le_bytes() {
            return Err(damaged());
        }
        self.offset += size_of::<Head>() + stored.len();
        let full_length = u32::from_le_bytes(head.full_length) as usize;
        Ok(Some(Frame { kind: head.kind, offset, full_length, stored }))
    }
}
