//! Lists of numbers, which are nearly all of a file and so get no tree nodes.

use std::ops::Range;

use super::tag;

#[derive(Clone)]
pub enum Numbers<'a> {
    Ints(Vec<i64>),
    Floats(Vec<f64>),
    /// A uniform array, still as it lies in a binary file.
    Packed {
        tag: u8,
        big_endian: bool,
        length: usize,
        bytes: &'a [u8],
    },
}

/// A type that any stored number can be read as.
pub trait Scalar: Copy + Default {
    fn from_int(value: i64) -> Self;
    fn from_float(value: f64) -> Self;
}

macro_rules! scalar {
    ($($type:ty),*) => {$(
        impl Scalar for $type {
            fn from_int(value: i64) -> Self {
                value as Self
            }
            fn from_float(value: f64) -> Self {
                value as Self
            }
        }
    )*};
}
scalar!(i64, f32, f64);

/// An index. -1 means none and becomes `u32::MAX`; other strays land just below it, out of range.
impl Scalar for u32 {
    fn from_int(value: i64) -> Self {
        if (-1..u32::MAX.into()).contains(&value) {
            value as Self
        } else {
            Self::MAX - 1
        }
    }
    fn from_float(value: f64) -> Self {
        Self::from_int(value as i64)
    }
}

impl Default for Numbers<'_> {
    fn default() -> Self {
        Self::Ints(Vec::new())
    }
}

impl Numbers<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Ints(ints) => ints.len(),
            Self::Floats(floats) => floats.len(),
            Self::Packed { length, .. } => *length,
        }
    }

    /// Appends the numbers in `range`, which must exist, to `out`.
    pub fn append_to<T: Scalar>(&self, out: &mut Vec<T>, range: Range<usize>) {
        let (tag, big_endian, bytes) = match *self {
            Self::Ints(ref ints) => return out.extend(ints[range].iter().map(|&n| T::from_int(n))),
            Self::Floats(ref floats) => {
                return out.extend(floats[range].iter().map(|&n| T::from_float(n)));
            }
            Self::Packed {
                tag,
                big_endian,
                bytes,
                ..
            } => (tag, big_endian, bytes),
        };
        macro_rules! unpack {
            ($stored:ty, $convert:expr) => {{
                let items = bytes.as_chunks().0[range].iter();
                if big_endian {
                    out.extend(items.map(|&n| $convert(<$stored>::from_be_bytes(n).into())));
                } else {
                    out.extend(items.map(|&n| $convert(<$stored>::from_le_bytes(n).into())));
                }
            }};
        }
        match tag {
            tag::I8 => unpack!(i8, T::from_int),
            tag::I16 => unpack!(i16, T::from_int),
            tag::I32 => unpack!(i32, T::from_int),
            tag::I64 => unpack!(i64, T::from_int),
            tag::U8 => unpack!(u8, T::from_int),
            tag::U16 => unpack!(u16, T::from_int),
            tag::F16 => unpack!(u16, |bits| T::from_float(half(bits))),
            tag::F32 => unpack!(f32, T::from_float),
            tag::F64 => unpack!(f64, T::from_float),
            // Booleans are the bits of 32-bit words, lowest first.
            _ => out.extend(range.map(|bit| {
                let byte = (bit / 8) ^ if big_endian { 3 } else { 0 };
                T::from_int((bytes[byte] >> (bit % 8) & 1).into())
            })),
        }
    }

    pub(super) fn push_int(&mut self, int: i64) {
        match self {
            Self::Ints(ints) => ints.push(int),
            _ => self.push_float(int as f64),
        }
    }

    pub(super) fn push_float(&mut self, float: f64) {
        self.as_floats().push(float);
    }

    pub(super) fn join(&mut self, more: &Self) {
        match self {
            Self::Ints(ints) if !more.holds_floats() => more.append_to(ints, 0..more.len()),
            _ => more.append_to(self.as_floats(), 0..more.len()),
        }
    }

    pub(super) fn holds_floats(&self) -> bool {
        match self {
            Self::Packed { tag, .. } => matches!(*tag, tag::F16 | tag::F32 | tag::F64),
            other => matches!(other, Self::Floats(_)),
        }
    }

    fn as_floats(&mut self) -> &mut Vec<f64> {
        if let Self::Floats(floats) = self {
            return floats;
        }
        let mut floats = Vec::new();
        self.append_to(&mut floats, 0..self.len());
        *self = Self::Floats(floats);
        self.as_floats()
    }
}

/// The value of a 16-bit float.
fn half(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff);
    let magnitude = match i32::from(bits >> 10 & 0x1f) {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        exponent => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 0 {
        magnitude
    } else {
        -magnitude
    }
}
