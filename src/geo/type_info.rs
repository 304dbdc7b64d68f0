//! What tells Houdini how an attribute changes when its geometry is transformed.

use std::collections::BTreeMap;
use std::fmt;

/// The kind of element that an attribute is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    /// Each point.
    Point,
    /// Each corner of each primitive.
    Vertex,
    /// Each primitive.
    Primitive,
    /// The geometry as a whole.
    Detail,
}

impl Class {
    /// Every class, in the order of the enum.
    pub const ALL: [Self; 4] = [Self::Point, Self::Vertex, Self::Primitive, Self::Detail];
}

/// The meaning of an attribute. A Transform node leaves one that has none as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeInfo {
    /// Is moved, turned and scaled.
    Point,
    /// The same, with a fourth component.
    HomogeneousPoint,
    /// Is turned and scaled.
    Vector,
    /// Stays at right angles to the surface.
    Normal,
    /// Is left as it is.
    Color,
    /// Is multiplied by the transform.
    Matrix,
    /// Is turned.
    Quaternion,
    /// Capture weights.
    IndexPair,
    /// Is not blended when points are averaged.
    Integer,
    /// Is blended when points are averaged.
    BlendedInteger,
    /// Keeps its seams when it is interpolated.
    TextureCoordinate,
}

/// Each type info with its name in VEX and its name in files. The order is that of the enum.
const NAMES: [(TypeInfo, &str, &str); 11] = [
    (TypeInfo::Point, "point", "point"),
    (TypeInfo::HomogeneousPoint, "hpoint", "hpoint"),
    (TypeInfo::Vector, "vector", "vector"),
    (TypeInfo::Normal, "normal", "normal"),
    (TypeInfo::Color, "color", "color"),
    (TypeInfo::Matrix, "matrix", "matrix"),
    (TypeInfo::Quaternion, "quaternion", "quaternion"),
    (TypeInfo::IndexPair, "indexpair", "indexpair"),
    (TypeInfo::Integer, "integer", "nonarithmetic_integer"),
    (
        TypeInfo::BlendedInteger,
        "integer-blend",
        "arithmetic_integer",
    ),
    (TypeInfo::TextureCoordinate, "texturecoord", "texturecoord"),
];

impl TypeInfo {
    /// What Houdini gives a new attribute of `width` floats for its standard `name`.
    pub fn standard(name: &str, width: usize) -> Option<Self> {
        Some(match (name, width) {
            ("P", 3) => Self::Point,
            ("N", 3) => Self::Normal,
            ("v" | "up", 3) => Self::Vector,
            ("Cd", 3) => Self::Color,
            ("uv", 3) => Self::TextureCoordinate,
            ("orient", 4) => Self::Quaternion,
            _ => return None,
        })
    }

    pub(crate) fn from_vex_name(name: &str) -> Option<Self> {
        Some(NAMES.iter().find(|entry| entry.1 == name)?.0)
    }

    pub(super) fn from_file_name(name: &str) -> Option<Self> {
        Some(NAMES.iter().find(|entry| entry.2 == name)?.0)
    }

    pub(super) fn file_name(self) -> &'static str {
        NAMES[self as usize].2
    }
}

/// The name that VEX uses.
impl fmt::Display for TypeInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}

/// The type info of each attribute that has one. `P` is always a point, and is not listed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypeInfos([BTreeMap<String, TypeInfo>; 4]);

impl TypeInfos {
    /// That of the attribute `name` of `class`.
    pub fn get(&self, class: Class, name: &str) -> Option<TypeInfo> {
        self.0[class as usize].get(name).copied()
    }

    /// Gives the attribute `name` of `class` a type info, or takes it away.
    pub fn set(&mut self, class: Class, name: &str, info: Option<TypeInfo>) {
        let infos = &mut self.0[class as usize];
        match info {
            Some(info) => infos.insert(name.to_owned(), info),
            None => infos.remove(name),
        };
    }
}
