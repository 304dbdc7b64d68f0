//! Stanford PLY, in text or binary: points with their properties, faces and edges.

use ply_rs_bw::parser::Parser;
use ply_rs_bw::ply::{
    ElementDef, Encoding, Header, Property, PropertyAccess, PropertyAccessResult, PropertyType,
    ScalarType,
};

use super::error::{ParseError, Result, quote};
use super::{FileFormat, Geometry, GeometryFile, PrimitiveKind, Values};

pub(super) fn read(bytes: &[u8]) -> Result<GeometryFile> {
    let parser = Parser::<Row>::new();
    let (header, rest) = read_header(&parser, bytes).map_err(|error| error.with_line(bytes))?;
    let mut body = Body {
        parser,
        encoding: header.encoding,
        length: bytes.len(),
        rest,
    };
    let points = header.elements.get("vertex").map_or(0, |all| all.count);
    let mut geometry = Geometry::default();
    let outcome = header
        .elements
        .values()
        .try_for_each(|element| match element.name.as_str() {
            "vertex" => read_points(&mut body, element, &mut geometry),
            "face" | "edge" => read_primitives(&mut body, element, points, &mut geometry),
            _ => body.rows(element, |_| Some(())),
        });
    outcome
        .and_then(|()| body.finish())
        .map_err(|error| match header.encoding {
            Encoding::Ascii => error.with_line(bytes),
            _ => error,
        })?;
    geometry.mark_standard_attributes();
    Ok(GeometryFile {
        geometry,
        format: FileFormat::Ply,
        houdini_version: None,
    })
}

/// The header, and the bytes after it. Lines are tidied first, as the library allows no blank ones.
fn read_header<'a>(parser: &Parser<Row>, bytes: &'a [u8]) -> Result<(Header, &'a [u8])> {
    let mut tidy = String::new();
    let mut offset = 0;
    for raw in bytes.split_inclusive(|&byte| byte == b'\n') {
        let line = String::from_utf8_lossy(raw.trim_ascii());
        let is_last = line == "end_header";
        if !is_last && !raw.ends_with(b"\n") {
            break;
        }
        if !line.is_empty() {
            let invalid = |_| format!("{} is no line of a PLY header", quote(&line));
            let parsed = parser.read_header_line(&line).map_err(invalid);
            parsed.map_err(|cause| ParseError::at(offset, cause))?;
            tidy.extend([&line, "\n"]);
        }
        if is_last {
            let disordered =
                |_| ParseError::at(offset, "the PLY header is incomplete or out of order");
            let header = parser.read_ply_header(&mut tidy.as_bytes());
            return Ok((header.map_err(disordered)?, &bytes[offset + raw.len()..]));
        }
        offset += raw.len();
    }
    Err(ParseError::cut_short(offset, "the PLY header"))
}

fn read_points(body: &mut Body, element: &ElementDef, geometry: &mut Geometry) -> Result<()> {
    let mut columns = vec![Vec::new(); element.properties.len()];
    body.rows(element, |row| {
        for (column, property) in columns.iter_mut().zip(row) {
            column.extend(number(property));
        }
        Some(())
    })?;
    let scalars = element.properties.values().zip(columns);
    let mut scalars: indexmap::IndexMap<_, _> = scalars
        .filter_map(|(property, column)| match &property.data_type {
            PropertyType::Scalar(kind) => Some((property.name.as_str(), (kind, column))),
            PropertyType::List(..) => None,
        })
        .collect();
    let mut take_vectors = |names: [&str; 3]| {
        names
            .iter()
            .try_for_each(|name| scalars.get(name).map(drop))?;
        let [(kind, x), (_, y), (_, z)] = [
            scalars.shift_remove(names[0])?,
            scalars.shift_remove(names[1])?,
            scalars.shift_remove(names[2])?,
        ];
        let vectors = x.into_iter().zip(y).zip(z);
        Some((kind, vectors.map(|((x, y), z)| [x, y, z].map(|n| n as f32))))
    };

    let no_position = || ParseError::at(0, "the PLY vertices have no x, y and z");
    geometry.positions = take_vectors(["x", "y", "z"])
        .ok_or_else(no_position)?
        .1
        .collect();
    for (name, parts) in [("N", ["nx", "ny", "nz"]), ("Cd", ["red", "green", "blue"])] {
        if let Some((kind, vectors)) = take_vectors(parts) {
            let full = match kind {
                ScalarType::UChar => 255.0,
                ScalarType::UShort => 65535.0,
                _ => 1.0,
            };
            let data = vectors.flatten().map(|n| f64::from(n / full)).collect();
            let values = Values::Float { width: 3, data };
            geometry.point_attributes.insert(name.into(), values);
        }
    }
    for (name, (kind, data)) in scalars {
        let values = if matches!(kind, ScalarType::Float | ScalarType::Double) {
            Values::Float { width: 1, data }
        } else {
            let data = data.into_iter().map(|n| n as i64).collect();
            Values::Int { width: 1, data }
        };
        geometry.point_attributes.insert(name.into(), values);
    }
    Ok(())
}

