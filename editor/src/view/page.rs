//! A square of the world on the graphics device. A world may be larger than any one texture.

use std::collections::BTreeMap;
use std::num::NonZero;

use eframe::wgpu;
use siltworks::{CHUNK_SIDE, CellPos, CellRect, Glow, Painter, World};

use super::camera::Lens;
use super::gpu::{create_texture, upload};

/// In cells.
const SIDE: i32 = 1024;

pub(super) struct Page {
    cells: CellRect,
    /// From afar it holds only one row and one column in so many.
    stride: NonZero<u32>,
    texels: wgpu::Texture,
    light: wgpu::Texture,
    placement: wgpu::Buffer,
    pub(super) bindings: wgpu::BindGroup,
    /// What is out of date, for each 64 rows of texels. An upload has a fixed cost, so they are merged.
    stale: BTreeMap<i32, CellRect>,
    /// The cells whose light is out of date.
    stale_light: CellRect,
    was_ever_lit: bool,
    /// The frame on which its light was last worked out.
    pub(super) lit_on: Option<u64>,
}

/// As in the shader.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Placement {
    top_left: [f32; 2],
    window_size: [f32; 2],
    backdrop_start: [u32; 2],
    light_start: [f32; 2],
    haze_and_gain: [f32; 2],
    pixels_per_cell: f32,
    cells_per_block: f32,
    stride: u32,
    /// WebGL wants a multiple of 16 bytes.
    padding: [u32; 3],
}

impl Page {
    /// The top left cells of the pages that a rectangle touches.
    pub(super) fn corners(rect: CellRect) -> impl Iterator<Item = CellPos> {
        let starts = |min: i32, end: i32| (min.div_euclid(SIDE) * SIDE..end).step_by(SIDE as usize);
        let rect = if rect.is_empty() { CellRect::default() } else { rect };
        starts(rect.min.y, rect.end.y)
            .flat_map(move |y| starts(rect.min.x, rect.end.x).map(move |x| CellPos::new(x, y)))
    }

    pub(super) fn new(
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
        tables: &wgpu::Texture,
        corner: CellPos,
        bounds: CellRect,
        stride: NonZero<u32>,
    ) -> Self {
        let cells = cells_of(corner, bounds);
        let texels =
            create_texture(device, sampled(cells, cells, stride), wgpu::TextureFormat::R32Uint);
        let light =
            create_texture(device, Glow::blocks_for(cells), wgpu::TextureFormat::Rgba32Uint);
        let placement = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<Placement>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let views =
            [&texels, &light, tables].map(|texture| texture.create_view(&Default::default()));
        let resources = [placement.as_entire_binding()]
            .into_iter()
            .chain(views.iter().map(wgpu::BindingResource::TextureView));
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        });
        let stale = BTreeMap::from([(i32::MIN, cells)]);
        Self {
            cells,
            stride,
            texels,
            light,
            placement,
            bindings,
            stale,
            stale_light: cells,
            was_ever_lit: false,
            lit_on: None,
        }
    }

    pub(super) fn is_cut_to(&self, corner: CellPos, bounds: CellRect) -> bool {
        self.cells == cells_of(corner, bounds)
    }

    /// Takes note of changed cells, in the page or near it.
    pub(super) fn invalidate(&mut self, changed: CellRect) {
        self.stale_light =
            self.stale_light.union(changed.grown(Glow::REACH).intersection(self.cells));
        let changed = changed.intersection(self.cells);
        if !changed.is_empty() {
            let band = self
                .stale
                .entry(changed.min.y.div_euclid(CHUNK_SIDE * self.stride.get() as i32))
                .or_default();
            *band = band.union(changed);
        }
    }

    pub(super) fn invalidate_light(&mut self) {
        self.stale_light = self.cells;
    }

    /// Uploads what has changed and is in view.
    pub(super) fn refresh(&mut self, queue: &wgpu::Queue, world: &World, visible: CellRect) {
        let stride = self.stride.get() as i32;
        for (_, rect) in self.stale.extract_if(.., |_, rect| rect.meets(visible.grown(stride))) {
            let place = sampled(self.cells, rect, self.stride);
            if !place.is_empty() {
                let min = self.cells.min.offset(place.min.x * stride, place.min.y * stride);
                let texels = world.sampled_texels(CellRect { min, ..rect }, self.stride);
                upload(queue, &self.texels, place, bytemuck::cast_slice(&texels));
            }
        }
    }

    pub(super) fn has_stale_light(&self, visible: CellRect) -> bool {
        self.stale_light.meets(visible.grown(1))
    }

    pub(super) fn refresh_light(&mut self, queue: &wgpu::Queue, world: &World, painter: &Painter) {
        let glow = Glow::new(painter, world, std::mem::take(&mut self.stale_light));
        self.was_ever_lit |= glow.light().is_some();
        if self.was_ever_lit {
            let dark = vec![[0.0; 4]; glow.blocks().area() as usize];
            let place = within(Glow::blocks_for(self.cells), glow.blocks());
            upload(queue, &self.light, place, bytemuck::cast_slice(glow.light().unwrap_or(&dark)));
        }
    }

    pub(super) fn place(&self, queue: &wgpu::Queue, lens: Lens, window_size: [f32; 2]) {
        let first = [self.cells.min.x, self.cells.min.y];
        let placement = Placement {
            top_left: lens.pixel_of(self.cells.min),
            window_size,
            backdrop_start: first.map(|at| at.rem_euclid(Painter::SKY_HEIGHT) as u32),
            light_start: first
                .map(|at| at.rem_euclid(Glow::BLOCK) as f32 / Glow::BLOCK as f32 + 0.5),
            haze_and_gain: Painter::HAZE_AND_GAIN,
            pixels_per_cell: lens.pixels_per_cell as f32,
            cells_per_block: Glow::BLOCK as f32,
            stride: self.stride.get(),
            padding: [0; 3],
        };
        queue.write_buffer(&self.placement, 0, bytemuck::bytes_of(&placement));
    }
}

fn cells_of(corner: CellPos, bounds: CellRect) -> CellRect {
    CellRect::at(corner, SIDE as u32, SIDE as u32).intersection(bounds)
}

/// A part of a rectangle, counted from that one's corner.
fn within(whole: CellRect, part: CellRect) -> CellRect {
    CellRect::at(part.min.offset(-whole.min.x, -whole.min.y), part.width(), part.height())
}

/// The texels that stand for a part of a page.
fn sampled(page: CellRect, part: CellRect, stride: NonZero<u32>) -> CellRect {
    let CellRect { min, end } = within(page, part);
    let [left, top, right, bottom] =
        [min.x, min.y, end.x, end.y].map(|at| (at as u32).div_ceil(stride.get()) as i32);
    CellRect { min: CellPos::new(left, top), end: CellPos::new(right, bottom) }
}
