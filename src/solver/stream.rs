//! The two random number generators.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::model::Generator;
use crate::model::replay::{HOUDINI_START, HOUDINI_STRIDE};

/// The bits of a draw from `random()`.
const UNIT_BITS: u32 = (1 << 23) - 1;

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
                let start = HOUDINI_START + ((purpose as u32) << 23);
                Self::Houdini(seed.wrapping_mul(HOUDINI_STRIDE).wrapping_add(start))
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
                scale(unit, limit)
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

/// `unit / 2^23 * limit` in 32-bit floats, truncated.
#[inline(always)]
fn scale(unit: u32, limit: u32) -> u32 {
    let exact = u64::from(unit) * u64::from(limit);
    // Rounding moves the product by less than `limit`, which seldom reaches the next integer.
    if (exact as u32 & UNIT_BITS) + limit <= UNIT_BITS {
        return (exact >> 23) as u32;
    }
    std::hint::cold_path();
    (unit as f32 / 8_388_608.0 * limit as f32) as u32
}

/// VEX's `random(int)` at 32-bit precision, times 2^23.
///
/// The machine has its own copy, so that a fault in one shows as a disagreement.
fn houdini_random(position: u32) -> u32 {
    let mut key = position.wrapping_add(!(position << 16));
    key ^= key >> 5;
    key = key.wrapping_mul(9);
    key ^= key >> 13;
    key = key.wrapping_add(!(key << 9));
    key ^= key >> 17;
    let state = key.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    state & UNIT_BITS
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
        assert_eq!(
            [0, 1, 2, 3].map(houdini_random),
            [5_382_136, 2_988_449, 2_227_543, 1_442_560]
        );
    }

    #[test]
    fn scaling_rounds_as_floats_do() {
        for limit in [11, 1000, (1 << 24) - 1] {
            let in_floats = |unit| (unit as f32 / 8_388_608.0 * limit as f32) as u32;
            assert!((0..=UNIT_BITS).all(|unit| scale(unit, limit) == in_floats(unit)));
        }
    }
}
