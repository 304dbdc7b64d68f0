//! The sRGB curve. Tile colours are part of a set's digest, so every machine must get the same bits.

/// The linear form of a colour as screens and pictures hold it.
pub fn from_srgb(bytes: [u8; 3]) -> [f32; 3] {
    bytes.map(|byte| {
        let encoded = f64::from(byte) / 255.0;
        if encoded <= 0.04045 {
            return (encoded / 12.92) as f32;
        }
        // The power 2.4 by Newton's method, since `powf` rounds differently between platforms.
        let base = (encoded + 0.055) / 1.055;
        let square = base * base;
        let fifth_root = (0..16).fold(1.0, |root: f64, _| {
            (4.0 * root + square / (root * root * root * root)) / 5.0
        });
        (square * fifth_root) as f32
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn srgb_follows_the_standard_curve() {
        for byte in 11..=255 {
            let expected = ((f64::from(byte) / 255.0 + 0.055) / 1.055).powf(2.4);
            assert!((f64::from(from_srgb([byte; 3])[0]) - expected).abs() < 1e-7);
        }
    }
}
