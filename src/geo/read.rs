//! Recognises a file by its bytes and hands it to its reader.

use std::io::Read;
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::error::{ParseError, ReadError, Result};
use super::limits::{MAX_FILE_BYTES, max_decompressed};
use super::{FileFormat, GeometryFile, blosc, csv, houdini, json, obj, ply};
use crate::text;

/// Reads a geometry file of any format, whatever its name.
pub fn read(path: &Path) -> std::result::Result<GeometryFile, ReadError> {
    let bytes = text::read_bytes(path, MAX_FILE_BYTES).map_err(|error| ReadError::Io {
        path: path.to_owned(),
        error,
    })?;
    parse(&bytes).map_err(|error| ReadError::Parse {
        path: path.to_owned(),
        error,
    })
}

/// Reads the bytes of a geometry file of any format.
pub fn parse(bytes: &[u8]) -> Result<GeometryFile> {
    if bytes.starts_with(blosc::MAGIC) {
        parse_uncompressed(&blosc::decompress(bytes)?).map_err(in_decoded)
    } else if bytes.starts_with(&[0x1f, 0x8b]) {
        parse_uncompressed(&gunzip(bytes)?).map_err(in_decoded)
    } else {
        parse_uncompressed(bytes)
    }
}

fn parse_uncompressed(bytes: &[u8]) -> Result<GeometryFile> {
    match bytes {
        [0x7f, b'N' | b'b', ..] => {
            houdini::read(&json::parse_binary(bytes)?, bytes.len(), FileFormat::Bgeo)
        }
        [b'B', b'g', b'e', b'o', b'V', ..] => Err(classic()),
        [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            let text = text::decode(bytes).map_err(|error| ParseError::at(0, error.to_string()))?;
            parse_text(text.as_bytes()).map_err(in_decoded)
        }
        _ => parse_text(bytes),
    }
}

/// Reads the formats that start with text.
fn parse_text(bytes: &[u8]) -> Result<GeometryFile> {
    let start = bytes.trim_ascii_start();
    let file = if start.is_empty() {
        return Err(ParseError::at(0, "the file is empty"));
    } else if start.starts_with(b"PGEOMETRY") {
        return Err(classic());
    } else if start.starts_with(b"[") {
        json::parse_text(bytes).and_then(|root| houdini::read(&root, bytes.len(), FileFormat::Geo))
    } else if start.split(u8::is_ascii_whitespace).next() == Some(b"ply") {
        return ply::read(bytes);
    } else if obj::recognises(bytes) {
        obj::read(bytes)
    } else {
        csv::read(bytes)
    };
    file.map_err(|error| error.with_line(bytes))
}

fn gunzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let limit = max_decompressed(bytes.len());
    let mut rest = bytes;
    let mut plain = Vec::new();
    let outcome = MultiGzDecoder::new(&mut rest)
        .take(limit + 1)
        .read_to_end(&mut plain);
    let offset = bytes.len() - rest.len();
    match outcome {
        Ok(length) if length as u64 > limit => Err(ParseError::too_compressed(offset, limit)),
        Ok(_) => Ok(plain),
        Err(error) => Err(ParseError::at(
            offset,
            format!("the gzip data is truncated or corrupt: {error}"),
        )),
    }
}

fn in_decoded(error: ParseError) -> ParseError {
    ParseError {
        decoded: true,
        ..error
    }
}

fn classic() -> ParseError {
    ParseError::at(
        0,
        "this is the classic geometry format from before Houdini 12. Load it in Houdini and save \
         it again as .bgeo.sc, .bgeo or .geo. Houdini falls back to the classic format for an \
         ending that it cannot write, and when HOUDINI_GEOMETRY_FORMAT is hclassic",
    )
}
