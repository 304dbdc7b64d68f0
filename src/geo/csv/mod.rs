//! The CSV of SideFX Labs' exporter, also after a trip through a spreadsheet: a row for each point.

mod cells;
mod header;

use ::csv::{ByteRecord, Reader, ReaderBuilder};
use rustc_hash::FxHashSet;

use self::cells::Column;
use self::header::Field;
use super::error::{ParseError, Result, quote};
use super::{FileFormat, Geometry, GeometryFile, Values};

/// The header is looked for in this many bytes, under any title rows.
const HEADER_SEARCH: usize = 1 << 16;

/// This is the last format tried, so its error is also that of a file of no known format.
pub(super) fn read(bytes: &[u8]) -> Result<GeometryFile> {
    let start = &bytes[..bytes.len().min(HEADER_SEARCH)];
    let header = b",;\t"
        .iter()
        .find_map(|&delimiter| find_header(start, delimiter));
    let header = header.ok_or_else(|| {
        let cause = "this is not .geo, .bgeo, .bgeo.sc, OBJ or PLY, and not CSV with a header row \
                     that names P, or Px, Py and Pz";
        ParseError::at(0, cause)
    })?;
    let (mut columns, row_offsets) = read_rows(bytes, &header)?;
    if row_offsets.is_empty() {
        return Err(ParseError::at(
            bytes.len(),
            "no points follow the CSV header",
        ));
    }

    let mut names = FxHashSet::default();
    if let Some(field) = header
        .fields
        .iter()
        .find(|field| !names.insert(&field.name))
    {
        let cause = format!("the header names {} twice", quote(&field.name));
        return Err(ParseError::at(header.offset, cause));
    }

    let mut geometry = Geometry::default();
    for field in header.fields {
        let columns = field
            .columns
            .iter()
            .map(|&at| std::mem::take(&mut columns[at]));
        let columns: Vec<_> = columns.collect();
        let values = cells::values(&field, &columns, header.delimiter).map_err(|fault| {
            ParseError::at(row_offsets[fault.row], fault.cause).about(&quote(&field.name))
        })?;
        match values {
            Values::Float { width, data } if field.name == "P" => {
                let tuples = data.chunks_exact(width);
                geometry.positions = tuples
                    .map(|p| [p[0], p[1], p[2]].map(|n| n as f32))
                    .collect();
            }
            values => drop(geometry.point_attributes.insert(field.name, values)),
        }
    }
    geometry.mark_standard_attributes();
    Ok(GeometryFile {
        geometry,
        format: FileFormat::Csv,
        houdini_version: None,
    })
}

struct Header {
    delimiter: u8,
    offset: usize,
    /// How many records come before the first point.
    records: usize,
    fields: Vec<Field>,
}

fn records(bytes: &[u8], delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(bytes)
}

fn find_header(bytes: &[u8], delimiter: u8) -> Option<Header> {
    let records = records(bytes, delimiter).into_byte_records().flatten();
    records.enumerate().find_map(|(index, record)| {
        let names = record.iter().map(String::from_utf8_lossy);
        let names: Vec<_> = names.map(|name| name.trim().to_owned()).collect();
        Some(Header {
            delimiter,
            offset: record.position()?.byte() as usize,
            records: index + 1,
            fields: header::fields(&names)?,
        })
    })
}

/// The cells by column, and where each row starts.
fn read_rows(bytes: &[u8], header: &Header) -> Result<(Vec<Column>, Vec<usize>)> {
    let named = header.fields.iter().flat_map(|field| &field.columns);
    let width = named.max().map_or(0, |last| last + 1);
    let mut columns = vec![Column::default(); width];
    let mut row_offsets = Vec::new();
    let mut reader = records(bytes, header.delimiter);
    let mut record = ByteRecord::new();
    for index in 0.. {
        let rest = bytes[reader.position().byte() as usize..].iter();
        let line_ends = rest
            .take_while(|byte| matches!(byte, b'\r' | b'\n'))
            .count();
        let offset = reader.position().byte() as usize + line_ends;
        let fail = |cause: String| ParseError::at(offset, cause);
        let more = reader.read_byte_record(&mut record);
        if !more.map_err(|error| fail(error.to_string()))? {
            break;
        }
        let cells = || record.iter().map(<[u8]>::trim_ascii);
        if index < header.records || cells().all(<[u8]>::is_empty) {
            continue;
        }
        if record.len() < width || !cells().skip(width).all(<[u8]>::is_empty) {
            let found = record.len();
            return Err(fail(format!(
                "the header has {width} columns, but this row has {found}"
            )));
        }
        for (column, cell) in columns.iter_mut().zip(cells()) {
            let not_utf8 = |_| fail("the text is not UTF-8; save the file as CSV UTF-8".into());
            column.push(str::from_utf8(cell).map_err(not_utf8)?);
        }
        row_offsets.push(offset);
    }
    Ok((columns, row_offsets))
}
