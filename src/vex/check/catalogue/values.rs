//! The operators, and the functions of numbers, matrices, arrays and strings.

use super::entry::{Entry, array, math, text};
use crate::vex::builtin::{Array, Binary, Builtin, Comparator, Library, Math, Matrix, Text};

pub(super) fn operators(name: &str) -> Option<Vec<Entry>> {
    let arithmetic = |operator| {
        (
            Builtin::Binary(operator),
            "N(N, N); V(V, float); V(float, V)",
        )
    };
    let bitwise = |operator| vec![(Builtin::Binary(operator), "int(int, int)")];
    let ordered = "int(int, int); int(float, float); int(string, string)";
    let choice = "T(int, T, T); T[](int, T[], T[])";
    Some(match name {
        "+" => vec![
            arithmetic(Binary::Add),
            (Builtin::Binary(Binary::Add), "M(M, M)"),
            text(Text::Concat, "string(string, string)"),
            (Builtin::Convert, "N(N)"),
        ],
        "-" => vec![
            arithmetic(Binary::Subtract),
            (Builtin::Binary(Binary::Subtract), "M(M, M)"),
            (Builtin::Negate, "N(N); M(M)"),
        ],
        "*" => vec![
            arithmetic(Binary::Multiply),
            (
                Builtin::Binary(Binary::Multiply),
                "M(M, float); M(float, M)",
            ),
        ],
        "/" => vec![
            arithmetic(Binary::Divide),
            (Builtin::Binary(Binary::Divide), "M(M, float)"),
        ],
        "%" => vec![arithmetic(Binary::Modulo)],
        "&" => bitwise(Binary::BitAnd),
        "|" => bitwise(Binary::BitOr),
        "^" => bitwise(Binary::BitXor),
        "shl" => bitwise(Binary::ShiftLeft),
        "shr" => bitwise(Binary::ShiftRight),
        "shrz" => bitwise(Binary::ShiftRightZero),
        "~" => vec![(Builtin::Complement, "int(int)")],
        "==" => vec![(Builtin::Compare(Comparator::Equal), "int(T, T)")],
        "!=" => vec![(Builtin::Compare(Comparator::NotEqual), "int(T, T)")],
        "<" => vec![(Builtin::Compare(Comparator::Less), ordered)],
        "<=" => vec![(Builtin::Compare(Comparator::LessEqual), ordered)],
        ">" => vec![(Builtin::Compare(Comparator::Greater), ordered)],
        ">=" => vec![(Builtin::Compare(Comparator::GreaterEqual), ordered)],
        "?:" => vec![(Builtin::Choose, choice)],
        "select" => vec![(Builtin::Select, choice)],
        "set" => vec![
            (
                Builtin::Compose,
                "vector2(float, float); vector(float, float, float)",
            ),
            (Builtin::Compose, "vector4(float, float, float, float)"),
            (Builtin::Compose, "matrix2(float, float, float, float)"),
            (
                Builtin::Compose,
                "matrix3(float, float, float, float, float, float, float, float, float)",
            ),
            (
                Builtin::Compose,
                "matrix(float, float, float, float, float, float, float, float, \
                 float, float, float, float, float, float, float, float)",
            ),
            (
                Builtin::Convert,
                "T(T); T[](T[]); V(float); V(int); int(float); float(int)",
            ),
        ],
        _ => return None,
    })
}

