// Draws one page of cells as `Painter::render` does. Positions are in the window's pixels.

struct Placement {
    top_left: vec2<f32>,
    window_size: vec2<f32>,
    // The page's first cell, within the sky's height, which is twice a table's.
    backdrop_start: vec2<u32>,
    // The page's top left corner, in blocks from the middle of its first block of light.
    light_start: vec2<f32>,
    haze_and_gain: vec2<f32>,
    pixels_per_cell: f32,
    cells_per_block: f32,
    // The cells along each side of a texel.
    @size(16) stride: u32,
}

// Whether the target encodes what it is given as sRGB.
override TARGET_ENCODES: bool;

@group(0) @binding(0) var<uniform> placement: Placement;
@group(0) @binding(1) var texels: texture_2d<u32>;
// These two hold floats. As integers they need no filtering, which not every device has for them.
@group(0) @binding(2) var light: texture_2d<u32>;
@group(0) @binding(3) var tables: texture_2d<u32>;

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    let size = vec2<f32>(textureDimensions(texels) * placement.stride) * placement.pixels_per_cell;
    let pixel = placement.top_left + vec2<f32>(vec2(index & 1u, index >> 1u)) * size;
    return vec4((pixel / placement.window_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

fn entry(table: u32, index: vec2<u32>) -> vec4<f32> {
    return bitcast<vec4<f32>>(textureLoad(tables, index % 256u + vec2(0u, table * 256u), 0));
}

// By the numbers of the runtime's `Backdrop`.
fn backdrop(texel: u32, place: vec2<u32>) -> vec3<f32> {
    switch texel >> 29u {
        case 1u: { return entry(3u, place).rgb; }
        case 2u: { return entry(4u, vec2(place.x, place.y / 2u)).rgb; }
        case 3u: { return entry(4u, vec2(place.x, 0u)).rgb; }
        default: { return entry(2u, place).rgb; }
    }
}

fn block(at: vec2<i32>) -> vec3<f32> {
    return bitcast<vec4<f32>>(textureLoad(light, at, 0)).rgb;
}

fn light_at(place: vec2<f32>) -> vec3<f32> {
    let blocks = placement.light_start + place / placement.cells_per_block;
    let first = vec2<i32>(blocks);
    let upper = mix(block(first), block(first + vec2(1, 0)), fract(blocks.x));
    let lower = mix(block(first + vec2(0, 1)), block(first + vec2(1, 1)), fract(blocks.x));
    return mix(upper, lower, fract(blocks.y));
}

fn color_of(wanted: vec2<i32>, glow: vec3<f32>) -> vec3<f32> {
    let cell = vec2<u32>(clamp(wanted, vec2(0), vec2<i32>(textureDimensions(texels)) - 1));
    let texel = textureLoad(texels, cell, 0).r;
    let matter = entry(0u, vec2(texel, texel >> 8u));
    let state = entry(1u, vec2(texel >> 16u, texel >> 24u));
    let surface = matter.rgb + backdrop(texel, placement.backdrop_start + cell * placement.stride) * (1.0 - matter.a);
    let unlit = state.rgb + surface * (1.0 - state.a);
    let lit = glow * (placement.haze_and_gain.x + placement.haze_and_gain.y * surface);
    return mix(unlit, vec3(1.0), min(lit, vec3(1.0)));
}

fn encoded(linear: vec3<f32>) -> vec3<f32> {
    return select(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, linear < vec3(0.0031308));
}

// A pixel takes each cell's colour by the share of it that the cell covers. At a whole zoom that
// is one cell exactly; at any other, only the pixels on a cell's border are blended.
@fragment
fn shade(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let pixels_per_texel = placement.pixels_per_cell * f32(placement.stride);
    let footprint = min(1.0 / pixels_per_texel, 1.0);
    let middle = (pixel.xy - placement.top_left) / pixels_per_texel;
    let start = middle - footprint / 2.0;
    let cell = vec2<i32>(floor(start));
    let spill = clamp((fract(start) + footprint - 1.0) / footprint, vec2(0.0), vec2(1.0));
    let glow = light_at(floor(middle) * f32(placement.stride) + 0.5);
    let upper = mix(color_of(cell, glow), color_of(cell + vec2(1, 0), glow), spill.x);
    let lower = mix(color_of(cell + vec2(0, 1), glow), color_of(cell + vec2(1, 1), glow), spill.x);
    let linear = mix(upper, lower, spill.y);
    return vec4(select(encoded(linear), linear, TARGET_ENCODES), 1.0);
}
