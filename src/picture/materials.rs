//! Sorts a set's sockets into materials. One is the background, some are lines such as pipes and
//! roads, and the rest are areas such as water or the inside of a building.

use indexmap::IndexMap;

use super::color::{Color, FLOOR};
use crate::model::{OptionId, Output, Rules, Side};

/// The material of open air or bare ground.
pub const BACKGROUND: usize = 0;

/// What touches one side of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// A line of this material leaves through the middle of the side.
    Line(usize),
    /// The materials of the side's two halves, clockwise.
    Area([usize; 2]),
}

/// What the options say about one material.
#[derive(Clone, Copy, Default)]
struct Evidence {
    sides: usize,
    /// It is half of a lopsided socket.
    has_border: bool,
    /// Some option has it on two opposite sides, and not on the two between.
    runs_through: bool,
    /// An option that has it on all four sides.
    plain_option: Option<OptionId>,
    /// Some option has another material running between it and the background.
    is_outlined: bool,
    /// An empty tile in a stack shows it.
    is_air: bool,
    is_line: bool,
}

/// By name, with the background first.
pub struct Materials<'a>(IndexMap<&'a str, Evidence>);

impl<'a> Materials<'a> {
    pub fn of(rules: &Rules, sockets: &'a [Vec<String>]) -> Self {
        let mut found: IndexMap<&str, Evidence> = IndexMap::new();
        for (option, sockets) in sockets.iter().enumerate() {
            for (side, socket) in sockets.iter().enumerate() {
                let same = |turns: usize| side < 4 && sockets[(side + turns) % 4] == *socket;
                let [before, after] = halves(socket);
                for name in [before, after] {
                    let evidence = found.entry(name).or_default();
                    evidence.sides += 1;
                    evidence.is_air |=
                        rules.shape.layered && rules.tile_of(option as OptionId).empty;
                    evidence.has_border |= before != after;
                    evidence.runs_through |= same(2) && !same(1) && !same(3);
                    if before == after && (1..4).all(same) {
                        evidence.plain_option.get_or_insert(option as OptionId);
                    }
                }
            }
        }
        let likeliest = found
            .iter()
            .enumerate()
            .max_by_key(|(_, (name, evidence))| background_rank(rules, name, evidence));
        if let Some((index, _)) = likeliest {
            found.move_index(index, BACKGROUND);
        }
        // Any other name for open air is the background too.
        let mut is_first = true;
        found.retain(|name, evidence| {
            std::mem::take(&mut is_first) || !(*name == "-" || evidence.is_air)
        });
        let background = found.first().map(|(name, _)| *name);
        for sockets in sockets.iter().filter(|sockets| !sockets.is_empty()) {
            for side in 0..4 {
                let [own, right, across, left] =
                    [0, 1, 2, 3].map(|turns| &sockets[(side + turns) % 4]);
                if Some(across.as_str()) == background
                    && left == right
                    && left != own
                    && left != across
                {
                    found.entry(halves(own)[0]).or_default().is_outlined = true;
                }
            }
        }
        let is_terrain = found.values().any(|evidence| evidence.has_border);
        let is_network = matches!(rules.look.output, Output::Arms | Output::Curves)
            || background == Some("-") && !rules.shape.layered;
        for (name, evidence) in found.iter_mut().skip(1) {
            let is_filled = (is_terrain || evidence.is_outlined) && evidence.plain_option.is_some();
            evidence.is_line = match &rules.collapse().network {
                Some(network) if network.socket == *name => true,
                _ => !evidence.has_border && (is_network || evidence.runs_through && !is_filled),
            };
        }
        Self(found)
    }

    pub fn edge(&self, socket: &str) -> Edge {
        let halves = halves(socket).map(|name| self.0.get_index_of(name).unwrap_or(BACKGROUND));
        if halves[0] == halves[1] && self.0[halves[0]].is_line {
            Edge::Line(halves[0])
        } else {
            Edge::Area(halves)
        }
    }

    pub fn colors(&self, rules: &Rules, tile_colors: &[Color]) -> Vec<Color> {
        let has_areas = self.0.values().skip(1).any(|evidence| !evidence.is_line);
        let color = |(index, evidence): (usize, &Evidence)| {
            let plain = evidence
                .plain_option
                .filter(|&option| !rules.tile_of(option).empty);
            let given = plain.filter(|_| rules.look.colored);
            let given = given
                .map(|option| tile_colors[usize::from(rules.options[usize::from(option)].tile)]);
            match given {
                Some(color) if index != BACKGROUND => color,
                Some(color) if has_areas || !rules.has_sockets() => color,
                _ if index == BACKGROUND => FLOOR,
                _ if evidence.is_line => Color::series(index - 1),
                _ => Color::series(index - 1).mix(FLOOR, 0.4),
            }
        };
        let mut colors: Vec<_> = self.0.values().enumerate().map(color).collect();
        colors.resize(colors.len().max(1), FLOOR);
        colors
    }
}

/// Higher for a material that is more likely the background.
fn background_rank(rules: &Rules, name: &str, evidence: &Evidence) -> impl Ord + use<> {
    let borders = [Side::Up, Side::North].map(|side| rules.collapse().border(side.index()));
    let plain_tile = evidence.plain_option.map(|option| rules.tile_of(option));
    (
        (rules.collapse().network.as_ref()).is_none_or(|network| network.socket != name),
        name == "-",
        evidence.is_air,
        borders.map(|border| border.is_some_and(|border| border.socket == name)),
        plain_tile.map(|tile| tile.empty),
        evidence.sides,
    )
}

/// The two halves of a socket, without any compass marks.
fn halves(socket: &str) -> [&str; 2] {
    let socket = socket.split_once('@').map_or(socket, |(name, _)| name);
    socket.split_once('|').map_or([socket; 2], Into::into)
}
