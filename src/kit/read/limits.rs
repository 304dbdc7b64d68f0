//! What the meshes of one tile set may ask of us.

/// The largest mesh, buffer or texture file, in bytes.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// The most triangles in one file, counting each instance.
pub const MAX_FILE_TRIANGLES: usize = 2_000_000;

/// The most triangles in all the modules of a set, and in all the files that they come from.
pub const MAX_SET_TRIANGLES: usize = 8_000_000;

/// The most corners of one polygon, as cutting it into triangles can take their square in time.
pub const MAX_CORNERS: usize = 4096;

/// The most pixels in one texture.
pub const MAX_TEXTURE_PIXELS: usize = 8192 * 8192;

/// The most pixels in all the textures of a set.
pub const MAX_SET_PIXELS: usize = 4 * MAX_TEXTURE_PIXELS;

/// The farthest that a vertex lies from the origin along an axis.
pub const MAX_COORDINATE: f32 = 1e9;
