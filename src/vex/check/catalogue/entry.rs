//! An entry of the catalogue.

use crate::vex::builtin::{Array, Builtin, Library, Math, Read, Text, Write};

/// A built-in and its signatures.
pub(in crate::vex::check) type Entry = (Builtin, &'static str);

pub(super) fn math(function: Math, patterns: &'static str) -> Entry {
    (Builtin::Library(Library::Math(function)), patterns)
}

pub(super) fn array(function: Array, patterns: &'static str) -> Entry {
    (Builtin::Library(Library::Array(function)), patterns)
}

pub(super) fn text(function: Text, patterns: &'static str) -> Entry {
    (Builtin::Library(Library::Text(function)), patterns)
}

pub(super) fn read(question: Read, patterns: &'static str) -> Entry {
    (Builtin::Library(Library::Read(question)), patterns)
}

pub(super) fn write(change: Write, patterns: &'static str) -> Entry {
    (Builtin::Library(Library::Write(change)), patterns)
}
