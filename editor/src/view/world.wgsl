// Draws one page of cells. Positions are in the window's pixels.

struct Placement {
    top_left: vec2<f32>,
    window_size: vec2<f32>,
    pixels_per_cell: f32,
}

@group(0) @binding(0) var<uniform> placement: Placement;
@group(0) @binding(1) var codes: texture_2d<u32>;
// 256 by 256: one colour for each cell code.
@group(0) @binding(2) var palette: texture_2d<f32>;

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    let size = vec2<f32>(textureDimensions(codes)) * placement.pixels_per_cell;
    let pixel = placement.top_left + vec2<f32>(vec2(index & 1u, index >> 1u)) * size;
    return vec4((pixel / placement.window_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

fn color_of(cell: vec2<i32>) -> vec4<f32> {
    let last = vec2<i32>(textureDimensions(codes)) - 1;
    let code = textureLoad(codes, clamp(cell, vec2(0), last), 0).r;
    return textureLoad(palette, vec2(code & 255u, code >> 8u), 0);
}

// A pixel takes each cell's colour by the share of it that the cell covers. At a whole zoom that
// is one cell exactly; at any other, only the pixels on a cell's border are blended.
@fragment
fn shade(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let footprint = min(1.0 / placement.pixels_per_cell, 1.0);
    let start = (pixel.xy - placement.top_left) / placement.pixels_per_cell - footprint / 2.0;
    let cell = vec2<i32>(floor(start));
    let spill = clamp((fract(start) + footprint - 1.0) / footprint, vec2(0.0), vec2(1.0));
    let upper = mix(color_of(cell), color_of(cell + vec2(1, 0)), spill.x);
    let lower = mix(color_of(cell + vec2(0, 1)), color_of(cell + vec2(1, 1)), spill.x);
    return mix(upper, lower, spill.y);
}
