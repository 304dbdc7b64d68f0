//! The functions that read and write geometry.

use super::entry::{Entry, read, write};
use crate::vex::builtin::{Bound, Builtin, Class, Group, Library, Read, Search, Topology, Write};

pub(super) fn geometry(name: &str) -> Option<Vec<Entry>> {
    let membership = "int(int, string, int, int, string?)";
    let value = "T(input, string, int); T[](input, string, int)";
    Some(vec![match name {
        "geoself" => (Builtin::GeoSelf, "int()"),
        "npoints" => read(Read::Count(Class::Point), "int(input)"),
        "nvertices" => read(Read::Count(Class::Vertex), "int(input)"),
        "nprimitives" => read(Read::Count(Class::Primitive), "int(input)"),
        "point" => read(Read::Value(Class::Point), value),
        "vertex" => read(Read::Value(Class::Vertex), value),
        "prim" => read(Read::Value(Class::Primitive), value),
        "detail" => read(
            Read::Value(Class::Detail),
            "T(input, string, int?); T[](input, string, int?)",
        ),
        "detailintrinsic" => read(Read::Intrinsic, "T(input, string); T[](input, string)"),
        "addpoint" => write(Write::AddPoint, "int(int, vector); int(int, int)"),
        "addprim" => write(
            Write::AddPrimitive,
            "int(int, string, int?, int?, int?, int?); \
             int(int, string, int, int, int, int, int, int, int, int); int(int, string, int[])",
        ),
        "addvertex" => write(Write::AddVertex, "int(int, int, int)"),
        "removepoint" => write(Write::RemovePoint, "int(int, int, int?)"),
        "removeprim" => write(Write::RemovePrimitive, "int(int, int, int)"),
        "setpointgroup" => write(Write::SetGroup(Class::Point), membership),
        "setprimgroup" => write(Write::SetGroup(Class::Primitive), membership),
        "setattribtypeinfo" => write(Write::TypeInfo, "int(int, string, string, string)"),
        _ => attribute_function(name)?,
    }])
}

/// The questions about an input that are not about one attribute of one element.
pub(super) fn questions(name: &str) -> Option<Vec<Entry>> {
    let (list, one, of_two) = (
        "int[](input, int)",
        "int(input, int)",
        "int(input, int, int)",
    );
    let (function, patterns) = match name {
        "primpoints" => (Library::Topology(Topology::PrimitivePoints), list),
        "primvertices" => (Library::Topology(Topology::PrimitiveVertices), list),
        "pointprims" => (Library::Topology(Topology::PointPrimitives), list),
        "pointvertices" => (Library::Topology(Topology::PointVertices), list),
        "neighbours" => (Library::Topology(Topology::Neighbours), list),
        "neighbourcount" => (Library::Topology(Topology::NeighbourCount), one),
        "primvertexcount" => (Library::Topology(Topology::VertexCount), one),
        "primpoint" => (Library::Topology(Topology::PrimitivePoint), of_two),
        "primvertex" | "vertexindex" => (Library::Topology(Topology::PrimitiveVertex), of_two),
        "vertexpoint" => (Library::Topology(Topology::VertexPoint), one),
        "vertexprim" => (Library::Topology(Topology::VertexPrimitive), one),
        "vertexprimindex" => (Library::Topology(Topology::VertexPlace), one),
        "nearpoint" => (
            Library::Search(Search::NearPoints),
            "int(input, vector, float?); int(input, string, vector, float?)",
        ),
        "nearpoints" => (
            Library::Search(Search::NearPoints),
            "int[](input, vector, float, int?); int[](input, string, vector, float, int?)",
        ),
        "findattribval" => (
            Library::Search(Search::Value),
            "int(input, string, string, int, int?); int(input, string, string, string, int?); \
             int[](input, string, string, int); int[](input, string, string, string)",
        ),
        "findattribvalcount" => (
            Library::Search(Search::ValueCount),
            "int(input, string, string, int); int(input, string, string, string)",
        ),
        "nuniqueval" => (
            Library::Search(Search::Distinct),
            "int(input, string, string)",
        ),
        "uniquevals" => (
            Library::Search(Search::Distinct),
            "int[](input, string, string); string[](input, string, string)",
        ),
        "attribclass" => (Library::Read(Read::Class), "string(input, string)"),
        _ => group_function(name).or_else(|| bounds_function(name))?,
    };
    Some(vec![(Builtin::Library(function), patterns)])
}

