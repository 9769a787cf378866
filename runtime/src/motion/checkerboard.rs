//! The four phases. Each cuts the grid into windows of two chunks by two, shifted by one chunk from
//! the last phase's, so that their tiles together cover every cell once.

use fearless_simd::dispatch;

use super::window::Window;
use super::{Context, Log, slide};
use crate::cells::{Chunk, Grid, Strip};
use crate::space::ChunkPos;

pub(crate) fn run(phase: u8, grid: &mut Grid, context: Context<'_>) -> Vec<Log> {
    puffin::profile_scope!("checkerboard", [" 1", " 2", " 3", " 4"][usize::from(phase)]);
    let (shift_x, shift_y) = (i32::from(phase / 2), i32::from(phase % 2));
    let left_of = |strip: &Strip| window_start(strip.pos(0).x, shift_x);
    let pairs = grid.strips.chunk_by_mut(|a, b| left_of(a) == left_of(b));
    let awake = pairs.filter(|pair| pair.iter().any(|strip| !strip.awake().is_empty())).collect();
    context.crew.map(awake, |pair: &mut [Strip]| {
        puffin::profile_scope!("tiles");
        run_column(left_of(&pair[0]), shift_y, pair, context)
    })
}

/// The first chunk coordinate of the window that holds `coordinate`.
fn window_start(coordinate: i32, shift: i32) -> i32 {
    coordinate - ((coordinate + shift) & 1)
}

/// Runs the windows that lie on a pair of strips, or on a single one at the grid's side.
fn run_column(left: i32, shift_y: i32, pair: &mut [Strip], context: Context<'_>) -> Log {
    let heights = Strip::awake_span(pair);
    let mut log = Log::new(context.traced);
    for top in (window_start(heights.start, shift_y)..heights.end).step_by(2) {
        let mut chunks = [[None, None], [None, None]];
        for strip in pair.iter_mut() {
            let column = (strip.pos(0).x - left) as usize;
            chunks[column] = two_chunks(strip, top);
        }
        let mut window = Window::new(ChunkPos { x: left, y: top }, chunks, &mut log);
        if dispatch!(context.crew.simd, simd => slide::run(simd, &mut window, context)) {
            let tile = window.tile();
            log.areas.push(tile);
            for strip in pair.iter_mut() {
                for index in [top, top + 1].map(|y| strip.index(y)) {
                    strip.review(index..index.saturating_add(1));
                }
            }
        }
    }
    log
}

fn two_chunks(strip: &mut Strip, top: i32) -> [Option<&mut Chunk>; 2] {
    let split = strip.index(top + 1);
    match strip.chunks.split_at_mut_checked(split) {
        Some((above, below)) => [above.last_mut(), below.first_mut()],
        None => [None, None],
    }
}
