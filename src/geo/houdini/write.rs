//! Lays geometry out as Houdini does.

use std::io::Result;
use std::iter::once;

use indexmap::IndexSet;

use super::{
    CLOSED_RUN, FIRST_VERTEX, OPEN_RUN, PRIMITIVE_COUNT, SOFTWARE, Spellings, VERTEX_COUNT_RUNS,
};
use crate::geo::decimal::fits_f32;
use crate::geo::json::{Number, Writer};
use crate::geo::{Attributes, Geometry, PrimitiveKind, Primitives, Values};

/// The release whose layout we follow.
const FILE_VERSION: &str = "18.5.0";
const PAGE_SIZE: usize = 1024;

pub fn write(geometry: &Geometry, out: &mut impl Writer) -> Result<()> {
    let vertex_points = geometry.primitives.vertex_points();
    out.list(|out| {
        out.key("fileversion")?.text(FILE_VERSION)?;
        out.key("hasindex")?.flag(false)?;
        out.key("pointcount")?.count(geometry.positions.len())?;
        out.key("vertexcount")?.count(vertex_points.len())?;
        out.key("primitivecount")?
            .count(geometry.primitives.len())?;
        out.key("info")?.object(|out| {
            out.key("software")?.text(SOFTWARE)?;
            match geometry.bounds() {
                Some(bounds) => out.key("bounds")?.numbers(bounds.into_iter()),
                None => Ok(()),
            }
        })?;
        out.key("topology")?.list(|out| {
            let indices = vertex_points.iter().map(|&point| point as i32);
            out.key("pointref")?
                .list(|out| out.key("indices")?.numbers(indices))
        })?;
        out.key("attributes")?.list(|out| classes(geometry, out))?;
        out.key("primitives")?
            .list(|out| primitives(&geometry.primitives, out))
    })
}

fn classes(geometry: &Geometry, out: &mut impl Writer) -> Result<()> {
    class("vertexattributes", &geometry.vertex_attributes, out)?;
    out.key("pointattributes")?.list(|out| {
        let positions = geometry.positions.as_flattened();
        numeric("P", 3, positions, |value| value, out)?;
        attributes(&geometry.point_attributes, out)
    })?;
    class("primitiveattributes", &geometry.primitive_attributes, out)?;
    class("globalattributes", &geometry.detail_attributes, out)
}

fn class(key: &str, class: &Attributes, out: &mut impl Writer) -> Result<()> {
    if class.values().all(|values| *values == Values::Skipped) {
        return Ok(());
    }
    out.key(key)?.list(|out| attributes(class, out))
}

fn attributes(class: &Attributes, out: &mut impl Writer) -> Result<()> {
    let small_ints = |data: &[i64]| data.iter().all(|&value| i32::try_from(value).is_ok());
    let small_floats = |data: &[f64]| data.iter().all(|&value| fits_f32(value));
    class.iter().try_for_each(|(name, values)| match values {
        Values::Int { width, data } if small_ints(data) => {
            numeric(name, *width, data, |n| n as i32, out)
        }
        Values::Int { width, data } => numeric(name, *width, data, |n| n, out),
        Values::Float { width, data } if small_floats(data) => {
            numeric(name, *width, data, |n| n as f32, out)
        }
        Values::Float { width, data } => numeric(name, *width, data, |n| n, out),
        Values::IntArrays(data) if data.iter().all(|array| small_ints(array)) => {
            arrays(name, 1, data, |n| n as i32, out)
        }
        Values::IntArrays(data) => arrays(name, 1, data, |n| n, out),
        Values::FloatArrays { width, data } if data.iter().all(|array| small_floats(array)) => {
            arrays(name, *width, data, |n| n as f32, out)
        }
        Values::FloatArrays { width, data } => arrays(name, *width, data, |n| n, out),
        Values::Text { table, indices } => strings(name, table, indices, out),
        Values::TextArrays(data) => string_arrays(name, data, out),
        Values::Skipped => Ok(()),
    })
}

fn attribute<W: Writer>(
    kind: &str,
    name: &str,
    type_info: Option<&str>,
    out: &mut W,
    body: impl FnOnce(&mut W) -> Result<()>,
) -> Result<()> {
    out.list(|out| {
        out.list(|out| {
            out.key("scope")?.text("public")?;
            out.key("type")?.text(kind)?;
            out.key("name")?.text(name)?;
            out.key("options")?.object(|out| {
                let Some(type_info) = type_info else {
                    return Ok(());
                };
                out.key("type")?.object(|out| {
                    out.key("type")?.text("string")?;
                    out.key("value")?.text(type_info)
                })
            })
        })?;
        out.list(body)
    })
}

/// What tells Houdini how an attribute transforms.
fn type_info(name: &str, width: usize) -> Option<&'static str> {
    match (name, width) {
        ("P", 3) => Some("point"),
        ("N", 3) => Some("normal"),
        ("v" | "up", 3) => Some("vector"),
        ("Cd", 3) => Some("color"),
        ("uv", 3) => Some("texturecoord"),
        ("orient", 4) => Some("quaternion"),
        _ => None,
    }
}

