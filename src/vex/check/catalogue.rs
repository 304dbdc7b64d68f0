//! The signatures of the operators and built-ins, from SideFX's VEX reference.
//!
//! `T` is any type that an array can hold, `V` any vector, `F` a float or a vector and `N` an int,
//! float or vector; each is the same throughout a signature. `&` marks an argument that is written,
//! `?` one that may be left out with all after it, and `...` one that repeats. `any` is any type.
//! `input` is the number of an input.
//!
//! Overloads that the machine lacks are listed too, so that no call converts to the wrong one.

use crate::vex::builtin::{
    Array, Binary, Builtin, Class, Comparator, Library, Math, Read, Text, Write,
};

type Entry = (Builtin, &'static str);

pub(super) fn patterns(name: &str) -> Vec<Entry> {
    let mut all = [operators, maths, arrays, strings, geometry]
        .into_iter()
        .find_map(|table| table(name))
        .unwrap_or_default();
    all.extend(lacking_overloads(name).map(|patterns| (Builtin::Lacking, patterns)));
    all
}

fn lacking_overloads(name: &str) -> Option<&'static str> {
    Some(match name {
        "==" | "!=" => "int(T[], T[])",
        "*" => "string(string, int); string(int, string)",
        "set" => {
            "F(float[]); V[](float[]); float[](F); float[](int[]); int[](float[]); \
                 vector(vector2); vector4(vector2); vector4(vector); float(vector); \
                 float(vector4); vector2(vector); vector2(vector4); vector(vector4); \
                 void(V, V, V...)"
        }
        "min" | "max" => "V(V[]); string(string[])",
        "dot" => {
            "float(vector, vector4); float(vector4, vector); float(F[], F[]); int(int[], int[])"
        }
        "random" => "F(float, float); F(vector); F(vector4)",
        "rand" => "F(float, float); F(vector2); F(vector); F(vector4)",
        "quaternion" => "vector4(vector)",
        "getcomp" => "float(V[], int, int)",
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

fn math(function: Math, patterns: &'static str) -> Entry {
    (Builtin::Library(Library::Math(function)), patterns)
}

fn array(function: Array, patterns: &'static str) -> Entry {
    (Builtin::Library(Library::Array(function)), patterns)
}

fn text(function: Text, patterns: &'static str) -> Entry {
    (Builtin::Library(Library::Text(function)), patterns)
}

fn read(question: Read, patterns: &'static str) -> Entry {
    (Builtin::Library(Library::Read(question)), patterns)
}

fn write(change: Write, patterns: &'static str) -> Entry {
    (Builtin::Library(Library::Write(change)), patterns)
}

fn operators(name: &str) -> Option<Vec<Entry>> {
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
            text(Text::Concat, "string(string, string)"),
            (Builtin::Convert, "N(N)"),
        ],
        "-" => vec![arithmetic(Binary::Subtract), (Builtin::Negate, "N(N)")],
        "*" => vec![arithmetic(Binary::Multiply)],
        "/" => vec![arithmetic(Binary::Divide)],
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
            (
                Builtin::Convert,
                "T(T); T[](T[]); V(float); V(int); int(float); float(int)",
            ),
        ],
        _ => return None,
    })
}

fn maths(name: &str) -> Option<Vec<Entry>> {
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
        "isfinite" => math(Math::IsFinite, "int(float)"),
        "isnan" => math(Math::IsNan, "int(float)"),
        "isinf" => math(Math::IsInf, "int(float)"),
        "length" => math(Math::Length, "float(F)"),
        "length2" => math(Math::LengthSquared, "float(V)"),
        "distance" => math(Math::Distance, "float(V, V)"),
        "dot" => math(Math::Dot, "float(V, V)"),
        "cross" => math(Math::Cross, "vector(vector, vector)"),
        "normalize" => math(Math::Normalize, "V(V)"),
        "quaternion" => math(Math::Quaternion, "vector4(float, vector)"),
        "random" => math(Math::Random, "F(int); F(float)"),
        "rand" => math(Math::Rand, "F(float)"),
        _ => return None,
    }])
}

