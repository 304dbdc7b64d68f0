//! OBJ, and whichever other text format the bytes look like.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wfcvex_fuzz::read_geometry(b"", bytes));
