//! Sets of options as fixed-width bit masks.

use crate::model::{OptionId, OptionMask};

/// How many bits each byte has set. The baseline x86-64 processor has no instruction for it.
static BYTE_COUNTS: [u8; 256] = {
    let (mut counts, mut byte) = ([0; 256], 0);
    while byte < 256 {
        counts[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    counts
};

/// The places of each byte's set bits, in order.
static BYTE_BITS: [[u8; 8]; 256] = {
    let (mut bits, mut entry) = ([[0; 8]; 256], 0usize);
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 1 {
            bits[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u8;
        }
        entry += 1;
    }
    bits
};

/// A set of up to [`Mask::BITS`] options.
pub(super) trait Mask: Copy + Eq + Send + Sync + 'static {
    const BITS: usize;
    const EMPTY: Self;

    fn single(option: OptionId) -> Self;
    fn and(&self, other: &Self) -> Self;
    fn or(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn count(&self) -> u32;
    /// The bits of options `64 * index` and up.
    fn word(&self, index: usize) -> u64;

    /// The bits of options `8 * index` and up.
    #[inline(always)]
    fn byte(&self, index: usize) -> u8 {
        (self.word(index / 8) >> (index % 8 * 8)) as u8
    }

    /// The option that has `place` options before it, which must exist.
    #[inline(always)]
    fn nth(&self, mut place: u32) -> OptionId {
        let (mut byte, mut passed) = (0, 0);
        let wanted = place;
        for index in 0..Self::BITS / 8 - 1 {
            passed += u32::from(BYTE_COUNTS[usize::from(self.byte(index))]);
            let beyond = wanted >= passed;
            byte += usize::from(beyond);
            place = std::hint::select_unpredictable(beyond, wanted.wrapping_sub(passed), place);
        }
        (byte * 8) as OptionId
            + OptionId::from(BYTE_BITS[usize::from(self.byte(byte))][place as usize & 7])
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    #[inline(always)]
    fn meets(&self, other: &Self) -> bool {
        !self.and(other).is_empty()
    }

    /// Without `other`, unless that leaves nothing.
    fn minus_unless_all(&self, other: &Self) -> Self {
        Some(self.minus(other))
            .filter(|rest| !rest.is_empty())
            .unwrap_or(*self)
    }

    /// The options, in order.
    #[inline(always)]
    fn options(&self) -> Options<'_, Self> {
        Options {
            mask: self,
            index: 0,
            rest: self.word(0),
        }
    }

    /// The lowest option, if there is one.
    #[inline(always)]
    fn first(&self) -> Option<OptionId> {
        self.options().next()
    }

    fn from_model(options: &OptionMask) -> Self {
        (options.ones()).fold(Self::EMPTY, |mask, option| {
            mask.or(&Self::single(option as OptionId))
        })
    }
}

pub(super) struct Options<'a, M> {
    mask: &'a M,
    index: usize,
    rest: u64,
}

impl<M: Mask> Iterator for Options<'_, M> {
    type Item = OptionId;

    #[inline(always)]
    fn next(&mut self) -> Option<OptionId> {
        while self.rest == 0 {
            self.index += 1;
            if self.index * 64 >= M::BITS {
                return None;
            }
            self.rest = self.mask.word(self.index);
        }
        let option = self.index as u32 * 64 + self.rest.trailing_zeros();
        self.rest &= self.rest - 1;
        Some(option as OptionId)
    }
}

macro_rules! one_word_mask {
    ($word:ty) => {
        impl Mask for $word {
            const BITS: usize = <$word>::BITS as usize;
            const EMPTY: Self = 0;

            fn single(option: OptionId) -> Self {
                1 << option
            }
            fn and(&self, other: &Self) -> Self {
                self & other
            }
            fn or(&self, other: &Self) -> Self {
                self | other
            }
            fn minus(&self, other: &Self) -> Self {
                self & !other
            }
            fn count(&self) -> u32 {
                match self.to_le_bytes()[..] {
                    [low, high] => {
                        u32::from(BYTE_COUNTS[usize::from(low)] + BYTE_COUNTS[usize::from(high)])
                    }
                    _ => self.count_ones(),
                }
            }
            fn word(&self, _: usize) -> u64 {
                u64::from(*self)
            }
        }
    };
}

one_word_mask!(u16);
one_word_mask!(u32);
one_word_mask!(u64);

impl<const WORDS: usize> Mask for [u64; WORDS] {
    const BITS: usize = 64 * WORDS;
    const EMPTY: Self = [0; WORDS];

    fn single(option: OptionId) -> Self {
        let mut mask = Self::EMPTY;
        mask[usize::from(option / 64)] = 1 << (option % 64);
        mask
    }
    #[inline(always)]
    fn and(&self, other: &Self) -> Self {
        std::array::from_fn(|word| self[word] & other[word])
    }
    #[inline(always)]
    fn or(&self, other: &Self) -> Self {
        std::array::from_fn(|word| self[word] | other[word])
    }
    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        std::array::from_fn(|word| self[word] & !other[word])
    }
    fn count(&self) -> u32 {
        self.iter().map(|word| word.count_ones()).sum()
    }
    fn word(&self, index: usize) -> u64 {
        self[index]
    }
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.iter().fold(0, |all, word| all | word) == 0
    }
}
