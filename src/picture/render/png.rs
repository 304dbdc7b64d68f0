//! Writes PNG from bands, which are painted in parallel.

use std::ops::Range;

use glam::UVec2;
use png::{ColorType, DeflateCompression, Encoder, Filter};
use rayon::prelude::*;
use tiny_skia::Pixmap;

const BAND_ROWS: usize = 64;

/// An opaque picture of `size`, whose rows come from `band`.
pub fn encode(size: UVec2, band: impl Fn(Range<u32>) -> Pixmap + Sync) -> Vec<u8> {
    let width = size.x as usize;
    let mut pixels = vec![[0; 3]; width * size.y as usize];
    let bands = pixels.par_chunks_mut(width * BAND_ROWS).enumerate();
    bands.for_each(|(index, pixels)| {
        let top = index * BAND_ROWS;
        let painted = band(top as u32..(top + pixels.len() / width) as u32);
        for (pixel, &[red, green, blue, _]) in pixels.iter_mut().zip(painted.data().as_chunks().0) {
            *pixel = [red, green, blue];
        }
    });

    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, size.x, size.y);
    encoder.set_color(ColorType::Rgb);
    // Only one core compresses, and at any higher level that takes longer than the painting.
    encoder.set_deflate_compression(DeflateCompression::Level(1));
    encoder.set_filter(Filter::Up);
    let written = (encoder.write_header())
        .and_then(|mut writer| writer.write_image_data(pixels.as_flattened()));
    written.expect("a picture has pixels, and memory takes any bytes");
    file
}
