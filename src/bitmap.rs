//! PNG and JPEG files of any colour type and depth, as 8-bit pixels.

use std::io::{self, Cursor};
use std::path::Path;

use png::{ColorType, Decoder, Transformations};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::text;

pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// sRGB with alpha, row by row from the top left.
    pub rgba: Vec<[u8; 4]>,
}

/// Reads a PNG file. One of more than `limit` pixels is refused before it is decoded.
pub fn read(path: &Path, limit: usize) -> io::Result<Bitmap> {
    from_png(&text::read_bytes(path, text::MAX_SOURCE_BYTES)?, limit)
}

/// Decodes a PNG or a JPEG picture of at most `limit` pixels.
pub fn decode(bytes: &[u8], limit: usize) -> io::Result<Bitmap> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => from_png(bytes, limit),
        [0xff, 0xd8, ..] => from_jpeg(bytes, limit),
        _ => Err(io::Error::other("it is neither PNG nor JPEG")),
    }
}

fn check_size(width: usize, height: usize, limit: usize) -> io::Result<()> {
    if (1..=limit).contains(&width.saturating_mul(height)) {
        return Ok(());
    }
    let message = format!("it is {width} x {height}, and the limit is {limit} pixels");
    Err(io::Error::other(message))
}

fn from_jpeg(bytes: &[u8], limit: usize) -> io::Result<Bitmap> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder =
        JpegDecoder::new_with_options(Cursor::new(bytes), options.set_strict_mode(true));
    decoder.decode_headers().map_err(io::Error::other)?;
    let (width, height) = decoder
        .info()
        .map_or((0, 0), |info| (info.width.into(), info.height.into()));
    check_size(width, height, limit)?;
    let samples = decoder.decode().map_err(io::Error::other)?;
    let pixels = samples.as_chunks().0.iter();
    let rgba = pixels
        .map(|&[red, green, blue]| [red, green, blue, u8::MAX])
        .collect();
    Ok(Bitmap {
        width,
        height,
        rgba,
    })
}

fn from_png(bytes: &[u8], limit: usize) -> io::Result<Bitmap> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    let (width, height) = decoder.read_header_info()?.size();
    check_size(width as usize, height as usize, limit)?;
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
