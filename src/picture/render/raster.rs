//! Paints a drawing into pixels.

use std::ops::Range;

use glam::{IVec2, UVec2, ivec2, uvec2};
use tiny_skia::{FillRule, LineJoin, Paint, Path, Pixmap, Rect, Stroke, Transform};

use super::font;
use crate::picture::color::{Color, PAPER};
use crate::picture::drawing::{Drawing, Item, Sprite};

/// Some `rows` of a drawing, on the paper's colour.
pub fn band(drawing: &Drawing, rows: Range<u32>) -> Pixmap {
    let mut pixmap = blank(uvec2(drawing.size.x, rows.len() as u32));
    pixmap.data_mut().as_chunks_mut().0.fill(PAPER.opaque());
    paint(&mut pixmap, drawing, ivec2(0, -(rows.start as i32)));
    pixmap
}

/// The colour of an opaque sprite from far away.
pub fn average_color(sprite: &Sprite) -> Color {
    let pixels = pixels(sprite).data().as_chunks::<4>().0;
    let sum = |part: usize| {
        pixels
            .iter()
            .map(|pixel| usize::from(pixel[part]))
            .sum::<usize>()
    };
    Color([0, 1, 2].map(|part| (sum(part) / pixels.len()) as u8))
}

fn blank(size: UVec2) -> Pixmap {
    Pixmap::new(size.x.max(1), size.y.max(1)).expect("pictures are of bounded size")
}

fn pixels(sprite: &Sprite) -> &Pixmap {
    sprite.pixels.get_or_init(|| {
        let mut pixmap = blank(sprite.drawing.size);
        paint(&mut pixmap, &sprite.drawing, IVec2::ZERO);
        pixmap
    })
}

fn paint(pixmap: &mut Pixmap, drawing: &Drawing, origin: IVec2) {
    let shift = Transform::from_translate(origin.x as f32, origin.y as f32);
    let height = pixmap.height() as i32;
    // Where a part goes, unless it misses these rows.
    let place = |at: UVec2, part: &Drawing| {
        let at = origin + at.as_ivec2();
        (-(part.size.y as i32)..height)
            .contains(&at.y)
            .then_some(at)
    };
    let fill = |pixmap: &mut Pixmap, path: &Path, color| {
        pixmap.fill_path(path, &solid(color, true), FillRule::Winding, shift, None);
    };
    for item in &drawing.items {
        match item {
            Item::Rectangle { at, size, color } => {
                let at = at + origin.as_vec2();
                if let Some(rectangle) = Rect::from_xywh(at.x, at.y, size.x, size.y) {
                    pixmap.fill_rect(
                        rectangle,
                        &solid(*color, false),
                        Transform::identity(),
                        None,
                    );
                }
            }
            Item::Fill(path, color) => fill(pixmap, path, *color),
            Item::Stroke(path, width, color) => {
                let bounds = path.bounds();
                let rows = bounds.top() - width + shift.ty..bounds.bottom() + width + shift.ty;
                if rows.end > 0.0 && rows.start < height as f32 {
                    let stroke = Stroke {
                        width: *width,
                        line_join: LineJoin::Round,
                        ..Stroke::default()
                    };
                    pixmap.stroke_path(path, &solid(*color, true), &stroke, shift, None);
                }
            }
            Item::Text {
                at,
                size,
                color,
                text,
            } => {
                if let Some(path) = font::outline(text, *at, *size) {
                    fill(pixmap, &path, *color);
                }
            }
            Item::Image(image) => copy(pixmap, image, origin, drawing.size),
            Item::Sprite(at, sprite) => {
                if let Some(at) = place(*at, &sprite.drawing) {
                    copy(pixmap, pixels(sprite), at, sprite.drawing.size);
                }
            }
            Item::Drawing(at, part) => {
                if let Some(at) = place(*at, part) {
                    paint(pixmap, part, at);
                }
            }
        }
    }
}

fn solid(Color([red, green, blue]): Color, smooth: bool) -> Paint<'static> {
    let mut paint = Paint {
        anti_alias: smooth,
        ..Paint::default()
    };
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

/// Lays `image`, stretched to `size`, over `pixmap`. The library's general way to do this costs
/// more to set up than a small option costs to copy.
fn copy(pixmap: &mut Pixmap, image: &Pixmap, IVec2 { x: left, y: top }: IVec2, size: UVec2) {
    let [width, height] = [size.x as usize, size.y as usize];
    let (stride, own_width) = (pixmap.width() as usize, image.width() as usize);
    let rows = pixmap
        .data_mut()
        .as_chunks_mut::<4>()
        .0
        .chunks_exact_mut(stride);
    let source = image.data().as_chunks::<4>().0;
    for (row, y) in rows
        .skip(top.max(0) as usize)
        .zip((-top).max(0) as usize..height)
    {
        let from = &source[y * image.height() as usize / height * own_width..][..own_width];
        let row = row.iter_mut().skip(left as usize).take(width);
        if width == own_width {
            row.zip(from).for_each(|(pixel, &over)| blend(pixel, over));
        } else {
            row.enumerate()
                .for_each(|(x, pixel)| blend(pixel, from[x * own_width / width]));
        }
    }
}

fn blend(pixel: &mut [u8; 4], over: [u8; 4]) {
    match u16::from(255 - over[3]) {
        0 => *pixel = over,
        255 => {}
        through => {
            for (under, over) in pixel.iter_mut().zip(over) {
                *under = over + ((u16::from(*under) * through + 127) / 255) as u8;
            }
        }
    }
}
