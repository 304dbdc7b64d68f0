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
mod outline;
mod problem;
pub(crate) mod replay;
mod rules;
mod shapes;
mod srgb;
mod symmetry;
mod tile;
mod topology;
mod weights;

pub use channel::{ChannelError, Setting, Tweaks};
pub use collapse::{Order, Ties};
pub use layout::{Failure, FailureKind, Layout};
pub use problem::{Model, SizeError};

pub(crate) use adjacency::{Adjacency, Faces, OptionMask};
pub(crate) use channel::Channel;
pub(crate) use collapse::{Border, Collapse, Count, Ground, Layers, Network, Pin, Sample};
pub(crate) use controls::{Controls, Slider};
pub(crate) use digest::Digest;
pub(crate) use input::{FREE_NAME, Input, InputCell, LATTICE_TOLERANCE, MAX_FACTOR, Paint};
pub(crate) use layout::{Decision, NO_OPTION};
pub(crate) use limits::{
    CELL_RANGE, MAX_BUDGET, MAX_CELLS, MAX_OPTIONS, MAX_PLACEMENTS, MAX_SEED, MAX_SHARE, MAX_SIDE,
    MAX_WEIGHT, WEIGHT_ONE,
};
pub(crate) use look::{Attribute, AttributeValues, Image, Look, Output, Pixels, Plane};
pub(crate) use mesh::{Material, Mesh, Surface, Texture};
pub(crate) use problem::Settings;
pub(crate) use replay::REPLAY_VERSION;
pub(crate) use rules::{Generator, Method, Rules};
pub(crate) use shapes::Shapes;
pub(crate) use srgb::from_srgb;
pub(crate) use symmetry::{Pose, Poses, Shape};
pub(crate) use tile::{COMPASS_MARKS, OptionId, Pinned, Tile, TileOption, identifier, mate};
pub(crate) use topology::{Grid, Side, Size, Topology};
pub(crate) use weights::{PAINT_WEIGHT_LIMIT, divisor, fit_below, halve, quantize};
