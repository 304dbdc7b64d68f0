//! The colours of pictures.

/// sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Color(pub [u8; 3]);

pub const PAPER: Color = Color::hex(0x11141b);
/// Behind a part of a page.
pub const CARD: Color = Color::hex(0x181c25);
/// Where a cell holds nothing.
pub const FLOOR: Color = Color::hex(0x1e2430);
/// What a 3D layout stands on.
pub const GROUND: Color = Color::hex(0x2c3545);
pub const INK: Color = Color::hex(0xe6e9ef);
pub const FAINT_INK: Color = Color::hex(0x8f98ab);
pub const ALERT: Color = Color::hex(0xff4d5e);

/// Colours for things that have no other.
const SERIES: [u32; 8] = [
    0x5cc8d7, 0xf2b24c, 0xb794f0, 0x7fcf7a, 0xf08a9b, 0x6f9ff2, 0xd9d56a, 0xe08d5b,
];

/// Colours that names suggest. The first row that a name mentions counts.
const SUGGESTED: &[(&[&str], u32)] = &[
    (&["roof"], 0xdd6f4e),
    (
        &["wall", "corner", "tower", "door", "arch", "window"],
        0xf0e3cb,
    ),
    (&["water", "river", "sea", "lake", "ocean"], 0x4a90c9),
    (&["road", "path", "bridge"], 0xd6a75e),
    (&["sand", "beach", "shore"], 0xe6d29a),
    (&["cliff", "dirt", "mud"], 0x8a6546),
    (&["forest", "tree"], 0x2f6b45),
    (&["grass", "ground", "lawn", "land"], 0x4f8552),
    (&["rock", "stone"], 0x7c828e),
    (&["floor"], 0x39445a),
];

/// Whether `name` has a word that starts with one of `words`, so that `street` is no tree.
pub fn mentions(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    let mut parts = name.split(|character: char| !character.is_alphabetic());
    parts.any(|part| words.iter().any(|word| part.starts_with(word)))
}

impl Color {
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    pub fn from_linear(linear: [f32; 3]) -> Self {
        Self(linear.map(|part| {
            let encoded = match part {
                ..0.003_130_8 => 12.92 * part,
                _ => 1.055 * part.powf(1.0 / 2.4) - 0.055,
            };
            (encoded * 255.0).round() as u8
        }))
    }

    pub fn series(index: usize) -> Self {
        let round = (index / SERIES.len() % 3) as f32;
        Self::hex(SERIES[index % SERIES.len()]).mix(PAPER, 0.25 * round)
    }

    pub fn suggested_by(name: &str) -> Option<Self> {
        let (_, rgb) = SUGGESTED.iter().find(|(words, _)| mentions(name, words))?;
        Some(Self::hex(*rgb))
    }

    /// Moves `amount` of the way to `other`.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self(std::array::from_fn(|part| {
            let (from, to) = (f32::from(self.0[part]), f32::from(other.0[part]));
            (from + (to - from) * amount).round() as u8
        }))
    }

    pub fn opaque(self) -> [u8; 4] {
        let [red, green, blue] = self.0;
        [red, green, blue, 255]
    }
}
