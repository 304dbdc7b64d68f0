//! The digest of a layout or an input, which the wrangle computes too. It never changes.

/// A running digest that 32-bit VEX can compute without overflow, for values up to 2^24.
#[derive(Clone, Copy, Default)]
pub(crate) struct Digest(u32);

impl Digest {
    pub(crate) const FACTOR: u32 = 127;
    pub(crate) const MODULUS: u32 = 16_777_213;

    pub(crate) fn extend(&mut self, values: impl IntoIterator<Item = u32>) {
        for value in values {
            self.0 = (self.0 * Self::FACTOR + value + 1) % Self::MODULUS;
        }
    }

    pub(crate) fn value(self) -> u32 {
        self.0
    }
}
