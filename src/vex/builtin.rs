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
    Matrix(Matrix),
    Channel,
    Ramp,
    /// Loads an `@` binding before the code starts.
    Binding,
    Context(Context),
    Read(Read),
    Topology(Topology),
    Search(Search),
    Group(Class, Group),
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
    Fit10,
    Fit11,
    FitUnclamped,
    InverseLerp,
    IsFinite,
    IsNan,
    IsInf,
    Length,
    LengthSquared,
    Distance,
    DistanceSquared,
    Dot,
    Cross,
    Normalize,
    Random,
    Rand,
}

/// Work on matrices and quaternions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Matrix {
    Identity,
    /// A matrix from one of another size, or from a number for its diagonal.
    Convert,
    FromRows,
    OuterProduct,
    /// A matrix, or a vector as a row, times a matrix.
    Multiply,
    Invert,
    Transpose,
    Determinant,
    Get,
    Set,
    Rotate,
    Scale,
    Translate,
    ToQuaternion,
    FromQuaternion,
    QuaternionMultiply,
    QuaternionInvert,
    QuaternionRotate,
    Slerp,
    Dihedral,
}

/// What an `@` name that is no attribute stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Context {
    /// `@ptnum` and its kin. Without a class, `@elemnum`.
    Number(Option<Class>),
    ElementCount,
    VertexCount,
    Frame,
    Time,
    TimeStep,
}

/// Questions about how the elements of an input are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topology {
    PrimitivePoints,
    PrimitiveVertices,
    PointPrimitives,
    PointVertices,
    Neighbours,
    NeighbourCount,
    VertexCount,
    PrimitivePoint,
    PrimitiveVertex,
    VertexPoint,
    VertexPrimitive,
    VertexPlace,
}

/// Questions that look through a whole input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Search {
    NearPoints,
    Value,
    ValueCount,
    /// The distinct values of an attribute, or how many there are.
    Distinct,
    /// The box round the primitives, or round the points.
    Bounds(Class, Bound),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Corners,
    Min,
    Max,
    Size,
    Center,
    Relative,
}

/// Questions about a group of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group {
    Contains,
    Count,
    Members,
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
    /// `attribclass`
    Class,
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
    SetGroup(Class),
    /// Stores an `@` binding once the code has finished.
    Binding,
}