pub(super) fn maths(name: &str) -> Option<Vec<Entry>> {
    let extreme = |of_two, of_many| {
        Some(vec![
            (Builtin::Binary(of_two), "N(N, N, N...)"),
            array(of_many, "int(int[]); float(float[]); float(V)"),
            (Builtin::Convert, "int(int); float(float)"),
        ])
    };
    let atan2 = math(Math::Atan2, "float(float, float)");
    Some(vec![match name {
        "min" => return extreme(Binary::Min, Array::Least),
        "max" => return extreme(Binary::Max, Array::Greatest),
        "atan" => return Some(vec![math(Math::Atan, "F(F)"), atan2]),
        "atan2" => atan2,
        "abs" => math(Math::Abs, "N(N)"),
        "sign" => math(Math::Sign, "N(N)"),
        "floor" => math(Math::Floor, "F(F); int(float)"),
        "ceil" => math(Math::Ceil, "F(F)"),
        "rint" => math(Math::Rint, "F(F)"),
        "trunc" => math(Math::Trunc, "F(F)"),
        "frac" => math(Math::Frac, "F(F)"),
        "sqrt" => math(Math::Sqrt, "F(F)"),
        "pow" => math(Math::Pow, "F(F, float)"),
        "exp" => math(Math::Exp, "F(F)"),
        "log" => math(Math::Log, "F(F)"),
        "log10" => math(Math::Log10, "F(F)"),
        "sin" => math(Math::Sin, "F(F)"),
        "cos" => math(Math::Cos, "F(F)"),
        "tan" => math(Math::Tan, "F(F)"),
        "asin" => math(Math::Asin, "F(F)"),
        "acos" => math(Math::Acos, "F(F)"),
        "radians" => math(Math::Radians, "F(F)"),
        "degrees" => math(Math::Degrees, "F(F)"),
        "clamp" => math(Math::Clamp, "N(N, N, N)"),
        "lerp" => math(Math::Lerp, "F(F, F, float); V(V, V, V)"),
        "fit" => math(Math::Fit, "F(F, F, F, F, F)"),
        "fit01" => math(Math::Fit01, "F(F, F, F)"),
        "fit10" => math(Math::Fit10, "F(F, F, F)"),
        "fit11" => math(Math::Fit11, "F(F, F, F)"),
        "efit" => math(Math::FitUnclamped, "F(F, F, F, F, F)"),
        "invlerp" => math(Math::InverseLerp, "F(F, F, F)"),
        "distance2" => math(Math::DistanceSquared, "float(V, V)"),
        "isfinite" => math(Math::IsFinite, "int(float)"),
        "isnan" => math(Math::IsNan, "int(float)"),
        "isinf" => math(Math::IsInf, "int(float)"),
        "length" => math(Math::Length, "float(F)"),
        "length2" => math(Math::LengthSquared, "float(V)"),
        "distance" => math(Math::Distance, "float(V, V)"),
        "dot" => math(Math::Dot, "float(V, V)"),
        "cross" => math(Math::Cross, "vector(vector, vector)"),
        "normalize" => math(Math::Normalize, "V(V)"),
        "random" => math(Math::Random, "F(int); F(float)"),
        "rand" => math(Math::Rand, "F(float)"),
        _ => return None,
    }])
}

pub(super) fn matrices(name: &str) -> Option<(Matrix, &'static str)> {
    Some(match name {
        "*" => (
            Matrix::Multiply,
            "M(M, M); vector2(vector2, matrix2); vector(vector, matrix3); \
             vector(vector, matrix); vector4(vector4, matrix)",
        ),
        "set" => (
            Matrix::FromRows,
            "matrix2(vector2, vector2); matrix3(vector, vector, vector); \
             matrix(vector4, vector4, vector4, vector4)",
        ),
        "outerproduct" => (
            Matrix::OuterProduct,
            "matrix2(vector2, vector2); matrix3(vector, vector); matrix(vector4, vector4)",
        ),
        "ident" => (Matrix::Identity, "M()"),
        "invert" => (Matrix::Invert, "M(M)"),
        "transpose" => (Matrix::Transpose, "M(M)"),
        "determinant" => (Matrix::Determinant, "float(M)"),
        "getcomp" => (Matrix::Get, "float(M, int, int)"),
        "setcomp" => (Matrix::Set, "float(&M, float, int, int)"),
        "rotate" => (
            Matrix::Rotate,
            "void(&matrix3, float, vector); void(&matrix, float, vector)",
        ),
        "scale" => (
            Matrix::Scale,
            "void(&matrix3, vector); void(&matrix, vector)",
        ),
        "translate" => (Matrix::Translate, "void(&matrix, vector)"),
        "quaternion" => (
            Matrix::ToQuaternion,
            "vector4(float, vector); vector4(vector); vector4(matrix3)",
        ),
        "qconvert" => (
            Matrix::FromQuaternion,
            "matrix3(vector4); matrix(vector4, vector)",
        ),
        "qmultiply" => (Matrix::QuaternionMultiply, "vector4(vector4, vector4)"),
        "qinvert" => (Matrix::QuaternionInvert, "vector4(vector4)"),
        "qrotate" => (Matrix::QuaternionRotate, "vector(vector4, vector)"),
        "slerp" => (Matrix::Slerp, "vector4(vector4, vector4, float)"),
        "dihedral" => (
            Matrix::Dihedral,
            "vector4(vector, vector); matrix3(vector, vector)",
        ),
        _ => return None,
    })
}

