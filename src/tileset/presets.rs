//! The tile sets that are compiled in. Each is an ordinary file of `tilesets/`.

/// A tile set that is loaded by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    /// What [`load`](super::load) takes.
    pub name: &'static str,
    /// What it makes, in a line.
    pub summary: &'static str,
    /// Its TOML file.
    pub text: &'static str,
    /// The path and the text of each file that its meshes need, from the folder of the TOML file.
    pub(crate) files: &'static [(&'static str, &'static str)],
}

/// A commented tile set to start from. It solves as it stands.
pub const STARTER: &str = include_str!("../../tilesets/starter.toml");

macro_rules! preset {
    ($name:literal, $summary:literal $(, $file:literal)*) => {
        Preset {
            name: $name,
            summary: $summary,
            text: include_str!(concat!("../../tilesets/", $name, ".toml")),
            files: &[$((
                concat!($name, "/", $file),
                include_str!(concat!("../../tilesets/", $name, "/", $file)),
            )),*],
        }
    };
}

/// Every preset, with the default first.
pub fn presets() -> &'static [Preset] {
    &[
        preset!(
            "connectors",
            "A circuit of sixteen connector tiles, drawn as arms"
        ),
        preset!("dungeon", "Corridors and rooms from fifteen pixel tiles"),
        preset!(
            "dungeon-scatter",
            "The same tiles placed at random, so that some edges mismatch"
        ),
        preset!(
            "village",
            "A 3D kit of timbered houses and trees, with its meshes",
            "village.mtl",
            "corner.obj",
            "door.obj",
            "eave.obj",
            "hip.obj",
            "nook.obj",
            "tree.obj",
            "valley.obj",
            "wall.obj"
        ),
        preset!("coast", "Islands from lopsided sockets and a mirrored tile"),
        preset!(
            "metro",
            "One rail network between pinned terminals, as curves"
        ),
        preset!("weave", "Threads of pixel tiles in a pattern that wraps"),
        preset!("grove", "Fruit trees learnt from a text sample"),
    ]
}
