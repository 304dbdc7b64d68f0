//! Wavefront OBJ: positions, point colours, polylines and polygons. Vertex `N` and `uv`, and
//! a group for each primitive `name`, are written but not read.
//!
//! Houdini winds faces the other way, so reading and writing both reverse all but the first vertex.

use std::io::{self, Write};

use indexmap::IndexSet;

use super::decimal::{write_float, write_int};
use super::error::{ParseError, Result, quote};
use super::{FileFormat, Geometry, GeometryFile, PrimitiveKind, Values};

/// Statements that hold nothing that we keep.
const IGNORED: &[&str] = &[
    "g", "o", "s", "p", "vt", "vn", "vp", "mg", "mtllib", "usemtl", "maplib", "usemap", "cstype",
    "deg", "bmat", "step", "curv", "curv2", "surf", "parm", "trim", "hole", "scrv", "sp", "end",
    "con", "lod", "bevel", "ctech", "stech",
];

/// Whether the first statement in `bytes` is one of OBJ's.
pub(super) fn recognises(bytes: &[u8]) -> bool {
    let mut lines = bytes.split(is_line_end).map(<[u8]>::trim_ascii);
    let Some(line) = lines.find(|line| !matches!(line, [] | [b'#', ..])) else {
        return true;
    };
    let mut words = line.split(u8::is_ascii_whitespace);
    let keyword = String::from_utf8_lossy(words.next().unwrap_or_default());
    // `p` alone would be the header of a CSV file.
    keyword != "p" && (["v", "f", "l"].contains(&&*keyword) || IGNORED.contains(&&*keyword))
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub(super) fn read(bytes: &[u8]) -> Result<GeometryFile> {
    let mut reader = Reader::default();
    let mut continued = String::new();
    let mut offset = 0;
    for line in bytes.split(is_line_end) {
        let text = String::from_utf8_lossy(line.trim_ascii());
        let outcome = if let Some(comment) = text.strip_prefix('#') {
            reader.comment(comment.trim());
            Ok(())
        } else if let Some(start) = text.strip_suffix('\\') {
            continued.extend([start, " "]);
            Ok(())
        } else if continued.is_empty() || text.is_empty() {
            reader.statement(&text)
        } else {
            reader.statement(&(std::mem::take(&mut continued) + &text))
        };
        outcome.map_err(|cause| ParseError::at(offset, cause))?;
        offset += line.len() + 1;
    }
    reader
        .finish(bytes.last().is_some_and(is_line_end))
        .map_err(|cause| ParseError::at(bytes.len(), cause))
}

type Outcome<T> = std::result::Result<T, String>;

#[derive(Default)]
struct Reader {
    geometry: Geometry,
    /// `Cd` up to the last point that had one.
    colors: Vec<f64>,
    corners: Vec<u32>,
    houdini_version: Option<String>,
    stated_points: Option<usize>,
    stated_primitives: usize,
}

impl Reader {
    fn comment(&mut self, comment: &str) {
        if !self.geometry.positions.is_empty() {
            return;
        }
        if let Some(version) = comment.strip_prefix("File exported by Houdini ") {
            self.houdini_version = version.split(' ').next().map(str::to_owned);
        } else if let Some(count) = comment.strip_suffix(" points") {
            self.stated_points = count.parse().ok();
        } else if let Some(count) = comment.strip_suffix(" primitives") {
            self.stated_primitives = count.parse().unwrap_or(0);
        }
    }

    fn statement(&mut self, line: &str) -> Outcome<()> {
        let words = line.split_ascii_whitespace();
        let mut words = words.take_while(|word| !word.starts_with('#'));
        match words.next() {
            Some("v") => self.point(words),
            Some("l") => self.primitive(PrimitiveKind::Open, words),
            Some("f") => self.primitive(PrimitiveKind::Closed, words),
            Some(other) if !IGNORED.contains(&other) => {
                Err(format!("{} is no OBJ statement", quote(other)))
            }
            _ => Ok(()),
        }
    }

    fn point<'a>(&mut self, words: impl Iterator<Item = &'a str>) -> Outcome<()> {
        let mut numbers = [0f32; 8];
        let mut count = 0;
        for (number, word) in numbers.iter_mut().zip(words) {
            *number = word
                .parse()
                .map_err(|_| format!("expected a number, found {}", quote(word)))?;
            count += 1;
        }
        let [x, y, z, red, green, blue, ..] = numbers;
        match count {
            3 | 4 => {}
            6 | 7 => {
                self.pad_colors();
                self.colors.extend([red, green, blue].map(f64::from));
            }
            _ => return Err("a point needs x, y and z, then three colour values or none".into()),
        }
        self.geometry.positions.push([x, y, z]);
        Ok(())
    }

    /// Points without a colour are white, as in Houdini.
    fn pad_colors(&mut self) {
        self.colors.resize(3 * self.geometry.positions.len(), 1.0);
    }

    fn primitive<'a>(
        &mut self,
        kind: PrimitiveKind,
        words: impl Iterator<Item = &'a str>,
    ) -> Outcome<()> {
        let points = self.geometry.positions.len() as i64;
        self.corners.clear();
        for word in words {
            let number = word.split_once('/').map_or(word, |(point, _)| point);
            let point = match number.parse::<i64>() {
                Ok(number) if (1..=points).contains(&number) => number - 1,
                Ok(number) if (-points..0).contains(&number) => points + number,
                _ => return Err(format!("{} is none of the {points} points", quote(word))),
            };
            self.corners.push(point as u32);
        }
        if self.corners.is_empty() {
            return Err("a primitive has no points".into());
        }
        if kind == PrimitiveKind::Closed {
            self.corners[1..].reverse();
        }
        let corners = self.corners.iter().copied();
        self.geometry.primitives.push(kind, corners);
        Ok(())
    }

    /// OBJ has no end marker, so only the counts in the opening comments show a truncation.
    fn finish(mut self, ends_with_newline: bool) -> Outcome<GeometryFile> {
        let (points, primitives) = (
            self.geometry.positions.len(),
            self.geometry.primitives.len(),
        );
        let truncated = |stated, found, what| {
            format!(
                "the header says {stated} {what} but there are {found}, so the file was truncated"
            )
        };
        match self.stated_points {
            Some(stated) if points < stated => return Err(truncated(stated, points, "points")),
            None if points == 0 => return Err("the file has no points".into()),
            _ => {}
        }
        // Whole lines missing from any file but Houdini's own may be an edit.
        let may_be_edited = ends_with_newline && primitives > 0 && self.houdini_version.is_none();
        if primitives < self.stated_primitives && !may_be_edited {
            return Err(truncated(self.stated_primitives, primitives, "primitives"));
        }
        if !self.colors.is_empty() {
            self.pad_colors();
            let colors = Values::Float {
                width: 3,
                data: self.colors,
            };
            self.geometry.point_attributes.insert("Cd".into(), colors);
            self.geometry.mark_standard_attributes();
        }
        Ok(GeometryFile {
            geometry: self.geometry,
            format: FileFormat::Obj,
            houdini_version: self.houdini_version,
        })
    }
}

