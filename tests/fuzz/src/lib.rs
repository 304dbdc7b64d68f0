//! What the fuzz targets share.

use wfcvex::geo::{self, OutputFormat, Summary};

/// Reads `bytes` as a file that starts with `magic`. What can be read must also summarise and write.
pub fn read_geometry(magic: &[u8], bytes: &[u8]) {
    let file = [magic, bytes.strip_prefix(magic).unwrap_or(bytes)].concat();
    match geo::parse(&file) {
        Ok(file) => {
            Summary::of(&file.geometry).to_string();
            for name in ["out.bgeo", "out.obj"] {
                let format = OutputFormat::from_path(name.as_ref()).expect("a known ending");
                // A writer may refuse what it cannot express, but must not panic.
                let _ = geo::write(&file.geometry, format, &mut std::io::sink());
            }
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}
