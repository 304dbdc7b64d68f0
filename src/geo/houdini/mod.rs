//! Houdini's own geometry document, which `.geo` and `.bgeo` files share.

mod attributes;
mod block;
mod primitives;
mod read;
mod write;

use crate::geo::Class;

pub use read::read;
pub use write::write;

/// What our own files give as `software`.
const SOFTWARE: &str = "wfcvex";

/// The key of the list of the attributes of `class`.
fn class_key(class: Class) -> &'static str {
    match class {
        Class::Point => "pointattributes",
        Class::Vertex => "vertexattributes",
        Class::Primitive => "primitiveattributes",
        Class::Detail => "globalattributes",
    }
}

/// A name as text files spell it and as binary files do.
type Spellings = [&'static str; 2];

const OPEN_RUN: Spellings = ["PolygonCurve_run", "c_r"];
const CLOSED_RUN: Spellings = ["Polygon_run", "p_r"];
const FIRST_VERTEX: Spellings = ["startvertex", "s_v"];
const PRIMITIVE_COUNT: Spellings = ["nprimitives", "n_p"];
const VERTEX_COUNTS: Spellings = ["nvertices", "n_v"];
const VERTEX_COUNT_RUNS: Spellings = ["nvertices_rle", "r_v"];