fn arrays(name: &str) -> Option<Vec<Entry>> {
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

fn strings(name: &str) -> Option<Vec<Entry>> {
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
        "chf" => channel("float(string, float?)"),
        "chi" => channel("int(string, float?)"),
        "chs" => channel("string(string, float?)"),
        "chu" => channel("vector2(string, float?)"),
        "chv" => channel("vector(string, float?)"),
        "chp" => channel("vector4(string, float?)"),
        _ => return None,
    }])
}

fn geometry(name: &str) -> Option<Vec<Entry>> {
    let value = "T(input, string, int); T[](input, string, int)";
    Some(vec![match name {
        "geoself" => (Builtin::GeoSelf, "int()"),
        "npoints" => read(Read::Count(Class::Point), "int(input)"),
        "nvertices" => read(Read::Count(Class::Vertex), "int(input)"),
        "nprimitives" => read(Read::Count(Class::Primitive), "int(input)"),
        "point" => read(Read::Value(Class::Point), value),
        "prim" => read(Read::Value(Class::Primitive), value),
        "detail" => read(
            Read::Value(Class::Detail),
            "T(input, string, int?); T[](input, string, int?)",
        ),
        "detailintrinsic" => read(Read::Intrinsic, "T(input, string); T[](input, string)"),
        "primpoints" => read(Read::PrimitivePoints, "int[](input, int)"),
        "pointprims" => read(Read::PointPrimitives, "int[](input, int)"),
        "neighbours" => read(Read::Neighbours, "int[](input, int)"),
        "addpoint" => write(Write::AddPoint, "int(int, vector); int(int, int)"),
        "addprim" => write(
            Write::AddPrimitive,
            "int(int, string, int?, int?, int?, int?); \
             int(int, string, int, int, int, int, int, int, int, int); int(int, string, int[])",
        ),
        "addvertex" => write(Write::AddVertex, "int(int, int, int)"),
        "removepoint" => write(Write::RemovePoint, "int(int, int, int?)"),
        "removeprim" => write(Write::RemovePrimitive, "int(int, int, int)"),
        "setattribtypeinfo" => write(Write::TypeInfo, "int(int, string, string, string)"),
        _ => attribute_function(name)?,
    }])
}

/// The families that are named verb, class, `attrib` and a noun, such as `haspointattrib`.
fn attribute_function(name: &str) -> Option<Entry> {
    let (prefix, noun) = name.split_once("attrib")?;
    let classes = [
        ("point", Class::Point),
        ("vertex", Class::Vertex),
        ("prim", Class::Primitive),
        ("detail", Class::Detail),
    ];
    let (verb, class) = classes
        .into_iter()
        .find_map(|(word, class)| Some((prefix.strip_suffix(word)?, Some(class))))
        .unwrap_or((prefix, None));
    let question = class.map_or("int(input, string, string)", |_| "int(input, string)");
    let one_value = "int(int, string, T, string?); int(int, string, T[], string?)";
    Some(match (verb, class, noun) {
        ("", Some(class), "") => read(
            Read::Value(class),
            "T(input, string, int, &int); T[](input, string, int, &int)",
        ),
        ("has", _, "") => read(Read::Has(class), question),
        ("", _, "type") => read(Read::Type(class), question),
        ("", _, "size") => read(Read::Size(class), question),
        ("", None, "typeinfo") => read(Read::TypeInfo(class), "string(input, string, string)"),
        ("", _, "typeinfo") => read(Read::TypeInfo(class), "string(input, string)"),
        ("add", None, "") => write(
            Write::AddAttribute(class),
            "int(int, string, string, T); int(int, string, string, T[])",
        ),
        ("add", _, "") => write(Write::AddAttribute(class), one_value),
        ("remove", None, "") => write(Write::RemoveAttribute(class), "int(int, string, string)"),
        ("remove", _, "") => write(Write::RemoveAttribute(class), "int(int, string)"),
        ("set", _, "") => write(
            Write::Set(class),
            match class {
                Some(Class::Detail) => one_value,
                Some(Class::Vertex) => {
                    "int(int, string, int, int, T, string?); \
                     int(int, string, int, int, T[], string?)"
                }
                Some(_) => "int(int, string, int, T, string?); int(int, string, int, T[], string?)",
                None => {
                    "int(int, string, string, int, int, T, string?); \
                     int(int, string, string, int, int, T[], string?)"
                }
            },
        ),
        _ => return None,
    })
}