/// An edge, or a face of two points, is an open polyline.
fn read_primitives(
    body: &mut Body,
    element: &ElementDef,
    points: usize,
    geometry: &mut Geometry,
) -> Result<()> {
    let column = |name: &str| element.properties.keys().position(|key| key == name);
    let list = column("vertex_indices").or_else(|| column("vertex_index"));
    let ends = [column("vertex1"), column("vertex2")];
    body.rows(element, |row| {
        let end = |at: Option<usize>| u32::try_from(number(row.get(at?)?)? as i64).ok();
        let corners = match list {
            Some(at) => row.get(at)?.to_u32_list()?,
            None => vec![end(ends[0])?, end(ends[1])?],
        };
        let kind = match corners.len() {
            ..3 => PrimitiveKind::Open,
            _ => PrimitiveKind::Closed,
        };
        let all_exist = corners.iter().all(|&point| (point as usize) < points);
        all_exist.then(|| geometry.primitives.push(kind, corners))
    })
}

/// What follows the header.
struct Body<'a> {
    parser: Parser<Row>,
    encoding: Encoding,
    /// Of the whole file.
    length: usize,
    rest: &'a [u8],
}

impl Body<'_> {
    /// Hands each row of `element` to `accept`, which refuses one that names a missing point.
    fn rows(
        &mut self,
        element: &ElementDef,
        mut accept: impl FnMut(&[Property]) -> Option<()>,
    ) -> Result<()> {
        if element.properties.is_empty() {
            return Ok(());
        }
        for index in 0..element.count {
            if self.encoding == Encoding::Ascii {
                self.rest = self.rest.trim_ascii_start();
            }
            let offset = self.length - self.rest.len();
            let subject = || format!("{} {index} of {}", quote(&element.name), element.count);
            let row = self.row(element).ok_or_else(|| match self.rest {
                [] => ParseError::cut_short(offset, &subject()),
                _ => ParseError::at(offset, "its values are not those that the header lists")
                    .about(&subject()),
            })?;
            accept(&row.0).ok_or_else(|| {
                ParseError::at(offset, "it names a point that does not exist").about(&subject())
            })?;
        }
        Ok(())
    }

    fn finish(&self) -> Result<()> {
        match self.rest.trim_ascii_start() {
            rest @ [_, ..] if self.encoding == Encoding::Ascii => Err(ParseError::at(
                self.length - rest.len(),
                "there are more rows than the header lists",
            )),
            _ => Ok(()),
        }
    }

    fn row(&mut self, element: &ElementDef) -> Option<Row> {
        match self.encoding {
            Encoding::Ascii => {
                let end = self.rest.iter().position(|&byte| byte == b'\n');
                let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
                self.rest = rest;
                let line = String::from_utf8_lossy(line.trim_ascii());
                let row = self.parser.read_ascii_element(&line, element).ok()?;
                // The library ignores values after the last property.
                let expected: usize = row.0.iter().map(words).sum();
                return (line.split_ascii_whitespace().count() == expected).then_some(row);
            }
            Encoding::BinaryBigEndian => {
                self.parser.read_big_endian_element(&mut self.rest, element)
            }
            Encoding::BinaryLittleEndian => self
                .parser
                .read_little_endian_element(&mut self.rest, element),
        }
        .ok()
    }
}

/// An element's properties, in the header's order.
struct Row(Vec<Property>);

impl PropertyAccess for Row {
    fn new() -> Self {
        Self(Vec::with_capacity(8))
    }

    fn set_property(&mut self, _name: &str, property: Property) -> PropertyAccessResult {
        self.0.push(property);
        PropertyAccessResult::Set
    }
}

fn number(property: &Property) -> Option<f64> {
    match *property {
        Property::Int(value) => Some(value.into()),
        Property::UInt(value) => Some(value.into()),
        Property::Double(value) => Some(value),
        _ => property.to_f32_lossy().map(f64::from),
    }
}

/// How many words a property takes in a text file.
fn words(property: &Property) -> usize {
    match property {
        Property::ListChar(list) => 1 + list.len(),
        Property::ListUChar(list) => 1 + list.len(),
        Property::ListShort(list) => 1 + list.len(),
        Property::ListUShort(list) => 1 + list.len(),
        Property::ListInt(list) => 1 + list.len(),
        Property::ListUInt(list) => 1 + list.len(),
        Property::ListFloat(list) => 1 + list.len(),
        Property::ListDouble(list) => 1 + list.len(),
        _ => 1,
    }
}
