//! The world on the graphics device, uploaded only where it changed and is in view.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::time::Duration;

use eframe::egui_wgpu::{self, RenderState};
use eframe::wgpu;
use siltworks::{CellPos, CellRect, Glow, Painter, View, World};
use web_time::Instant;

use super::camera::Lens;
use super::page::Page;

/// The painter's five tables, one under the other.
const TABLES: CellRect =
    CellRect::sized(Painter::TABLE_SIDE as u32, 5 * Painter::TABLE_SIDE as u32);

/// Light changes slowly, so past this much time on a frame the other pages wait for theirs.
const LIGHTING_PER_FRAME: Duration = Duration::from_micros(700);

pub(super) struct Picture {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    /// Made when it is first needed, and again when the view or the materials change.
    painter: Option<Painter>,
    tables: wgpu::Texture,
    /// By their top left cell. Made when they first come into view.
    pages: BTreeMap<CellPos, Page>,
    /// That of all the pages.
    stride: NonZero<u32>,
}

impl Picture {
    pub(super) fn new(gpu: &RenderState) -> Self {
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
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &[("TARGET_ENCODES", f64::from(target_format.is_srgb()))],
                    ..Default::default()
                },
                targets: &[Some((*target_format).into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        Self {
            device: device.clone(),
            queue: queue.clone(),
            pipeline,
            painter: None,
            tables: create_texture(device, TABLES, wgpu::TextureFormat::Rgba32Uint),
            pages: BTreeMap::new(),
            stride: NonZero::<u32>::MIN,
        }
    }

    pub(super) fn invalidate(&mut self, changed: CellRect) {
        for corner in Page::corners(changed.grown(Glow::REACH)) {
            self.pages.entry(corner).and_modify(|page| page.invalidate(changed));
        }
    }

    /// Brings the pages in view up to date, and gives the shape that draws them.
    pub(super) fn paint(
        &mut self,
        world: &World,
        view: View,
        lens: Lens,
        context: &egui::Context,
    ) -> egui::PaintCallback {
        puffin::profile_scope!("upload");
        let Self { device, queue, pipeline, painter, tables, pages, stride } = self;
        if std::mem::replace(stride, lens.stride()) != *stride {
            pages.clear();
        }
        // An endless world's live area moves.
        pages.retain(|&corner, page| page.is_cut_to(corner, world.bounds()));
        let window_size =
            (context.viewport_rect().size() * context.pixels_per_point()).round().into();
        painter.take_if(|painter| !painter.is_for(world.materials(), view));
        let painter = painter.get_or_insert_with(|| {
            let painter = Painter::new(world.materials(), view);
            upload(queue, tables, TABLES, bytemuck::cast_slice(painter.tables()));
            pages.values_mut().for_each(Page::invalidate_light);
            painter
        });
        let (visible, layout) = (lens.visible(world.bounds()), pipeline.get_bind_group_layout(0));
        let bind = |corner| {
            let page = pages.entry(corner).or_insert_with(|| {
                Page::new(device, &layout, tables, corner, world.bounds(), *stride)
            });
            page.refresh(queue, world, visible);
            page.place(queue, lens, window_size);
            page.bindings.clone()
        };
        let draw =
            Draw { pipeline: pipeline.clone(), pages: Page::corners(visible).map(bind).collect() };
        let mut dim: Vec<_> =
            pages.values_mut().filter(|page| page.has_stale_light(visible)).collect();
        dim.sort_by_key(|page| page.lit_on);
        let started = Instant::now();
        for page in dim {
            if page.lit_on.is_some() && started.elapsed() > LIGHTING_PER_FRAME {
                context.request_repaint();
                break;
            }
            page.refresh_light(queue, world, painter);
            page.lit_on = Some(context.cumulative_frame_nr());
        }
        egui_wgpu::Callback::new_paint_callback(lens.view, draw)
    }
}

fn extent(rect: CellRect) -> wgpu::Extent3d {
    wgpu::Extent3d { width: rect.width(), height: rect.height(), depth_or_array_layers: 1 }
}

pub(super) fn create_texture(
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

pub(super) fn upload(queue: &wgpu::Queue, texture: &wgpu::Texture, texels: CellRect, bytes: &[u8]) {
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
