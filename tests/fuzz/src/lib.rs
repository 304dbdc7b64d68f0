//! What the fuzz targets share.

use wfcvex::geo::{self, OutputFormat};

/// Reads `bytes` as a file that starts with `magic`. What can be read must also be measured and written.
pub fn read_geometry(magic: &[u8], bytes: &[u8]) {
    let file = [magic, bytes.strip_prefix(magic).unwrap_or(bytes)].concat();
    match geo::parse(&file) {
        Ok(file) => {
            file.geometry.bounds();
            for name in ["out.bgeo", "out.obj"] {
                let format = OutputFormat::from_path(name.as_ref()).expect("a known ending");
                // A writer may refuse what it cannot express, but must not panic.
                let _ = geo::write(&file.geometry, format, &mut std::io::sink());
            }
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}
