//! Writes GIF, with one palette for all frames and only the changed pixels in each.

use std::borrow::Borrow;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

use super::raster;
use crate::picture::drawing::Drawing;

/// The palette entry that leaves a pixel as it was.
const UNCHANGED: u8 = 255;
/// In hundredths of a second.
const FRAME_TIME: u16 = 7;
const LAST_FRAME_TIME: u16 = 250;

/// A looping GIF of `count` frames, all of one size.
pub fn animation<'a, D: Borrow<Drawing<'a>>>(
    count: usize,
    draw: impl Fn(usize) -> D + Sync,
) -> Vec<u8> {
    let paint = |frame| {
        let drawing = draw(frame);
        let drawing = drawing.borrow();
        raster::band(drawing, 0..drawing.size.y)
    };
    let ends = [paint(0), paint(count - 1)];
    let (width, height) = (ends[0].width() as u16, ends[0].height() as u16);
    let palette = palette(&ends);
    let frames = (0..count)
        .into_par_iter()
        .map(|frame| indexed(&paint(frame), &palette));
    let frames: Vec<_> = frames.collect();
    let encoded = (0..count).into_par_iter().map(|index| {
        let mut pixels = frames[index].clone();
        let before = index
            .checked_sub(1)
            .map_or(&[][..], |before| &frames[before]);
        for (pixel, before) in pixels.iter_mut().zip(before) {
            *pixel = if pixel == before { UNCHANGED } else { *pixel };
        }
        let mut frame = Frame::from_indexed_pixels(width, height, pixels, Some(UNCHANGED));
        frame.dispose = DisposalMethod::Keep;
        frame.delay = if index + 1 == count {
            LAST_FRAME_TIME
        } else {
            FRAME_TIME
        };
        frame.make_lzw_pre_encoded();
        frame
    });
    let encoded: Vec<_> = encoded.collect();
    let write = || {
        let mut encoder = Encoder::new(Vec::new(), width, height, palette.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        encoded
            .iter()
            .try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
        encoder.into_inner()
    };
    write().expect("the frames fit the picture, and memory takes any bytes")
}

fn colors(pixmap: &Pixmap) -> &[[u8; 4]] {
    pixmap.data().as_chunks().0
}

/// The commonest colours, which keeps flat ones exact, less any that are close to a commoner one.
fn palette(pixmaps: &[Pixmap]) -> Vec<[u8; 3]> {
    let mut counts = FxHashMap::<_, usize>::default();
    for run in pixmaps
        .iter()
        .flat_map(|pixmap| colors(pixmap).chunk_by(PartialEq::eq))
    {
        let [red, green, blue, _] = run[0];
        *counts.entry([red, green, blue]).or_default() += run.len();
    }
    let mut common: Vec<_> = counts.into_iter().collect();
    common.sort_unstable_by_key(|&(color, count)| (std::cmp::Reverse(count), color));
    let mut palette = Vec::new();
    for too_close in [24 * 24, 8 * 8, 0] {
        for &(color, _) in &common {
            if palette.len() < usize::from(UNCHANGED)
                && palette
                    .iter()
                    .all(|&kept| distance(kept, color) > too_close)
            {
                palette.push(color);
            }
        }
    }
    palette.resize(256, palette[0]);
    palette
}

fn indexed(pixmap: &Pixmap, palette: &[[u8; 3]]) -> Vec<u8> {
    let mut known = FxHashMap::default();
    let mut pixels = Vec::with_capacity(colors(pixmap).len());
    for run in colors(pixmap).chunk_by(PartialEq::eq) {
        let [red, green, blue, _] = run[0];
        let index = *known.entry(u32::from_le_bytes(run[0])).or_insert_with(|| {
            let away = |&index: &u8| distance(palette[usize::from(index)], [red, green, blue]);
            (0..UNCHANGED).min_by_key(away).unwrap_or(0)
        });
        pixels.resize(pixels.len() + run.len(), index);
    }
    pixels
}

/// The square of the distance between two colours.
fn distance(one: [u8; 3], other: [u8; 3]) -> u32 {
    (0..3)
        .map(|part| u32::from(one[part].abs_diff(other[part])).pow(2))
        .sum()
}
