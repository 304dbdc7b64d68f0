//! The shapes that a value of the TOML format can take. Each reads itself and gives its schema.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::{Deserializer, Error};
use serde_untagged::UntaggedEnumVisitor;

use super::error::Span;

/// Implements [`JsonSchema`] for a type whose schema is written out wherever it is used.
macro_rules! inline_schema {
    ([$($generics:tt)*] $type:ty, |$generator:pat_param| $schema:expr) => {
        impl<$($generics)*> JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

/// A value and where it is written. Only the value counts in comparisons.
#[derive(Clone, Debug)]
pub struct At<T> {
    pub value: T,
    pub span: Span,
}

impl<T> At<T> {
    /// Another value that comes from the same place.
    pub fn holding<U>(&self, value: U) -> At<U> {
        let span = self.span.clone();
        At { value, span }
    }
}

impl At<String> {
    /// Where `part`, a slice of this string, is in `source`. Escapes widen that to the whole.
    pub fn locate(&self, part: &str, source: &str) -> Span {
        let Some(opening) = source[self.span.clone()].find(self.as_str()) else {
            return self.span.clone();
        };
        let start = self.span.start + opening + (part.as_ptr().addr() - self.as_ptr().addr());
        start..start + part.len()
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Ord> Ord for At<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value.cmp(&other.value)
    }
}

impl<T: Ord> PartialOrd for At<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: Ord> PartialEq for At<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Ord> Eq for At<T> {}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let spanned = toml::Spanned::deserialize(deserializer)?;
        Ok(Self {
            span: spanned.span(),
            value: spanned.into_inner(),
        })
    }
}

inline_schema!([T: JsonSchema] At<T>, |generator| generator.subschema_for::<T>());

/// A whole number from `MIN` to `MAX`. It may be written `1.0`.
#[derive(Clone, Copy, Debug)]
pub struct Whole<const MIN: i32, const MAX: i32>(pub i32);

/// A whole number from 0 to `MAX`.
pub type UpTo<const MAX: i32> = Whole<0, MAX>;

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Whole<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        if f64::from(number as i32) == number && (MIN..=MAX).contains(&(number as i32)) {
            return Ok(Self(number as i32));
        }
        Err(D::Error::custom("out of range"))
    }
}

inline_schema!([const MIN: i32, const MAX: i32] Whole<MIN, MAX>, |_| json_schema!({
    "type": "integer", "minimum": MIN, "maximum": MAX,
}));

/// One value, or a list of them.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline, description = "")]
pub enum OneOrMore<T> {
    One(T),
    More(Vec<T>),
}

impl<T> OneOrMore<T> {
    pub fn as_slice(&self) -> &[T] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::More(list) => list,
        }
    }
}

/// A table, or a string that is short for one.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(untagged, inline, description = "")]
pub enum TextOrTable<T> {
    Text(String),
    Table(T),
}

/// A derived reader would buffer the table, and so lose the places of its values.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for TextOrTable<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        UntaggedEnumVisitor::new()
            .string(|text| Ok(Self::Text(text.to_owned())))
            .map(|table| table.deserialize().map(Self::Table))
            .deserialize(deserializer)
    }
}
