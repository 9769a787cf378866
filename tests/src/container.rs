//! A second reader and writer of the container, from docs/file-format.md, to forge files with.

use twox_hash::XxHash3_64;

const PREAMBLE: usize = 12;
const HEAD: usize = 24;

/// A file taken apart, with its payloads decompressed.
#[derive(Clone)]
pub(crate) struct Parts {
    preamble: Vec<u8>,
    pub(crate) frames: Vec<([u8; 4], Vec<u8>)>,
}

impl Parts {
    pub(crate) fn of(file: &[u8]) -> Self {
        let (preamble, mut rest) = file.split_at(PREAMBLE);
        let mut frames = Vec::new();
        while !rest.is_empty() {
            let number =
                |at: usize| u32::from_le_bytes(rest[at..at + 4].try_into().unwrap()) as usize;
            let (stored, full) = (number(4), number(8));
            let payload = lz4_flex::block::decompress(&rest[HEAD..HEAD + stored], full).unwrap();
            frames.push((rest[..4].try_into().unwrap(), payload));
            rest = &rest[HEAD + stored..];
        }
        Self { preamble: preamble.to_vec(), frames }
    }

    /// With every checksum good.
    pub(crate) fn to_file(&self) -> Vec<u8> {
        let mut file = self.preamble.clone();
        for (kind, payload) in &self.frames {
            let stored = lz4_flex::block::compress(payload);
            let lengths = [stored.len(), payload.len()].map(|length| (length as u32).to_le_bytes());
            let head = [kind, lengths.as_flattened(), &XxHash3_64::oneshot(&stored).to_le_bytes()]
                .concat();
            file.extend(
                [&head[..], &XxHash3_64::oneshot(&head).to_le_bytes()[..4], &stored].concat(),
            );
        }
        file
    }
}