fn group_function(name: &str) -> Option<(Library, &'static str)> {
    let (question, patterns) = match name {
        "inpointgroup" | "inprimgroup" => (Group::Contains, "int(input, string, int)"),
        "npointsgroup" | "nprimitivesgroup" => (Group::Count, "int(input, string)"),
        "expandpointgroup" | "expandprimgroup" => (Group::Members, "int[](input, string)"),
        _ => return None,
    };
    Some((Library::Group(class_named_in(name), question), patterns))
}

fn bounds_function(name: &str) -> Option<(Library, &'static str)> {
    let (bound, patterns) = match &*name.replacen("pointbbox", "bbox", 1) {
        "getbbox" => (
            Bound::Corners,
            "void(input, &vector, &vector); void(input, string, &vector, &vector)",
        ),
        "getbbox_min" => (Bound::Min, "vector(input, string?)"),
        "getbbox_max" => (Bound::Max, "vector(input, string?)"),
        "getbbox_size" => (Bound::Size, "vector(input, string?)"),
        "getbbox_center" => (Bound::Center, "vector(input, string?)"),
        "relbbox" => (
            Bound::Relative,
            "vector(input, vector); vector(input, string, vector)",
        ),
        _ => return None,
    };
    Some((
        Library::Search(Search::Bounds(class_named_in(name), bound)),
        patterns,
    ))
}

fn class_named_in(name: &str) -> Class {
    if name.contains("point") {
        Class::Point
    } else {
        Class::Primitive
    }
}

/// The families that are named verb, class, `attrib` and a noun, such as `haspointattrib`.
fn attribute_function(name: &str) -> Option<Entry> {
    let (prefix, noun) = name.split_once("attrib")?;
    let classes = [
        ("point", Class::Point),
        ("vertex", Class::Vertex),
        ("prim", Class::Primitive),
        ("detail", Class::Detail),
    ];
    let (verb, class) = classes
        .into_iter()
        .find_map(|(word, class)| Some((prefix.strip_suffix(word)?, Some(class))))
        .unwrap_or((prefix, None));
    let question = class.map_or("int(input, string, string)", |_| "int(input, string)");
    let one_value = "int(int, string, T, string?); int(int, string, T[], string?)";
    Some(match (verb, class, noun) {
        ("", Some(class), "") => read(
            Read::Value(class),
            "T(input, string, int, &int); T[](input, string, int, &int)",
        ),
        ("has", _, "") => read(Read::Has(class), question),
        ("", _, "type") => read(Read::Type(class), question),
        ("", _, "size") => read(Read::Size(class), question),
        ("", None, "typeinfo") => read(Read::TypeInfo(class), "string(input, string, string)"),
        ("", _, "typeinfo") => read(Read::TypeInfo(class), "string(input, string)"),
        ("add", None, "") => write(
            Write::AddAttribute(class),
            "int(int, string, string, T); int(int, string, string, T[])",
        ),
        ("add", _, "") => write(Write::AddAttribute(class), one_value),
        ("remove", None, "") => write(Write::RemoveAttribute(class), "int(int, string, string)"),
        ("remove", _, "") => write(Write::RemoveAttribute(class), "int(int, string)"),
        ("set", _, "") => write(
            Write::Set(class),
            match class {
                Some(Class::Detail) => one_value,
                Some(Class::Vertex) => {
                    "int(int, string, int, int, T, string?); \
                     int(int, string, int, int, T[], string?)"
                }
                Some(_) => "int(int, string, int, T, string?); int(int, string, int, T[], string?)",
                None => {
                    "int(int, string, string, int, int, T, string?); \
                     int(int, string, string, int, int, T[], string?)"
                }
            },
        ),
        _ => return None,
    })
}
