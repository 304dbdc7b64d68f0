//! The parameters of the node that a wrangle is on.

/// A parameter that a wrangle reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChannelUse {
    /// The name given to `ch` or one of its kin.
    pub name: String,
    /// The type of its first use.
    pub kind: ChannelKind,
}

/// The type of a [`ChannelUse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChannelKind {
    /// Read by `chi`.
    Int,
    /// Read by `chf` or `ch`.
    Float,
    /// Read by `chs`.
    Text,
    /// Read by `chu`, `chv` or `chp`.
    Vector,
    /// Read by `chramp`.
    Ramp,
}

/// What a channel is set to.
#[derive(Clone, Debug, PartialEq)]
pub enum ChannelValue {
    /// An int or a float. Read as a vector, it fills every component.
    Number(f64),
    /// A string.
    Text(String),
    /// The components of a vector, or the evenly spaced keys of a linear ramp.
    Vector(Vec<f64>),
}
