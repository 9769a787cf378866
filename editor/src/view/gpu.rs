//! The world's cell codes on the graphics device, uploaded only where they changed and are in view.

use std::collections::BTreeMap;

use eframe::egui_wgpu::{self, RenderState};
use eframe::wgpu;
use siltworks::{CHUNK_SIDE, CellPos, CellRect, Materials, Palette, World};

use super::camera::Lens;

/// In cells. A world may be larger than any one texture.
const PAGE_SIDE: i32 = 1024;

pub(super) struct Picture {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    palette: wgpu::Texture,
    /// By their top left cell. Made when they first come into view.
    pages: BTreeMap<CellPos, Page>,
}

struct Page {
    cells: CellRect,
    codes: wgpu::Texture,
    placement: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    /// What is out of date, for each row of chunks. An upload has a fixed cost, so they are merged.
    stale: BTreeMap<i32, CellRect>,
}

/// As in the shader.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Placement {
    top_left: [f32; 2],
    window_size: [f32; 2],
    pixels_per_cell: f32,
    padding: [f32; 3],
}

impl Picture {
    pub(super) fn new(gpu: &RenderState, materials: &Materials) -> Self {
        let RenderState { device, queue, target_format, .. } = gpu;
        let module = device.create_shader_module(wgpu::include_wgsl!("world.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("world"),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some((*target_format).into())],
            }),
            multiview_mask: None,
            cache: None,
        });

        // The colours reach the screen as they are: decoded only if the target encodes them again.
        let plain = wgpu::TextureFormat::Rgba8Unorm;
        let format = if target_format.is_srgb() { plain.add_srgb_suffix() } else { plain };
        let square = CellRect::sized(256, 256);
        let palette = create_texture(device, square, format);
        upload(queue, &palette, square, Palette::shaded(materials).colors().as_flattened());
        Self {
            device: device.clone(),
            queue: queue.clone(),
            pipeline,
            palette,
            pages: BTreeMap::new(),
        }
    }

    pub(super) fn invalidate(&mut self, rect: CellRect) {
        for corner in page_corners(rect) {
            if let Some(page) = self.pages.get_mut(&corner) {
                let rect = rect.intersection(page.cells);
                let band = page.stale.entry(rect.min.y.div_euclid(CHUNK_SIDE)).or_default();
                *band = band.union(rect);
            }
        }
    }

    /// Brings the pages in view up to date, and gives the shape that draws them.
    pub(super) fn paint(
        &mut self,
        world: &World,
        lens: Lens,
        window_size: [f32; 2],
    ) -> egui::PaintCallback {
        puffin::profile_scope!("upload");
        let visible = lens.visible(world.bounds());
        let mut pages = Vec::new();
        for corner in page_corners(visible) {
            let mut page = self
                .pages
                .remove(&corner)
                .unwrap_or_else(|| self.create_page(corner, world.bounds()));
            for (_, rect) in
                page.stale.extract_if(.., |_, rect| !rect.intersection(visible.grown(1)).is_empty())
            {
                let offset =
                    CellPos::new(rect.min.x - page.cells.min.x, rect.min.y - page.cells.min.y);
                let texels = CellRect::at(offset, rect.width(), rect.height());
                upload(&self.queue, &page.codes, texels, bytemuck::cast_slice(&world.codes(rect)));
            }
            let (top_left, pixels_per_cell) =
                (lens.pixel_of(page.cells.min), lens.pixels_per_cell as f32);
            let placement = Placement { top_left, window_size, pixels_per_cell, padding: [0.0; 3] };
            self.queue.write_buffer(&page.placement, 0, bytemuck::bytes_of(&placement));
            pages.push(page.bindings.clone());
            self.pages.insert(corner, page);
        }
        egui_wgpu::Callback::new_paint_callback(
            lens.view,
            Draw { pipeline: self.pipeline.clone(), pages },
        )
    }

    fn create_page(&self, corner: CellPos, bounds: CellRect) -> Page {
        let cells = CellRect::at(corner, PAGE_SIDE as u32, PAGE_SIDE as u32).intersection(bounds);
        let codes = create_texture(&self.device, cells, wgpu::TextureFormat::R16Uint);
        let placement = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<Placement>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let views = [&codes, &self.palette].map(|texture| texture.create_view(&Default::default()));
        let resources = [placement.as_entire_binding()]
            .into_iter()
            .chain(views.iter().map(wgpu::BindingResource::TextureView));
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &entries,
        });
        Page { cells, codes, placement, bindings, stale: BTreeMap::from([(i32::MIN, cells)]) }
    }
}

fn page_corners(rect: CellRect) -> impl Iterator<Item = CellPos> {
    let starts = |min: i32, end: i32| {
        (min.div_euclid(PAGE_SIDE) * PAGE_SIDE..end).step_by(PAGE_SIDE as usize)
    };
    let rect = if rect.is_empty() { CellRect::default() } else { rect };
    starts(rect.min.y, rect.end.y)
        .flat_map(move |y| starts(rect.min.x, rect.end.x).map(move |x| CellPos::new(x, y)))
}

fn extent(rect: CellRect) -> wgpu::Extent3d {
    wgpu::Extent3d { width: rect.width(), height: rect.height(), depth_or_array_layers: 1 }
}

fn create_texture(
    device: &wgpu::Device,
    size: CellRect,
    format: wgpu::TextureFormat,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    })
}

fn upload(queue: &wgpu::Queue, texture: &wgpu::Texture, texels: CellRect, bytes: &[u8]) {
    let origin = wgpu::Origin3d { x: texels.min.x as u32, y: texels.min.y as u32, z: 0 };
    let bytes_per_row = Some(bytes.len() as u32 / texels.height());
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
    queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
        bytes,
        layout,
        extent(texels),
    );
}

struct Draw {
    pipeline: wgpu::RenderPipeline,
    pages: Vec<wgpu::BindGroup>,
}

impl egui_wgpu::CallbackTrait for Draw {
    fn paint(
        &self,
        info: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        // egui's scissor rectangle keeps the pages inside the view.
        let [width, height] = info.screen_size_px.map(|pixels| pixels as f32);
        pass.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
        pass.set_pipeline(&self.pipeline);
        for page in &self.pages {
            pass.set_bind_group(0, page, &[]);
            pass.draw(0..4, 0..1);
        }
    }
}
