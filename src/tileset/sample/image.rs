//! A sample that is a PNG file: each colour is a tile.

use std::path::Path;

use super::example::{Example, MAX_CELLS, Symbol};
use crate::bitmap;
use crate::model::from_srgb;

pub fn read(path: &Path) -> Result<Example, String> {
    let bitmap = bitmap::read(path, MAX_CELLS).map_err(|error| error.to_string())?;
    // Editors leave any colour under a clear pixel, where nobody can see it.
    let pixels = (bitmap.rgba.into_iter()).map(|pixel| if pixel[3] == 0 { [0; 4] } else { pixel });
    Example::new(bitmap.width, pixels, |[red, green, blue, alpha], _| {
        let mut key = format!("#{red:02x}{green:02x}{blue:02x}");
        if alpha != u8::MAX {
            key += &format!("{alpha:02x}");
        }
        let color = Some(from_srgb([red, green, blue]));
        Symbol { key, color }
    })
}
