// The shaders of the wgpu back end. `quads.rs` says what each word of a quad holds.
//
// Colours are whole numbers until the last step, so that the results are the CPU compositor's.

// Set from `tables.rs`: a table's rows are 1 << ROW_BITS entries long.
override ROW_BITS: u32;
// Set from a `Style`.
override SHADED: bool;
override CUT_OUT: bool;

const TRUE_COLOUR = -1;
const NO_TILE = -2;
const WARP_BITS = 16u;
const SHADES = 4096;

@group(0) @binding(0) var images: texture_2d<u32>;
@group(0) @binding(1) var colours: texture_2d<f32>;
@group(0) @binding(2) var stamps: texture_2d<i32>;
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var nearest: sampler;

struct Quad {
    @location(0) edges: vec4<f32>,
    @location(1) where_from: vec4<i32>,
    @location(2) shade: vec4<i32>,
    @location(3) steps: vec4<i32>,
}

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat, either) where_from: vec4<i32>,
    @location(1) @interpolate(flat, either) shade: vec4<i32>,
    @location(2) @interpolate(flat, either) steps: vec4<i32>,
}

@vertex
fn quad_corner(@builtin(vertex_index) index: u32, quad: Quad) -> Corner {
    let far = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let position = vec4(select(quad.edges.xy, quad.edges.zw, far), 0.0, 1.0);
    return Corner(position, quad.where_from, quad.shade, quad.steps);
}

fn entry(address: i32) -> vec2<i32> {
    return vec2(address & ((1 << ROW_BITS) - 1), address >> ROW_BITS);
}

fn channels(word: u32) -> vec4<u32> {
    return (vec4(word) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);
}

// `scale_channel`, on each channel.
fn scale(value: vec4<u32>, share: vec4<u32>) -> vec4<u32> {
    let product = value * share;
    return (product + (product >> vec4(8u)) + 128u) >> vec4(8u);
}

// The premultiplied colour of an image's pixel. `shade` starts with the tint and the wash.
fn ink(address: i32, palette: i32, shade: vec4<i32>) -> vec4<f32> {
    let word = textureLoad(images, entry(address), 0).r;
    let listed = textureLoad(colours, entry(max(palette, 0) + i32(word & 255u)), 0);
    if CUT_OUT && listed.a < 0.5 {
        discard;
    }
    if !SHADED {
        return listed;
    }
    let tint = channels(u32(shade.x));
    let wash = channels(u32(shade.y));
    let own = channels(word);
    let washed = scale(own, vec4(255u - wash.a)) + scale(wash, vec4(wash.a));
    let unlisted = scale(vec4(washed.rgb, 255u), vec4(own.a));
    let pixel = select(vec4<u32>(listed * 255.0 + 0.5), unlisted, palette == TRUE_COLOUR);
    let tinted = scale(scale(pixel + (255u - pixel.a), vec4(tint.rgb, 255u)), vec4(pixel.a));
    return vec4<f32>(scale(select(tinted, pixel, all(tint.rgb == vec3(255u))), vec4(tint.a))) / 255.0;
}

@fragment
fn sprite(corner: Corner) -> @location(0) vec4<f32> {
    let at = vec2<i32>(corner.position.xy);
    let walk = corner.where_from;
    return ink(walk.x + at.x * walk.y + at.y * walk.z, walk.w, corner.shade);
}

// The pixel `at` of a block of cells that starts at the stamp `first`.
fn tile(at: vec2<i32>, first: i32, stride: i32, corner: Corner) -> vec4<f32> {
    let size = corner.steps.xy;
    let cell = vec2<i32>((vec2<f32>(at) + 0.5) / vec2<f32>(size));
    let stamp = textureLoad(stamps, entry(first + cell.y * stride + cell.x), 0);
    if stamp.w == NO_TILE {
        discard;
    }
    return ink(stamp.x + dot(at - cell * size, stamp.yz), stamp.w, corner.shade);
}

@fragment
fn grid(corner: Corner) -> @location(0) vec4<f32> {
    let block = corner.where_from;
    return tile(vec2<i32>(corner.position.xy) + block.xy, block.z, block.w, corner);
}

@fragment
fn lines(corner: Corner) -> @location(0) vec4<f32> {
    let at = vec2<i32>(corner.position.xy);
    let line = textureLoad(stamps, entry(corner.where_from.x + at.y), 0);
    if at.x < (line.w & 0xFFFF) || at.x >= (line.w >> 16u) {
        discard;
    }
    return tile(vec2(at.x + line.x, line.y), line.z, 0, corner);
}

@fragment
fn warp(corner: Corner) -> @location(0) vec4<f32> {
    let at = vec2<i32>(corner.position.xy);
    let fixed = corner.where_from.xy + at.x * corner.steps.xy + at.y * corner.steps.zw;
    let pixel = fixed >> vec2(WARP_BITS);
    let size = vec2(corner.shade.w & 0xFFFF, corner.shade.w >> 16u);
    if any(pixel < vec2(0)) || any(pixel >= size) {
        return vec4(0.0);
    }
    let address = corner.where_from.z + pixel.y * corner.shade.z + pixel.x;
    return ink(address, corner.where_from.w, corner.shade);
}

struct Cover {
    @builtin(position) position: vec4<f32>,
    @location(0) place: vec2<f32>,
}

// One triangle over the whole viewport.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Cover {
    let place = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Cover(vec4(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.0, 1.0), place);
}

@fragment
fn stretch(cover: Cover) -> @location(0) vec4<f32> {
    return textureSampleLevel(source, nearest, cover.place, 0.0);
}

// `ColourMap::apply`. The map comes first in the table of colours.
@fragment
fn map_colours(cover: Cover) -> @location(0) vec4<f32> {
    let at = vec2<i32>(cover.position.xy);
    let level = vec3<i32>(textureLoad(source, at, 0).rgb * 255.0 + 0.5) >> vec3(4u);
    let shade = (level.r << 8u) | (level.g << 4u) | level.b;
    return textureLoad(colours, entry(((at.x & 1) + 2 * (at.y & 1)) * SHADES + shade), 0);
}
