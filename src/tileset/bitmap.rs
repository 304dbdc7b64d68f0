//! PNG files of any colour type and depth, as 8-bit pixels.

use std::io::{self, Cursor};
use std::path::Path;

use png::{ColorType, Decoder, Transformations};

use crate::text;

pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// sRGB with alpha, row by row from the top left.
    pub rgba: Vec<[u8; 4]>,
}

/// Reads a PNG file. One of more than `limit` pixels is refused before it is decoded.
pub fn read(path: &Path, limit: usize) -> io::Result<Bitmap> {
    let mut decoder = Decoder::new(Cursor::new(text::read_bytes(path, text::MAX_SOURCE_BYTES)?));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    let (width, height) = decoder.read_header_info()?.size();
    if u64::from(width) * u64::from(height) > limit as u64 {
        let message = format!("it is {width} x {height}, and the limit is {limit} pixels");
        return Err(io::Error::other(message));
    }
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes)?;
    let pixels = bytes[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
    let rgba = pixels.map(|pixel| {
        let alpha = |place: usize| pixel.get(place).copied().unwrap_or(u8::MAX);
        match frame.color_type {
            ColorType::Rgb | ColorType::Rgba => [pixel[0], pixel[1], pixel[2], alpha(3)],
            _ => [pixel[0], pixel[0], pixel[0], alpha(1)],
        }
    });
    Ok(Bitmap {
        width: frame.width as usize,
        height: frame.height as usize,
        rgba: rgba.collect(),
    })
}
