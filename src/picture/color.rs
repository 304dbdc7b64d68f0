//! The colours of pictures.

use std::sync::LazyLock;

/// sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Color(pub [u8; 3]);

pub const PAPER: Color = Color::hex(0x11141b);
/// Behind a part of a page.
pub const CARD: Color = Color::hex(0x181c25);
/// Where a cell holds nothing.
pub const FLOOR: Color = Color::hex(0x1e2430);
/// What meshes stand on.
pub const GROUND: Color = Color::hex(0x879470);
pub const INK: Color = Color::hex(0xe6e9ef);
pub const FAINT_INK: Color = Color::hex(0x8f98ab);
pub const ALERT: Color = Color::hex(0xff4d5e);

/// Colours for things that have no other.
const SERIES: [u32; 8] = [
    0x5cc8d7, 0xf2b24c, 0xb794f0, 0x7fcf7a, 0xf08a9b, 0x6f9ff2, 0xd9d56a, 0xe08d5b,
];

impl Color {
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// By a table, as every sample of a mesh needs it. Squares space its entries as the eye does.
    pub fn from_linear(linear: [f32; 3]) -> Self {
        const STEPS: f32 = 4095.0;
        static ENCODED: LazyLock<[u8; 4096]> = LazyLock::new(|| {
            std::array::from_fn(|step| {
                let encoded = match (step as f32 / STEPS).powi(2) {
                    part @ ..0.003_130_8 => 12.92 * part,
                    part => 1.055 * part.powf(1.0 / 2.4) - 0.055,
                };
                (encoded * 255.0).round() as u8
            })
        });
        Self(linear.map(|part| ENCODED[(part.clamp(0.0, 1.0).sqrt() * STEPS + 0.5) as usize]))
    }

    pub fn series(index: usize) -> Self {
        let round = (index / SERIES.len() % 3) as f32;
        Self::hex(SERIES[index % SERIES.len()]).mix(PAPER, 0.25 * round)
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
