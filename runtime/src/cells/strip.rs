use std::ops::Range;

use super::Chunk;
use crate::space::ChunkPos;

/// A column of chunks, 64 cells wide: what a job borrows.
#[derive(Clone)]
pub(crate) struct Strip {
    top: ChunkPos,
    pub(crate) chunks: Vec<Chunk>,
    /// Indices that include every awake chunk, so that a quiet strip costs nothing.
    awake: Range<usize>,
}

impl Strip {
    pub(super) fn new(top: ChunkPos, chunks: Vec<Chunk>) -> Self {
        let mut strip = Self { top, awake: 0..0, chunks };
        strip.review(0..strip.chunks.len());
        strip
    }

    /// The place of the chunk at an index.
    #[inline(always)]
    pub(crate) fn pos(&self, index: usize) -> ChunkPos {
        ChunkPos { x: self.top.x, y: self.top.y + index as i32 }
    }

    /// The index of the chunk at this height, which is out of range if there is none.
    #[inline(always)]
    pub(crate) fn index(&self, chunk_y: i32) -> usize {
        chunk_y.wrapping_sub(self.top.y) as usize
    }

    pub(crate) fn awake(&self) -> Range<usize> {
        self.awake.clone()
    }

    /// The heights, in chunks, that [`Self::awake`] spans.
    pub(crate) fn awake_heights(&self) -> Range<i32> {
        self.pos(self.awake.start).y..self.pos(self.awake.end).y
    }

    /// The heights, in chunks, from the first awake chunk of some strips to their last.
    pub(crate) fn awake_span(strips: &[Self]) -> Range<i32> {
        let awake = strips.iter().map(Self::awake_heights).filter(|heights| !heights.is_empty());
        awake.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
    }

    /// Takes note of chunks that may have been stirred.
    pub(crate) fn review(&mut self, indices: Range<usize>) {
        for index in indices.start..indices.end.min(self.chunks.len()) {
            if !self.chunks[index].awake().is_empty() {
                self.include(index);
            }
        }
    }

    /// The chunk at a height, which must exist, to be stirred.
    #[inline(always)]
    pub(crate) fn wake(&mut self, chunk_y: i32) -> &mut Chunk {
        let index = self.index(chunk_y);
        self.include(index);
        &mut self.chunks[index]
    }

    #[inline(always)]
    fn include(&mut self, index: usize) {
        self.awake = match self.awake.is_empty() {
            true => index..index + 1,
            false => self.awake.start.min(index)..self.awake.end.max(index + 1),
        };
    }

    /// Hands out every chunk, with its index and place, to be changed in any way.
    pub(crate) fn rewrite(&mut self, mut change: impl FnMut(usize, ChunkPos, &mut Chunk)) {
        for index in 0..self.chunks.len() {
            change(index, self.pos(index), &mut self.chunks[index]);
        }
        self.review(0..self.chunks.len());
    }

    /// Lets go of what the last tick has already seen twice.
    pub(super) fn begin_tick(&mut self) {
        let was_awake = std::mem::take(&mut self.awake);
        self.chunks[was_awake.clone()].iter_mut().for_each(Chunk::begin_tick);
        self.review(was_awake);
    }
}
