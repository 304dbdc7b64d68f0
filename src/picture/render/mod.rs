//! Turns a drawing into the bytes of a file.

mod font;
mod gif;
mod png;
mod raster;
mod svg;

use super::Format;
use super::drawing::Drawing;

pub use self::gif::animation;
pub use raster::average_color;

pub fn still(drawing: &Drawing, format: Format) -> Vec<u8> {
    match format {
        Format::Png => png::encode(drawing.size, |rows| raster::band(drawing, rows)),
        Format::Svg => svg::document(drawing).into_bytes(),
        Format::Gif => animation(1, |_| drawing),
    }
}
