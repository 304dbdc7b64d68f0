//! Lays geometry out as Houdini does.

use std::io::Result;
use std::iter::once;

use indexmap::IndexSet;

use super::groups;
use super::names::{
    CLOSED_RUN, FIRST_VERTEX, OPEN_RUN, POINT_GROUPS, PRIMITIVE_COUNT, PRIMITIVE_GROUPS, SOFTWARE,
    Spellings, VERTEX_COUNT_RUNS, class_key,
};
use crate::geo::decimal::fits_f32;
use crate::geo::json::{Number, Writer};
use crate::geo::{Class, Geometry, PrimitiveKind, Primitives, TypeInfo, Values};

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
            .list(|out| primitives(&geometry.primitives, out))?;
        groups::write(POINT_GROUPS, &geometry.point_groups, out)?;
        groups::write(PRIMITIVE_GROUPS, &geometry.primitive_groups, out)
    })
}

fn classes(geometry: &Geometry, out: &mut impl Writer) -> Result<()> {
    for class in [Class::Vertex, Class::Point, Class::Primitive, Class::Detail] {
        let attributes = geometry.attributes(class);
        if class != Class::Point && attributes.values().all(|values| *values == Values::Skipped) {
            continue;
        }
        out.key(class_key(class))?.list(|out| {
            if class == Class::Point {
                let header = Header {
                    name: "P",
                    type_info: Some(TypeInfo::Point),
                };
                numeric(
                    header,
                    3,
                    geometry.positions.as_flattened(),
                    |value| value,
                    out,
                )?;
            }
            attributes.iter().try_for_each(|(name, values)| {
                let type_info = geometry.type_info.get(class, name);
                any_attribute(Header { name, type_info }, values, out)
            })
        })?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Header<'a> {
    name: &'a str,
    type_info: Option<TypeInfo>,
}

fn any_attribute(header: Header, values: &Values, out: &mut impl Writer) -> Result<()> {
    let small_ints = |data: &[i64]| data.iter().all(|&value| i32::try_from(value).is_ok());
    let small_floats = |data: &[f64]| data.iter().all(|&value| fits_f32(value));
    match values {
        Values::Int { width, data } if small_ints(data) => {
            numeric(header, *width, data, |n| n as i32, out)
        }
        Values::Int { width, data } => numeric(header, *width, data, |n| n, out),
        Values::Float { width, data } if small_floats(data) => {
            numeric(header, *width, data, |n| n as f32, out)
        }
        Values::Float { width, data } => numeric(header, *width, data, |n| n, out),
        Values::IntArrays(data) if data.iter().all(|array| small_ints(array)) => {
            arrays(header, 1, data, |n| n as i32, out)
        }
        Values::IntArrays(data) => arrays(header, 1, data, |n| n, out),
        Values::FloatArrays { width, data } if data.iter().all(|array| small_floats(array)) => {
            arrays(header, *width, data, |n| n as f32, out)
        }
        Values::FloatArrays { width, data } => arrays(header, *width, data, |n| n, out),
        Values::Text { table, indices } => strings(header, table, indices, out),
        Values::TextArrays(data) => string_arrays(header, data, out),
        Values::Skipped => Ok(()),
    }
}

fn attribute<W: Writer>(
    kind: &str,
    Header { name, type_info }: Header,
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
                    out.key("value")?.text(type_info.file_name())
                })
            })
        })?;
        out.list(body)
    })
}

fn numeric<T: Copy, N: Number>(
    header: Header,
    width: usize,
    data: &[T],
    store: impl Fn(T) -> N,
    out: &mut impl Writer,
) -> Result<()> {
    attribute("numeric", header, out, |out| {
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
    header: Header,
    width: usize,
    data: &[Vec<T>],
    store: impl Fn(T) -> N,
    out: &mut impl Writer,
) -> Result<()> {
    attribute("arraydata", header, out, |out| {
        array_shape::<N>(width, out)?;
        lists(data.iter().map(Vec::as_slice), store, out.key("values")?)
    })
}

fn strings(header: Header, table: &[String], indices: &[u32], out: &mut impl Writer) -> Result<()> {
    let mut distinct = StringTable::default();
    let places: Vec<i32> = table.iter().map(|text| distinct.place(text)).collect();
    attribute("string", header, out, |out| {
        shape::<i32>(1, out)?;
        distinct.write(out)?;
        block(1, indices, |at| places[at as usize], out.key("indices")?)
    })
}

fn string_arrays(header: Header, data: &[Vec<String>], out: &mut impl Writer) -> Result<()> {
    let mut distinct = StringTable::default();
    let places: Vec<Vec<i32>> = data
        .iter()
        .map(|array| array.iter().map(|text| distinct.place(text)).collect())
        .collect();
    attribute("stringarray", header, out, |out| {
        array_shape::<i32>(1, out)?;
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

/// Houdini gives the two keys the other way round in an array attribute.
fn array_shape<N: Number>(width: usize, out: &mut impl Writer) -> Result<()> {
    out.key("storage")?.text(N::STORAGE)?;
    out.key("size")?.count(width)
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
