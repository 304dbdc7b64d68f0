//! The signatures of the operators and built-ins, from SideFX's VEX reference.
//!
//! `T` is any type that an array can hold, `V` any vector, `M` any matrix, `F` a float or a vector
//! and `N` an int, float or vector; each is the same throughout a signature. `&` marks an argument
//! that is written, `?` one that may be left out with all after it, and `...` one that repeats.
//! `any` is any type. `input` is the number of an input.
//!
//! Overloads that the machine lacks are listed too, so that no call converts to the wrong one.

mod entry;
mod geometry;
mod values;

use entry::Entry;
use geometry::{geometry, questions};
use values::{arrays, maths, matrices, operators, strings};

use crate::vex::builtin::{Builtin, Library};

pub(super) fn patterns(name: &str) -> Vec<Entry> {
    let mut all = [operators, maths, arrays, strings, geometry, questions]
        .into_iter()
        .find_map(|table| table(name))
        .unwrap_or_default();
    all.extend(
        matrices(name)
            .map(|(function, patterns)| (Builtin::Library(Library::Matrix(function)), patterns)),
    );
    all.extend(lacking_overloads(name).map(|patterns| (Builtin::Lacking, patterns)));
    all
}

fn lacking_overloads(name: &str) -> Option<&'static str> {
    Some(match name {
        "==" | "!=" => "int(T[], T[])",
        "*" => {
            "string(string, int); string(int, string); vector(matrix3, vector); \
             vector(matrix, vector)"
        }
        "+" | "-" => "M(M, float); M(float, M)",
        "/" => "M(M, M); M(float, M); vector(vector, matrix3); vector(vector, matrix)",
        "set" => {
            "F(float[]); V[](float[]); float[](F); float[](int[]); int[](float[]); \
                 vector(vector2); vector4(vector2); vector4(vector); float(vector); \
                 float(vector4); vector2(vector); vector2(vector4); vector(vector4); \
                 void(V, V, V...); M(float); M(int); M(float[]); float[](M); matrix(matrix3); \
                 matrix(matrix2); matrix3(matrix); matrix3(matrix2); matrix2(matrix3); \
                 matrix2(matrix); M(vector[]); vector[](M); matrix(vector4[]); vector4[](M)"
        }
        "min" | "max" => "V(V[]); string(string[])",
        "dot" => {
            "float(vector, vector4); float(vector4, vector); float(F[], F[]); int(int[], int[])"
        }
        "random" => "F(float, float); F(vector); F(vector4)",
        "rand" => "F(float, float); F(vector2); F(vector); F(vector4)",
        "qconvert" => "vector(vector4)",
        "rotate" => "void(&matrix2, float); void(&M, vector, int); void(&M, float, int)",
        "scale" => "void(&matrix2, vector2)",
        "translate" => "void(&matrix, vector4)",
        "slerp" => "M(M, M, float); T(T[], float[], int?)",
        "setcomp" => "float(&V, float, int); T(&T[], T, int); float(&T[], float, int, int, int?)",
        "getbbox" | "getpointbbox" => "void(&vector, &vector)",
        "relbbox" => "vector(vector)",
        "expandpointgroup" | "expandprimgroup" => "int[](input, string, string)",
        "vertex" => "T(input, string, int, int); T[](input, string, int, int)",
        "getcomp" => "float(V[], int, int); float(M[], int, int, int)",
        "insert" => "void(&string, int, string)",
        "argsort" => "int[](V[])",
        "split" => "string[](string, string, int)",
        "atoi" => "int(string, int)",
        "ch" | "chf" => "float(int, int, int, float?)",
        "chu" | "chv" | "chp" => "vector(int, int, float?)",
        "addprim" => "void(&int, int, string, any, any, any...)",
        _ => return None,
    })
}
