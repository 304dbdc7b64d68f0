//! Geometry in brief, for the terminal and for JSON.

use std::fmt;

use serde::{Serialize, Serializer};

use super::decimal::fits_f32;
use super::{Attributes, Geometry, PrimitiveKind, Values};
use crate::text::printable;

/// The counts, extent and attribute names of some geometry.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// How many points there are.
    pub points: usize,
    /// How many vertices there are.
    pub vertices: usize,
    /// How many primitives there are, of all kinds.
    pub prims: usize,
    /// How many of them are polylines.
    pub open: usize,
    /// How many of them are polygons.
    pub closed: usize,
    /// The box round the points, as xmin, xmax, ymin, ymax, zmin, zmax. `None` without points.
    pub bounds: Option<[f32; 6]>,
    /// The mean of the points. `None` without points.
    pub centroid: Option<[f64; 3]>,
    /// The attributes' names.
    pub attributes: AttributeNames,
}

/// The names of the attributes of each class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct AttributeNames {
    /// Starts with `P`.
    pub point: Vec<String>,
    /// Those on vertices.
    pub vertex: Vec<String>,
    /// Those on primitives.
    pub primitive: Vec<String>,
    /// Those on the geometry as a whole.
    pub detail: Vec<String>,
}

impl Summary {
    /// Summarises `geometry`.
    pub fn of(geometry: &Geometry) -> Self {
        let points = geometry.positions.len();
        let count = |kind| {
            geometry
                .primitives
                .iter()
                .filter(|one| one.kind == kind)
                .count()
        };
        let mean = |axis: usize| {
            let values = geometry
                .positions
                .iter()
                .map(|point| f64::from(point[axis]));
            values.sum::<f64>() / points as f64
        };
        let names = |class: &Attributes| class.keys().cloned().collect::<Vec<_>>();
        Self {
            points,
            vertices: geometry.primitives.vertex_points().len(),
            prims: geometry.primitives.len(),
            open: count(PrimitiveKind::Open),
            closed: count(PrimitiveKind::Closed),
            bounds: geometry.bounds(),
            centroid: (points > 0).then(|| [0, 1, 2].map(mean)),
            attributes: AttributeNames {
                point: [vec!["P".to_owned()], names(&geometry.point_attributes)].concat(),
                vertex: names(&geometry.vertex_attributes),
                primitive: names(&geometry.primitive_attributes),
                detail: names(&geometry.detail_attributes),
            },
        }
    }
}

/// A line for each fact, with no newline after the last.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = |f: &mut fmt::Formatter<'_>, label: &str| write!(f, "\n{label:<22}");
        write!(f, "{:<22}{}", "points", self.points)?;
        label(f, "primitives")?;
        write!(f, "{}", self.prims)?;
        if self.prims > 0 {
            write!(f, " ({} open, {} closed", self.open, self.closed)?;
            match self.prims - self.open - self.closed {
                0 => f.write_str(")")?,
                other => write!(f, ", {other} other)")?,
            }
        }
        if let (Some([x0, x1, y0, y1, z0, z1]), Some(centroid)) = (self.bounds, self.centroid) {
            label(f, "bounds")?;
            write!(f, "({x0}, {y0}, {z0}) to ({x1}, {y1}, {z1})")?;
            let [x, y, z] = centroid.map(|mean| ((mean * 1e6).round() / 1e6) as f32 + 0.0);
            label(f, "centroid")?;
            write!(f, "({x}, {y}, {z})")?;
        }
        for (class, names) in [
            ("point attributes", &self.attributes.point),
            ("vertex attributes", &self.attributes.vertex),
            ("primitive attributes", &self.attributes.primitive),
            ("detail attributes", &self.attributes.detail),
        ] {
            if !names.is_empty() {
                label(f, class)?;
                f.write_str(&printable(&names.join(", ")))?;
            }
        }
        Ok(())
    }
}

/// Serialises the first element, which is all that a detail attribute has: a scalar as a scalar,
/// and a tuple or an array as a list.
impl Serialize for Values {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Int { width, data } => data.chunks(*width).next().map(Tuple).serialize(out),
            Self::Float { width, data } => {
                let first: Vec<_> = data.iter().take(*width).map(Float).collect();
                Tuple(&first).serialize(out)
            }
            Self::Text { .. } => self.text(0).serialize(out),
            Self::IntArrays(data) => data.first().serialize(out),
            Self::FloatArrays { width, data } => {
                let first: Vec<_> = data.iter().take(1).flatten().map(Float).collect();
                out.collect_seq(first.chunks(*width).map(Tuple))
            }
            Self::TextArrays(data) => data.first().serialize(out),
            Self::Skipped => out.serialize_none(),
        }
    }
}

/// A list, unless it has a single item.
struct Tuple<'a, T>(&'a [T]);

impl<T: Serialize> Serialize for Tuple<'_, T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            [only] => only.serialize(out),
            several => several.serialize(out),
        }
    }
}

/// A float without the digits that widening added, also on its way through a JSON tree.
struct Float<'a>(&'a f64);

impl Serialize for Float<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let value = *self.0;
        let short = fits_f32(value).then(|| (value as f32).to_string().parse().ok());
        out.serialize_f64(short.flatten().unwrap_or(value))
    }
}
