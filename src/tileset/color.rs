//! Tile colours. They are part of a set's digest, so every machine must get the same bits.

use super::error::{Checked, problem};
use super::file::Color;
use super::value::At;
use crate::model::from_srgb;

/// The linear colour that the file gives.
pub fn read(color: &At<Color>) -> Checked<[f32; 3]> {
    let linear = match &color.value {
        Color::Hex(hex) => from_hex(hex),
        Color::Linear(parts) => <[f64; 3]>::try_from(parts.as_slice())
            .ok()
            .filter(|parts| parts.iter().all(|part| (0.0..=1.0).contains(part)))
            .map(|parts| parts.map(|part| part.abs() as f32)),
    };
    let help = "write `\"#rrggbb\"`, or three numbers from 0 to 1";
    linear.ok_or_else(|| problem(&color.span, "this is not a colour", help))
}

/// The colour of tile number `index` where the file gives none. Stored exports depend on it.
pub fn palette(index: usize) -> [f32; 3] {
    // A step of about the golden angle keeps any few tiles in a row far apart in hue.
    let hue = (205 + 137 * index) % 360;
    let (darkest, brightest) = [(96, 214), (112, 236), (72, 178)][index % 3];
    from_srgb([0, 120, 240].map(|primary: usize| {
        let apart = hue.abs_diff(primary).min(360 - hue.abs_diff(primary));
        let strength = 120 - apart.clamp(60, 120);
        (darkest + (brightest - darkest) * strength / 60) as u8
    }))
}

fn from_hex(text: &str) -> Option<[f32; 3]> {
    let digits = text.trim().strip_prefix('#')?;
    if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let [_, bytes @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(from_srgb(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_palette_is_frozen() {
        assert_eq!(Some(palette(0)), from_hex("#60a4d6"));
        assert_eq!(Some(palette(1)), from_hex("#ec7095"));
        assert_eq!(Some(palette(2)), from_hex("#49b248"));
    }
}
