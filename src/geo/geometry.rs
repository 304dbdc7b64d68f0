//! Points, primitives and attributes in memory.

use indexmap::IndexMap;

use super::type_info::{Class, TypeInfo, TypeInfos};

/// What a wrangle makes and a geometry file holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    /// `P` of each point. It is not among the point attributes.
    pub positions: Vec<[f32; 3]>,
    /// The primitives, in order.
    pub primitives: Primitives,
    /// One element for each point.
    pub point_attributes: Attributes,
    /// One element for each vertex, in primitive order.
    pub vertex_attributes: Attributes,
    /// One element for each primitive.
    pub primitive_attributes: Attributes,
    /// One element each.
    pub detail_attributes: Attributes,
    /// The groups of points.
    pub(crate) point_groups: Groups,
    /// The groups of primitives.
    pub(crate) primitive_groups: Groups,
    /// How the attributes transform.
    pub(crate) type_info: TypeInfos,
}

impl Geometry {
    /// The attributes of `class`.
    pub(crate) fn attributes(&self, class: Class) -> &Attributes {
        match class {
            Class::Point => &self.point_attributes,
            Class::Vertex => &self.vertex_attributes,
            Class::Primitive => &self.primitive_attributes,
            Class::Detail => &self.detail_attributes,
        }
    }

    /// Gives each point attribute that has a standard name, such as `Cd` or `orient`, the type
    /// info of that name.
    pub(crate) fn mark_standard_attributes(&mut self) {
        for (name, values) in &self.point_attributes {
            if let Values::Float { width, .. } = values
                && let Some(info) = TypeInfo::standard(name, *width)
            {
                self.type_info.set(Class::Point, name, Some(info));
            }
        }
    }

    /// The box round the points, as xmin, xmax, ymin, ymax, zmin, zmax. `None` without points.
    pub fn bounds(&self) -> Option<[f32; 6]> {
        let [x, y, z] = *self.positions.first()?;
        let mut bounds = [x, x, y, y, z, z];
        for position in &self.positions {
            for (axis, &value) in position.iter().enumerate() {
                bounds[2 * axis] = bounds[2 * axis].min(value);
                bounds[2 * axis + 1] = bounds[2 * axis + 1].max(value);
            }
        }
        Some(bounds)
    }
}

/// The attributes of one class by name, in order of creation.
pub type Attributes = IndexMap<String, Values>;

/// Groups by name, each with whether every element of its class is a member.
pub type Groups = IndexMap<String, Vec<bool>>;

/// An attribute's value on every element of its class.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// Integer tuples.
    Int {
        /// Components in each element.
        width: usize,
        /// The elements, one after another.
        data: Vec<i64>,
    },
    /// Float tuples. A 32-bit float is widened exactly.
    Float {
        /// Components in each element.
        width: usize,
        /// The elements, one after another.
        data: Vec<f64>,
    },
    /// One string for each element.
    Text {
        /// The strings in use.
        table: Vec<String>,
        /// Each element's place in `table`.
        indices: Vec<u32>,
    },
    /// An integer array for each element.
    IntArrays(Vec<Vec<i64>>),
    /// An array of float tuples for each element.
    FloatArrays {
        /// Components in each array entry.
        width: usize,
        /// Each element's entries, one after another.
        data: Vec<Vec<f64>>,
    },
    /// A string array for each element.
    TextArrays(Vec<Vec<String>>),
    /// A kind that we have no use for, such as a dictionary. Only its name is kept.
    Skipped,
}

impl Values {
    /// The string of `element`, if this is a string attribute.
    pub fn text(&self, element: usize) -> Option<&str> {
        match self {
            Self::Text { table, indices } => Some(table.get(*indices.get(element)? as usize)?),
            _ => None,
        }
    }

    /// A component of `element`, if this is a numeric attribute that wide.
    pub fn number(&self, element: usize, component: usize) -> Option<f64> {
        match self {
            Self::Int { width, data } if component < *width => {
                data.get(element * width + component).map(|&n| n as f64)
            }
            Self::Float { width, data } if component < *width => {
                data.get(element * width + component).copied()
            }
            _ => None,
        }
    }
}

/// What a primitive is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PrimitiveKind {
    /// A polyline.
    Open,
    /// A polygon.
    Closed,
    /// A sphere, volume, packed primitive or the like, which is only counted.
    Other,
}

/// One of [`Primitives`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Primitive<'a> {
    /// What it is.
    pub kind: PrimitiveKind,
    /// The point number of each vertex.
    pub points: &'a [u32],
}

/// A list of primitives, stored flat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Primitives {
    kinds: Vec<PrimitiveKind>,
    ends: Vec<u32>,
    vertex_points: Vec<u32>,
}

impl Primitives {
    /// Appends a primitive on `points`.
    pub fn push(&mut self, kind: PrimitiveKind, points: impl IntoIterator<Item = u32>) {
        self.vertex_points.extend(points);
        self.kinds.push(kind);
        self.ends.push(self.vertex_points.len() as u32);
    }

    /// How many primitives there are.
    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// The primitive with number `index`, which must exist.
    pub fn get(&self, index: usize) -> Primitive<'_> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        Primitive {
            kind: self.kinds[index],
            points: &self.vertex_points[start as usize..self.ends[index] as usize],
        }
    }

    /// Every primitive, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Primitive<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The point number of every vertex, in primitive order.
    pub fn vertex_points(&self) -> &[u32] {
        &self.vertex_points
    }
}
