//! The Blosc container of a `.bgeo.sc` file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wfcvex_fuzz::read_geometry(b"scf1", bytes));