fn numeric<T: Copy, N: Number>(
    name: &str,
    width: usize,
    data: &[T],
    store: impl Fn(T) -> N,
    out: &mut impl Writer,
) -> Result<()> {
    attribute("numeric", name, type_info(name, width), out, |out| {
        shape::<N>(width, out)?;
        out.key("defaults")?.list(|out| {
            if N::STORAGE.starts_with("int") {
                zero_default(0i64, out)
            } else {
                zero_default(0f64, out)
            }
        })?;
        block(width, data, store, out.key("values")?)
    })
}

fn zero_default<N: Number>(zero: N, out: &mut impl Writer) -> Result<()> {
    shape::<N>(1, out)?;
    out.key("values")?.numbers(once(zero))
}

fn arrays<T: Copy, N: Number>(
    name: &str,
    width: usize,
    data: &[Vec<T>],
    store: impl Fn(T) -> N,
    out: &mut impl Writer,
) -> Result<()> {
    attribute("arraydata", name, None, out, |out| {
        shape::<N>(width, out)?;
        lists(data.iter().map(Vec::as_slice), store, out.key("values")?)
    })
}

fn strings(name: &str, table: &[String], indices: &[u32], out: &mut impl Writer) -> Result<()> {
    let mut distinct = StringTable::default();
    let places: Vec<i32> = table.iter().map(|text| distinct.place(text)).collect();
    attribute("string", name, None, out, |out| {
        distinct.write(out)?;
        block(1, indices, |at| places[at as usize], out.key("indices")?)
    })
}

fn string_arrays(name: &str, data: &[Vec<String>], out: &mut impl Writer) -> Result<()> {
    let mut distinct = StringTable::default();
    let places: Vec<Vec<i32>> = data
        .iter()
        .map(|array| array.iter().map(|text| distinct.place(text)).collect())
        .collect();
    attribute("stringarray", name, None, out, |out| {
        distinct.write(out)?;
        lists(
            places.iter().map(Vec::as_slice),
            |at| at,
            out.key("indices")?,
        )
    })
}

/// Each string once, but for the empty one, whose place is -1.
#[derive(Default)]
struct StringTable<'a>(IndexSet<&'a str>);

impl<'a> StringTable<'a> {
    fn place(&mut self, text: &'a str) -> i32 {
        match text {
            "" => -1,
            _ => self.0.insert_full(text).0 as i32,
        }
    }

    fn write(&self, out: &mut impl Writer) -> Result<()> {
        shape::<i32>(1, out)?;
        out.key("strings")?
            .list(|out| self.0.iter().try_for_each(|text| out.text(text)))
    }
}

fn block<T: Copy, N: Number, W: Writer>(
    width: usize,
    data: &[T],
    store: impl Fn(T) -> N,
    out: &mut W,
) -> Result<()> {
    out.list(|out| {
        shape::<N>(width, out)?;
        if W::IS_BINARY {
            out.key("pagesize")?.count(PAGE_SIZE)?;
            out.key("rawpagedata")?
                .numbers(data.iter().copied().map(store))
        } else if width == 1 {
            lists(once(data), store, out.key("arrays")?)
        } else {
            lists(data.chunks(width), store, out.key("tuples")?)
        }
    })
}

fn shape<N: Number>(width: usize, out: &mut impl Writer) -> Result<()> {
    out.key("size")?.count(width)?;
    out.key("storage")?.text(N::STORAGE)
}

fn lists<'a, T: Copy + 'a, N: Number>(
    mut lists: impl Iterator<Item = &'a [T]>,
    store: impl Fn(T) -> N,
    out: &mut impl Writer,
) -> Result<()> {
    out.list(|out| lists.try_for_each(|list| out.numbers(list.iter().copied().map(&store))))
}

/// An entry for each stretch of open or of closed polygons.
fn primitives<W: Writer>(primitives: &Primitives, out: &mut W) -> Result<()> {
    let spell = |name: Spellings| name[usize::from(W::IS_BINARY)];
    let mut rest = primitives.iter().peekable();
    let mut next_vertex = 0;
    while let Some(kind) = rest.peek().map(|primitive| primitive.kind) {
        let first_vertex = next_vertex;
        let mut count = 0;
        let mut runs: Vec<[i32; 2]> = Vec::new();
        while let Some(primitive) = rest.next_if(|primitive| primitive.kind == kind) {
            let size = primitive.points.len() as i32;
            match runs.last_mut() {
                Some([last, repeats]) if *last == size => *repeats += 1,
                _ => runs.push([size, 1]),
            }
            count += 1;
            next_vertex += primitive.points.len();
        }
        let name = if kind == PrimitiveKind::Open {
            OPEN_RUN
        } else {
            CLOSED_RUN
        };
        out.list(|out| {
            out.list(|out| out.key("type")?.text(spell(name)))?;
            out.list(|out| {
                out.key(spell(FIRST_VERTEX))?.count(first_vertex)?;
                out.key(spell(PRIMITIVE_COUNT))?.count(count)?;
                out.key(spell(VERTEX_COUNT_RUNS))?
                    .numbers(runs.as_flattened().iter().copied())
            })
        })?;
    }
    Ok(())
}