pub(super) fn arrays(name: &str) -> Option<Vec<Entry>> {
    let push = array(Array::Push, "void(&T[], T); void(&T[], T[])");
    Some(match name {
        "len" => vec![
            array(Array::Length, "int(T[]); int(V)"),
            text(Text::Length, "int(string)"),
        ],
        "getcomp" => vec![
            array(Array::Get, "T(T[], int); float(V, int)"),
            text(Text::Get, "string(string, int)"),
        ],
        "isvalidindex" => vec![array(
            Array::IsValidIndex,
            "int(T[], int); int(string, int)",
        )],
        "array" => vec![array(Array::Make, "T[](T...)")],
        "resize" => vec![array(Array::Resize, "void(&T[], int, T?)")],
        "push" => vec![push],
        "append" => vec![push, text(Text::Append, "void(&string, string)")],
        "pop" => vec![array(Array::Pop, "T(&T[], int?)")],
        "removeindex" => vec![array(Array::Pop, "T(&T[], int)")],
        "removevalue" => vec![array(Array::RemoveValue, "int(&T[], T)")],
        "insert" => vec![array(
            Array::Insert,
            "void(&T[], int, T); void(&T[], int, T[])",
        )],
        "slice" => vec![
            array(Array::Slice, "T[](T[], int, int, int?)"),
            array(Array::Slice, "T[](T[], int, int, int, int, int, int)"),
            text(Text::Slice, "string(string, int, int, int?)"),
            text(Text::Slice, "string(string, int, int, int, int, int, int)"),
        ],
        "reverse" => vec![
            array(Array::Reverse, "T[](T[])"),
            text(Text::Reverse, "string(string)"),
        ],
        "find" => vec![
            array(
                Array::Find,
                "int(T[], T, int?, int?); int[](T[], T, int?, int?)",
            ),
            text(Text::Find, "int(string, string, int?, int?)"),
            text(Text::Find, "int[](string, string, int?, int?)"),
        ],
        "sort" => vec![array(
            Array::Sort,
            "int[](int[]); float[](float[]); string[](string[])",
        )],
        "argsort" => vec![array(
            Array::ArgSort,
            "int[](int[]); int[](float[]); int[](string[])",
        )],
        "sum" => vec![array(Array::Sum, "int(int); float(F); N(N[])")],
        _ => return None,
    })
}

pub(super) fn strings(name: &str) -> Option<Vec<Entry>> {
    let channel = |patterns| (Builtin::Library(Library::Channel), patterns);
    Some(vec![match name {
        "strlen" => text(Text::Length, "int(string)"),
        "concat" => text(Text::Concat, "string(string, string...)"),
        "startswith" => text(Text::StartsWith, "int(string, string)"),
        "endswith" => text(Text::EndsWith, "int(string, string)"),
        "toupper" => text(Text::Upper, "string(string)"),
        "tolower" => text(Text::Lower, "string(string)"),
        "join" => text(Text::Join, "string(string[], string)"),
        "split" => text(Text::Split, "string[](string, string?)"),
        "itoa" => text(Text::FromInt, "string(int)"),
        "atoi" => text(Text::ToInt, "int(string)"),
        "atof" => text(Text::ToFloat, "float(string)"),
        "chr" => text(Text::Chr, "string(int)"),
        "ord" => text(Text::Ord, "int(string)"),
        "sprintf" => text(Text::Format, "string(string, any...)"),
        "printf" => text(Text::Print, "void(string, any...)"),
        "warning" => text(Text::Warning, "void(string, any...)"),
        "error" => text(Text::Error, "void(string, any...)"),
        "ch" => channel("float(string, float?); string(string, float?)"),
        "chramp" => (
            Builtin::Library(Library::Ramp),
            "float(string, float, float?); vector(string, float, float?)",
        ),
        "chf" => channel("float(string, float?)"),
        "chi" => channel("int(string, float?)"),
        "chs" => channel("string(string, float?)"),
        "chu" => channel("vector2(string, float?)"),
        "chv" => channel("vector(string, float?)"),
        "chp" => channel("vector4(string, float?)"),
        _ => return None,
    }])
}
