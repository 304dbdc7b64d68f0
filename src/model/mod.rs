//! The checked problem and its answer. Knows neither files nor VEX.

mod adjacency;
mod channel;
mod collapse;
mod controls;
mod digest;
mod fingerprint;
mod input;
mod layout;
mod limits;
mod look;
mod mesh;
mod problem;
pub(crate) mod replay;
mod rules;
mod shapes;
mod srgb;
mod symmetry;
mod tile;
mod topology;
mod weights;

pub use adjacency::{Adjacency, Faces, OptionMask};
pub use channel::{Channel, ChannelError, Setting, Tweaks};
pub use collapse::{Border, Collapse, Count, Ground, Layers, Network, Order, Pin, Sample, Ties};
pub use controls::{Controls, Slider};
pub(crate) use digest::Digest;
pub use input::{FREE_NAME, Input, InputCell, LATTICE_TOLERANCE, MAX_FACTOR, Paint};
pub use layout::{Decision, Failure, FailureKind, Layout, NO_OPTION};
pub use limits::{
    CELL_RANGE, MAX_BUDGET, MAX_CELLS, MAX_OPTIONS, MAX_PLACEMENTS, MAX_SEED, MAX_SHARE, MAX_SIDE,
    MAX_WEIGHT, WEIGHT_ONE,
};
pub use look::{Attribute, AttributeValues, Image, Look, Output, Pixels, Plane};
pub use mesh::{Material, Mesh, Surface, Texture};
pub use problem::{Model, Settings, SizeError};
pub use replay::REPLAY_VERSION;
pub use rules::{Generator, Method, Rules};
pub(crate) use shapes::Shapes;
pub use srgb::from_srgb;
pub use symmetry::{Pose, Poses, Shape};
pub use tile::{COMPASS_MARKS, OptionId, Pinned, Tile, TileOption, identifier, mate};
pub use topology::{Contact, Grid, Link, Side, Size, Topology};
pub use weights::quantize;
pub(crate) use weights::{PAINT_WEIGHT_LIMIT, divisor, fit_below, halve};
