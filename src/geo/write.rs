//! Hands geometry to the writer of a format.

use std::io::{self, BufWriter, Write};

use super::json::{BinaryWriter, TextWriter};
use super::{Geometry, OutputFormat, blosc, houdini, obj};

/// Writes `geometry` and flushes `out`, which needs no buffer of its own. The same geometry always
/// gives the same bytes.
///
/// Skipped attributes are left out. A primitive of kind `Other` is an error, as only its points
/// are known.
pub fn write(geometry: &Geometry, format: OutputFormat, out: &mut dyn Write) -> io::Result<()> {
    let mut primitives = geometry.primitives.iter();
    if primitives.any(|primitive| primitive.kind == super::PrimitiveKind::Other) {
        return Err(io::Error::new(
            io::ErrorKind::InvalidInput,
            "only points, polylines and polygons can be written",
        ));
    }
    let mut out = BufWriter::with_capacity(1 << 16, out);
    match format {
        OutputFormat::Geo => houdini::write(geometry, &mut TextWriter::new(&mut out))?,
        OutputFormat::Bgeo => houdini::write(geometry, &mut BinaryWriter::new(&mut out)?)?,
        OutputFormat::BgeoSc => {
            let mut container = blosc::Writer::new(&mut out)?;
            houdini::write(geometry, &mut BinaryWriter::new(&mut container)?)?;
            container.finish()?;
        }
        OutputFormat::Obj => obj::write(geometry, &mut out)?,
    }
    out.flush()
}
