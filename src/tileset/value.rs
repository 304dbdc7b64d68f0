//! The shapes that a value of the TOML format can take. Each reads itself and gives its schema.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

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

/// Takes `null` out of the schema of an optional key, since TOML has no such value.
pub fn forbid_null(schema: &mut Schema) {
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
    }
    if let Some(Value::Array(words)) = schema.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    if let Some(Value::Array(forms)) = schema.get_mut("anyOf") {
        forms.retain(|form| form["type"] != "null");
    }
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
        let message = format!("expected a whole number from {MIN} to {MAX}");
        Err(D::Error::custom(message))
    }
}

inline_schema!([const MIN: i32, const MAX: i32] Whole<MIN, MAX>, |_| json_schema!({
    "type": "integer", "minimum": MIN, "maximum": MAX,
}));

/// A type whose values the file names with words.
pub trait Choice: Copy + 'static {
    const WORDS: &[&str];
    /// What each of the words means.
    const VALUES: &[Self];
}

/// One word of a [`Choice`].
#[derive(Clone, Copy, Debug)]
pub struct Word<T>(pub T);

impl<'de, T: Choice> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = String::deserialize(deserializer)?;
        match T::WORDS.iter().position(|known| *known == word) {
            Some(place) => Ok(Self(T::VALUES[place])),
            None => Err(D::Error::unknown_variant(&word, T::WORDS)),
        }
    }
}

inline_schema!([T: Choice] Word<T>, |_| json_schema!({ "enum": T::WORDS }));

/// A value with a short form, and a long one that is a list or a table.
///
/// An untagged enum would lose the place and the cause of an error in the long form.
#[derive(Clone, Debug)]
pub enum Either<S, L> {
    Short(S),
    Long(L),
}

/// One value, or a list of them.
pub type OneOrMore<T> = Either<T, Vec<T>>;

impl<T> OneOrMore<T> {
    pub fn as_slice(&self) -> &[T] {
        match self {
            Self::Short(one) => std::slice::from_ref(one),
            Self::Long(list) => list,
        }
    }
}

/// The long form of an [`Either`].
pub trait LongForm {
    /// Serde would otherwise fill the keys of a table from a list, in order.
    const IS_TABLE: bool = true;
}

impl<T> LongForm for Vec<T> {
    const IS_TABLE: bool = false;
}

impl<'de, S: Deserialize<'de>, L: Deserialize<'de> + LongForm> Deserialize<'de> for Either<S, L> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EitherVisitor(PhantomData))
    }
}

struct EitherVisitor<S, L>(PhantomData<(S, L)>);

impl<'de, S: Deserialize<'de>, L: Deserialize<'de> + LongForm> Visitor<'de>
    for EitherVisitor<S, L>
{
    type Value = Either<S, L>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let long = if L::IS_TABLE { "table" } else { "list" };
        write!(formatter, "one value or a {long}")
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Self::Value, E> {
        S::deserialize(value.into_deserializer()).map(Either::Short)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Self::Value, E> {
        S::deserialize(value.into_deserializer()).map(Either::Short)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Self::Value, E> {
        S::deserialize(value.into_deserializer()).map(Either::Short)
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Self::Value, E> {
        S::deserialize(value.into_deserializer()).map(Either::Short)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        if L::IS_TABLE {
            return Err(A::Error::custom("expected a string or a table, not a list"));
        }
        L::deserialize(SeqAccessDeserializer::new(list)).map(Either::Long)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        if !L::IS_TABLE {
            return Err(A::Error::custom(
                "expected one value or a list, not a table",
            ));
        }
        L::deserialize(MapAccessDeserializer::new(table)).map(Either::Long)
    }
}

inline_schema!([S: JsonSchema, L: JsonSchema] Either<S, L>, |generator| json_schema!({
    "anyOf": [generator.subschema_for::<S>(), generator.subschema_for::<L>()],
}));
