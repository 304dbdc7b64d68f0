//! VEX's types, and how their values are held.

use std::fmt;

/// The width of every int and float in a cook.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Precision {
    /// Houdini's default.
    #[default]
    Bits32,
    /// 64-bit ints and floats.
    Bits64,
}

impl Precision {
    /// 32 or 64.
    pub(crate) fn bits(self) -> u32 {
        match self {
            Self::Bits32 => 32,
            Self::Bits64 => 64,
        }
    }

    /// Cuts an int to this width.
    #[inline(always)]
    pub(super) fn wrap(self, value: i64) -> Word {
        match self {
            Self::Bits32 => i64::from(value as i32),
            Self::Bits64 => value,
        }
    }

    /// Rounds a float to this width.
    #[inline(always)]
    pub(super) fn float(self, value: f64) -> Word {
        match self {
            Self::Bits32 => f64::from(value as f32).to_bits() as Word,
            Self::Bits64 => value.to_bits() as Word,
        }
    }

    /// Truncates a float, or gives the nearest int as an error if it is out of range.
    #[inline(always)]
    pub(super) fn truncate(self, value: f64) -> Result<Word, Word> {
        let (nearest, bound) = match self {
            Self::Bits32 => (i64::from(value as i32), -f64::from(i32::MIN)),
            Self::Bits64 => (value as i64, -(i64::MIN as f64)),
        };
        if value >= -bound && value < bound {
            Ok(nearest)
        } else {
            Err(nearest)
        }
    }
}

/// An int, the bits of a float as `f64`, or the number of an interned string. All zero bits are
/// 0, 0.0 and the empty string. A vector is a word for each component.
pub(super) type Word = i64;

/// The most words in a value that is not an array.
pub(super) const WIDEST: usize = 16;

#[inline(always)]
pub(super) fn as_float(word: Word) -> f64 {
    f64::from_bits(word as u64)
}

/// A type that an array can hold, or `void`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Item {
    Void,
    Int,
    Float,
    Text,
    /// Of 2, 3 or 4 floats.
    Vector(u8),
    /// Of 2, 3 or 4 rows, held one after another.
    Matrix(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Type {
    pub item: Item,
    pub is_array: bool,
}

impl Type {
    pub const VOID: Self = Self::single(Item::Void);
    pub const INT: Self = Self::single(Item::Int);
    pub const FLOAT: Self = Self::single(Item::Float);
    pub const TEXT: Self = Self::single(Item::Text);

    const fn single(item: Item) -> Self {
        Self {
            item,
            is_array: false,
        }
    }

    pub const fn vector(width: usize) -> Self {
        Self::single(Item::Vector(width as u8))
    }

    pub const fn matrix(rows: usize) -> Self {
        Self::single(Item::Matrix(rows as u8))
    }

    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "void" => Self::VOID,
            "int" => Self::INT,
            "float" => Self::FLOAT,
            "string" => Self::TEXT,
            "vector2" => Self::vector(2),
            "vector" => Self::vector(3),
            "vector4" => Self::vector(4),
            "matrix2" => Self::matrix(2),
            "matrix3" => Self::matrix(3),
            "matrix" => Self::matrix(4),
            _ => return None,
        })
    }

    pub fn array(self) -> Self {
        Self {
            is_array: true,
            ..self
        }
    }

    pub fn element(self) -> Self {
        Self::single(self.item)
    }

    /// The words in a value, or in each element of an array.
    pub fn width(self) -> usize {
        match self.item {
            Item::Vector(width) => usize::from(width),
            Item::Matrix(rows) => usize::from(rows * rows),
            _ => 1,
        }
    }

    pub fn is_vector(self) -> bool {
        !self.is_array && matches!(self.item, Item::Vector(_))
    }

    /// How many rows it has, if it is a matrix.
    pub fn rows(self) -> Option<usize> {
        match self.item {
            Item::Matrix(rows) if !self.is_array => Some(rows.into()),
            _ => None,
        }
    }

    /// Whether it is a vector or a matrix.
    pub fn has_components(self) -> bool {
        !self.is_array && self.width() > 1
    }

    /// Whether a value is one word.
    pub fn is_scalar(self) -> bool {
        !self.is_array && self.width() == 1
    }

    pub fn holds_floats(self) -> bool {
        matches!(self.item, Item::Float | Item::Vector(_) | Item::Matrix(_))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.item {
            Item::Void => "void",
            Item::Int => "int",
            Item::Float => "float",
            Item::Text => "string",
            Item::Vector(2) => "vector2",
            Item::Vector(3) => "vector",
            Item::Vector(_) => "vector4",
            Item::Matrix(2) => "matrix2",
            Item::Matrix(3) => "matrix3",
            Item::Matrix(_) => "matrix",
        };
        write!(formatter, "{name}{}", if self.is_array { "[]" } else { "" })
    }
}
