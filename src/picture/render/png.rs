//! Writes PNG in bands, which are painted and compressed in parallel.

use std::io::Write;
use std::ops::Range;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rayon::prelude::*;
use tiny_skia::Pixmap;

const BAND_ROWS: u32 = 64;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];
/// An empty deflate block, marked as the last.
const DEFLATE_END: [u8; 2] = [0x03, 0x00];

/// An opaque picture of `[width, height]`, whose rows come from `band`.
pub fn encode([width, height]: [u32; 2], band: impl Fn(Range<u32>) -> Pixmap + Sync) -> Vec<u8> {
    let bands = (0..height.div_ceil(BAND_ROWS))
        .into_par_iter()
        .map(|index| {
            let plain = scanlines(&band(
                index * BAND_ROWS..height.min((index + 1) * BAND_ROWS),
            ));
            (
                deflate(&plain),
                simd_adler32::adler32(&plain.as_slice()),
                plain.len(),
            )
        });
    let mut data = ZLIB_HEADER.to_vec();
    let mut checksum = 1;
    for (packed, own_checksum, length) in bands.collect::<Vec<_>>() {
        data.extend(packed);
        checksum = join_checksums(checksum, own_checksum, length);
    }
    data.extend(DEFLATE_END);
    data.extend(checksum.to_be_bytes());

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_chunk(png::chunk::IDAT, &data));
    written.expect("a picture has pixels, and memory takes any bytes");
    file
}

/// Unfiltered rows. Options repeat exactly, which deflate finds by itself.
fn scanlines(pixmap: &Pixmap) -> Vec<u8> {
    let width = pixmap.width() as usize;
    let mut plain = vec![0; (1 + 3 * width) * pixmap.height() as usize];
    let rows = pixmap.data().as_chunks::<4>().0.chunks_exact(width);
    for (line, row) in plain.chunks_exact_mut(1 + 3 * width).zip(rows) {
        for (out, &[red, green, blue, _]) in line[1..].as_chunks_mut().0.iter_mut().zip(row) {
            *out = [red, green, blue];
        }
    }
    plain
}

/// Deflate blocks that end on a byte boundary, so that another band's can follow.
fn deflate(plain: &[u8]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(4));
    let written = encoder.write_all(plain).and_then(|()| encoder.flush());
    written.expect("memory takes any bytes");
    std::mem::take(encoder.get_mut())
}

/// The Adler-32 of two runs of bytes, from that of each and the `length` of the second.
fn join_checksums(first: u32, second: u32, length: usize) -> u32 {
    const BASE: u64 = 65_521;
    let [(sum1, weighted1), (sum2, weighted2)] =
        [first, second].map(|checksum| (u64::from(checksum & 0xffff), u64::from(checksum >> 16)));
    let before = sum1 + BASE - 1;
    let weighted = (weighted1 + weighted2 + before * length as u64) % BASE;
    ((weighted << 16) | ((before + sum2) % BASE)) as u32
}
