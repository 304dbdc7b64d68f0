//! The operators and built-in functions that the machine has.

pub(super) use crate::geo::Class;

/// An operator or built-in. Lowering turns the common ones into instructions, and the rest into
/// calls to the machine's library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Builtin {
    Binary(Binary),
    Compare(Comparator),
    Negate,
    Complement,
    Not,
    And,
    Or,
    /// `?:`
    Choose,
    /// `select`, which always evaluates both values.
    Select,
    /// Its argument as the result's type.
    Convert,
    /// A vector from its components.
    Compose,
    GeoSelf,
    Library(Library),
    /// A documented overload that the machine lacks.
    Lacking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Library {
    Math(Math),
    Array(Array),
    Text(Text),
    Channel,
    Read(Read),
    Write(Write),
}

impl Builtin {
    pub const INDEX: Self = Self::Library(Library::Array(Array::Get));

    /// Whether it changes the geometry or the messages.
    pub fn has_output(self) -> bool {
        use Text::{Error, Print, Warning};
        matches!(
            self,
            Self::Library(Library::Write(_) | Library::Text(Print | Warning | Error))
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    ShiftRightZero,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparator {
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Math {
    Abs,
    Sign,
    Floor,
    Ceil,
    Rint,
    Trunc,
    Frac,
    Sqrt,
    Pow,
    Exp,
    Log,
    Log10,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    Radians,
    Degrees,
    Clamp,
    Lerp,
    Fit,
    Fit01,
    IsFinite,
    IsNan,
    IsInf,
    Length,
    LengthSquared,
    Distance,
    Dot,
    Cross,
    Normalize,
    Quaternion,
    Random,
    Rand,
}

/// Work on arrays. Where a signature allows it, a vector or a string's bytes stand for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Array {
    Get,
    Set,
    Length,
    IsValidIndex,
    Make,
    Copy,
    Resize,
    Push,
    Pop,
    Insert,
    RemoveValue,
    Slice,
    Reverse,
    Find,
    Sort,
    ArgSort,
    Least,
    Greatest,
    Sum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Text {
    Get,
    Length,
    /// -1, 0 or 1, by byte order.
    Order,
    Concat,
    Append,
    Slice,
    Reverse,
    Find,
    StartsWith,
    EndsWith,
    Upper,
    Lower,
    Join,
    Split,
    FromInt,
    ToInt,
    ToFloat,
    Chr,
    Ord,
    Format,
    Print,
    Warning,
    Error,
}

/// Questions about an input. Without a class, the second argument names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Read {
    Count(Class),
    Value(Class),
    Has(Option<Class>),
    Type(Option<Class>),
    Size(Option<Class>),
    TypeInfo(Option<Class>),
    /// `detailintrinsic`
    Intrinsic,
    PrimitivePoints,
    PointPrimitives,
    Neighbours,
}

/// Changes to the output. Without a class, the second argument names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Write {
    AddPoint,
    AddPrimitive,
    AddVertex,
    RemovePoint,
    RemovePrimitive,
    AddAttribute(Option<Class>),
    RemoveAttribute(Option<Class>),
    Set(Option<Class>),
    TypeInfo,
    /// Stores an `@` binding once the code has finished.
    Binding,
}
