//! Turns a drawing into the bytes of a file.

mod font;
mod gif;
mod png;
mod raster;
mod svg;

use super::drawing::Drawing;
use super::format::PictureFormat;

pub use self::gif::animation;
pub use raster::average_color;

pub fn still(drawing: &Drawing, format: PictureFormat) -> Vec<u8> {
    match format {
        PictureFormat::Png => png::encode(drawing.size, |rows| raster::band(drawing, rows)),
        PictureFormat::Svg => svg::document(drawing).into_bytes(),
        PictureFormat::Gif => animation(1, |_| drawing),
    }
}
