//! The names in a document that both the reader and the writer use.

use crate::geo::Class;

/// What our own files give as `software`.
pub const SOFTWARE: &str = "wfcvex";

/// The key of the list of the attributes of `class`.
pub fn class_key(class: Class) -> &'static str {
    match class {
        Class::Point => "pointattributes",
        Class::Vertex => "vertexattributes",
        Class::Primitive => "primitiveattributes",
        Class::Detail => "globalattributes",
    }
}

/// A name as text files spell it and as binary files do.
pub type Spellings = [&'static str; 2];

pub const OPEN_RUN: Spellings = ["PolygonCurve_run", "c_r"];
pub const CLOSED_RUN: Spellings = ["Polygon_run", "p_r"];
pub const FIRST_VERTEX: Spellings = ["startvertex", "s_v"];
pub const PRIMITIVE_COUNT: Spellings = ["nprimitives", "n_p"];
pub const VERTEX_COUNTS: Spellings = ["nvertices", "n_v"];
pub const VERTEX_COUNT_RUNS: Spellings = ["nvertices_rle", "r_v"];
pub const POINT_GROUPS: &str = "pointgroups";
pub const PRIMITIVE_GROUPS: &str = "primitivegroups";
