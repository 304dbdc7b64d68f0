//! The binary JSON of a `.bgeo` file, and the document in it.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wfcvex_fuzz::read_geometry(b"\x7fNSJb", bytes));