pub(super) fn write(geometry: &Geometry, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# File exported by wfcvex")?;
    writeln!(out, "# {} points", geometry.positions.len())?;
    writeln!(
        out,
        "# {} vertices",
        geometry.primitives.vertex_points().len()
    )?;
    writeln!(out, "# {} primitives", geometry.primitives.len())?;
    if let Some([x0, x1, y0, y1, z0, z1]) = geometry.bounds() {
        writeln!(out, "# Bounds: [{x0}, {y0}, {z0}] to [{x1}, {y1}, {z1}]")?;
    }
    let colors = triples(geometry.point_attributes.get("Cd"));
    writeln!(out, "g")?;
    for (point, position) in geometry.positions.iter().enumerate() {
        out.write_all(b"v")?;
        let color = colors.get(point).into_iter().flatten();
        for value in position.iter().copied().chain(color.map(|&n| n as f32)) {
            out.write_all(b" ")?;
            write_float(out, value)?;
        }
        out.write_all(b"\n")?;
    }
    let [uvs, normals] = ["uv", "N"].map(|name| triples(geometry.vertex_attributes.get(name)));
    let uvs = write_distinct(out, "vt", uvs.iter().map(|uv| &uv[..2]))?;
    let normals = write_distinct(out, "vn", normals.iter().map(|normal| &normal[..]))?;
    writeln!(out, "g")?;
    let (names, mut group) = (geometry.primitive_attributes.get("name"), "");
    let (mut vertices, mut end) = (Vec::new(), 0);
    for (index, primitive) in geometry.primitives.iter().enumerate() {
        let name = names.and_then(|names| names.text(index)).unwrap_or("");
        if std::mem::replace(&mut group, name) != name {
            let ends_word = |at: char| at.is_whitespace() || at.is_control() || "#\\".contains(at);
            writeln!(out, "g {}", name.replace(ends_word, "_"))?;
        }
        vertices.clear();
        vertices.extend(end..end + primitive.points.len());
        end += vertices.len();
        let Some((_, rest)) = vertices.split_first_mut() else {
            continue;
        };
        let is_face = primitive.kind == PrimitiveKind::Closed;
        if is_face {
            rest.reverse();
        }
        out.write_all(if is_face { b"f" } else { b"l" })?;
        for &vertex in &vertices {
            out.write_all(b" ")?;
            write_int(
                out,
                i64::from(geometry.primitives.vertex_points()[vertex]) + 1,
            )?;
            match (uvs.get(vertex), normals.get(vertex).filter(|_| is_face)) {
                (Some(uv), Some(normal)) => write!(out, "/{uv}/{normal}")?,
                (Some(uv), None) => write!(out, "/{uv}")?,
                (None, Some(normal)) => write!(out, "//{normal}")?,
                (None, None) => {}
            }
        }
        out.write_all(b"\n")?;
    }
    Ok(())
}

fn triples(values: Option<&Values>) -> &[[f64; 3]] {
    match values {
        Some(Values::Float { width: 3, data }) => data.as_chunks().0,
        _ => &[],
    }
}

/// Writes a statement for each distinct tuple, and returns the number that each tuple goes by.
fn write_distinct<'a>(
    out: &mut impl Write,
    keyword: &str,
    tuples: impl Iterator<Item = &'a [f64]>,
) -> io::Result<Vec<usize>> {
    let mut lines = IndexSet::<Vec<u8>>::new();
    let numbered = tuples.map(|tuple| {
        let mut line = Vec::from(keyword);
        for &value in tuple {
            line.push(b' ');
            write_float(&mut line, value as f32)?;
        }
        line.push(b'\n');
        Ok(lines.insert_full(line).0 + 1)
    });
    let numbers = numbered.collect();
    lines.iter().try_for_each(|line| out.write_all(line))?;
    numbers
}
