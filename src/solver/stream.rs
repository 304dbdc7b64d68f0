//! The two random number generators.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::model::Generator;

/// What a stream is for. Spin has its own, so that it cannot move a layout.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Layout = 0,
    Spin = 1,
}

/// A sequence of draws.
#[allow(clippy::large_enum_variant, reason = "a solve makes one, on the stack")]
pub(super) enum Stream {
    ChaCha8(ChaCha8Rng),
    /// The argument of the next call to VEX's `random()`, before it is cut to 24 bits.
    Houdini(u32),
}

impl Stream {
    pub(super) fn new(generator: Generator, seed: u32, purpose: Purpose) -> Self {
        match generator {
            Generator::ChaCha8 => {
                let mut key = [0; 32];
                key[..4].copy_from_slice(&seed.to_le_bytes());
                let mut words = ChaCha8Rng::from_seed(key);
                words.set_stream(purpose as u64);
                Self::ChaCha8(words)
            }
            Generator::Houdini => {
                let start = 2016 + ((purpose as u32) << 23);
                Self::Houdini(seed.wrapping_mul(7717).wrapping_add(start))
            }
        }
    }

    /// A number from 0 to `limit - 1`.
    #[inline(always)]
    pub(super) fn below(&mut self, limit: u32) -> u32 {
        match self {
            Self::ChaCha8(words) => (words.next_u32() >> 1) % limit,
            Self::Houdini(position) => {
                let unit = houdini_random(*position & 0xff_ffff);
                *position = position.wrapping_add(1);
                (unit * limit as i32 as f32) as i32 as u32
            }
        }
    }

    /// Passes over `draws` draws.
    pub(super) fn skip(&mut self, draws: u32) {
        match self {
            Self::ChaCha8(words) => words.set_word_pos(words.get_word_pos() + u128::from(draws)),
            Self::Houdini(position) => *position = position.wrapping_add(draws),
        }
    }
}

/// VEX's `random(int)` at 32-bit precision.
///
/// The machine has its own copy, so that a fault in one shows as a disagreement.
fn houdini_random(position: u32) -> f32 {
    let mut key = position.wrapping_add(!(position << 16));
    key ^= key >> 5;
    key = key.wrapping_mul(9);
    key ^= key >> 13;
    key = key.wrapping_add(!(key << 9));
    key ^= key >> 17;
    let state = key.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    (state & 0x7f_ffff) as i32 as f32 / 8_388_608.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chacha_draws_are_the_halved_words_of_the_reference_stream() {
        let mut stream = Stream::new(Generator::ChaCha8, 0, Purpose::Layout);
        assert_eq!(stream.below(1 << 31), 0x2fef_003e >> 1);
        assert_eq!(stream.below(1 << 31), 0xd640_5f89 >> 1);
    }

    #[test]
    fn houdini_draws_match_values_found_in_real_files() {
        let scaled = [0, 1, 2, 3].map(|position| (houdini_random(position) * 8_388_608.0) as u32);
        assert_eq!(scaled, [5_382_136, 2_988_449, 2_227_543, 1_442_560]);
    }
}
