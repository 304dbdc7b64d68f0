//! Reads from a set's sockets what its tiles should look like, since modules have no pictures.
//!
//! Each socket is a material. One is the background, some are lines such as pipes and roads, and
//! the rest are areas such as water or the inside of a building.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::classes::inferred_sockets;
use super::color::{Color, FLOOR};
use crate::model::{Kind, Model, Output, Rules, Side, TileId};

/// Names that stand for nothing at all.
const BLANK_NAMES: [&str; 7] = ["-", "air", "empty", "none", "void", "sky", "blank"];

/// The material of open air or bare ground.
pub const BACKGROUND: usize = 0;

/// How the tiles of a model look.
pub struct Style<'a> {
    pub model: &'a Model,
    /// For each oriented tile.
    pub looks: Vec<Look>,
    /// The colour of each material.
    pub materials: Vec<Color>,
    pub kind_colors: Vec<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// A line of this material leaves through the middle of the side.
    Line(usize),
    /// The materials of the side's two halves, clockwise.
    Area([usize; 2]),
}

pub struct Look {
    /// By side. A sample's patterns have none.
    pub edges: Vec<Edge>,
    pub color: Color,
    /// A dot that tells its kind from another with the same edges, or shows that it is counted.
    pub badge: Option<Color>,
    /// Whether it stands for no module.
    pub blank: bool,
}

impl Look {
    /// The material of the line that leaves through `side`.
    pub fn line(&self, side: usize) -> Option<usize> {
        match self.edges.get(side)? {
            Edge::Line(material) => Some(*material),
            Edge::Area(_) => None,
        }
    }

    /// The materials before and after a corner, clockwise. Corner 0 is the north-east.
    pub fn corner(&self, corner: usize) -> [usize; 2] {
        match (self.edges.get(corner), self.edges.get((corner + 1) % 4)) {
            (Some(Edge::Area([_, before])), Some(Edge::Area([after, _]))) => [*before, *after],
            (Some(Edge::Area([_, only])), _) | (_, Some(Edge::Area([only, _]))) => [*only; 2],
            _ => [BACKGROUND; 2],
        }
    }

    /// Whether there is an area on both sides of a corner.
    pub fn is_solid(&self, corner: usize) -> bool {
        !self.corner(corner).contains(&BACKGROUND)
    }

    /// Whether anything but background touches `side`.
    pub fn reaches(&self, side: usize) -> bool {
        let edge = self.edges.get(side);
        edge.is_some_and(|edge| *edge != Edge::Area([BACKGROUND; 2]))
    }

    /// The one material that it is made of, if it has no lines.
    pub fn plain(&self) -> Option<usize> {
        let [material, _] = self.corner(0);
        let mut sides = self.edges.iter().take(4);
        sides
            .all(|edge| *edge == Edge::Area([material; 2]))
            .then_some(material)
    }
}

impl<'a> Style<'a> {
    pub fn of(model: &'a Model) -> Self {
        let rules = &model.rules;
        let sockets = if rules.has_sockets() {
            rules
                .tiles
                .iter()
                .map(|tile| tile.sockets.clone())
                .collect()
        } else if rules.sample.is_some() {
            vec![Vec::new(); rules.tiles.len()]
        } else {
            inferred_sockets(rules)
        };
        let colors = kind_colors(rules);
        let materials = Materials::of(model, &sockets);
        let looks = rules.tiles.iter().zip(&sockets).map(|(tile, sockets)| {
            let kind = usize::from(tile.kind);
            Look {
                edges: sockets
                    .iter()
                    .map(|socket| materials.edge(socket))
                    .collect(),
                color: colors[kind],
                badge: None,
                blank: is_blank(&rules.kinds[kind]),
            }
        });
        let mut style = Self {
            model,
            looks: looks.collect(),
            materials: materials.colors(rules, &colors),
            kind_colors: colors,
        };
        style.add_badges();
        style
    }

    /// The colour of a line of `material` on a tile.
    pub fn line_color(&self, look: &Look, material: usize) -> Color {
        if self.model.rules.colored {
            look.color
        } else {
            self.materials[material]
        }
    }

    /// Of the kinds that share a set of edges, only the heaviest uncounted one goes without.
    fn add_badges(&mut self) {
        let rules = &self.model.rules;
        let rank = |kind: u16| {
            let uncounted = rules.kinds[usize::from(kind)].count.is_none();
            let weight = self.model.settings.weights.get(usize::from(kind));
            (uncounted, weight, std::cmp::Reverse(kind))
        };
        let mut usual = FxHashMap::default();
        for (look, tile) in self.looks.iter().zip(&rules.tiles) {
            let best = usual.entry(look.edges.clone()).or_insert(rank(tile.kind));
            *best = rank(tile.kind).max(*best);
        }
        for (look, tile) in self.looks.iter_mut().zip(&rules.tiles) {
            let kind = &rules.kinds[usize::from(tile.kind)];
            let is_variant = usual[&look.edges] != rank(tile.kind) && look.plain().is_none();
            if (kind.count.is_some() || is_variant) && rules.sample.is_none() {
                look.badge = Some(Color::from_linear(kind.color));
            }
        }
    }
}

fn is_blank(kind: &Kind) -> bool {
    kind.empty || BLANK_NAMES.contains(&kind.name.as_str())
}

/// The file's colours or, where it gives none, those that the names suggest.
fn kind_colors(rules: &Rules) -> Vec<Color> {
    let mut used = FxHashSet::default();
    let color = |kind: &Kind| {
        let suggested = Color::suggested_by(&kind.name).filter(|_| !rules.colored);
        // In 3D, shapes tell apart the kinds that share a colour.
        let suggested = suggested.filter(|&color| used.insert(color) || rules.is_3d());
        suggested.unwrap_or(Color::from_linear(kind.color))
    };
    rules.kinds.iter().map(color).collect()
}

/// What the tiles say about one material.
#[derive(Clone, Copy, Default)]
struct Evidence {
    sides: usize,
    /// It is half of a lopsided socket.
    has_border: bool,
    /// Some tile has it on two opposite sides, and not on the two between.
    runs_through: bool,
    /// A tile that has it on all four sides.
    plain_tile: Option<TileId>,
    is_line: bool,
}

/// By name, with the background first.
struct Materials<'a>(IndexMap<&'a str, Evidence>);

impl<'a> Materials<'a> {
    fn of(model: &Model, sockets: &'a [Vec<String>]) -> Self {
        let rules = &model.rules;
        let mut found: IndexMap<&str, Evidence> = IndexMap::new();
        for (tile, sockets) in sockets.iter().enumerate() {
            for (side, socket) in sockets.iter().enumerate() {
                let same = |turns: usize| side < 4 && sockets[(side + turns) % 4] == *socket;
                let [before, after] = halves(socket);
                for name in [before, after] {
                    let evidence = found.entry(name).or_default();
                    evidence.sides += 1;
                    evidence.has_border |= before != after;
                    evidence.runs_through |= same(2) && !same(1) && !same(3);
                    if before == after && (1..4).all(same) {
                        evidence.plain_tile.get_or_insert(tile as TileId);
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
        let is_network = matches!(rules.output, Output::Arms | Output::Curves)
            || found.contains_key("-") && !rules.is_3d();
        for (name, evidence) in found.iter_mut().skip(1) {
            evidence.is_line = match &rules.connect {
                Some(socket) if socket == name => true,
                _ => !evidence.has_border && (is_network || evidence.runs_through),
            };
        }
        Self(found)
    }

    fn edge(&self, socket: &str) -> Edge {
        let halves = halves(socket).map(|name| self.0.get_index_of(name).unwrap_or(BACKGROUND));
        if halves[0] == halves[1] && self.0[halves[0]].is_line {
            Edge::Line(halves[0])
        } else {
            Edge::Area(halves)
        }
    }

    fn colors(&self, rules: &Rules, kind_colors: &[Color]) -> Vec<Color> {
        let has_areas = self.0.values().skip(1).any(|evidence| !evidence.is_line);
        let mut used = FxHashSet::default();
        let color = |(index, (name, evidence)): (usize, (&&str, &Evidence))| {
            let plain = evidence
                .plain_tile
                .filter(|&tile| !is_blank(rules.kind_of(tile)));
            let given = plain.filter(|_| rules.colored);
            let given =
                given.map(|tile| kind_colors[usize::from(rules.tiles[usize::from(tile)].kind)]);
            let suggested = Color::suggested_by(name).filter(|&color| used.insert(color));
            match given.or(suggested) {
                Some(color) if index != BACKGROUND => color,
                Some(color) if plain.is_some() && (has_areas || !rules.has_sockets()) => color,
                _ if index == BACKGROUND => FLOOR,
                _ if evidence.is_line => Color::series(index - 1),
                _ => Color::series(index - 1).mix(FLOOR, 0.4),
            }
        };
        let mut colors: Vec<_> = self.0.iter().enumerate().map(color).collect();
        colors.resize(colors.len().max(1), FLOOR);
        colors
    }
}

/// Higher for a material that is more likely the background.
fn background_rank(rules: &Rules, name: &str, evidence: &Evidence) -> impl Ord + use<> {
    let borders = [Side::Up, Side::North].map(|side| &rules.border[side.index()]);
    let plain_kind = evidence.plain_tile.map(|tile| rules.kind_of(tile));
    (
        rules.connect.as_deref() != Some(name),
        name == "-",
        BLANK_NAMES.contains(&name),
        borders.map(|border| border.as_ref().is_some_and(|border| border.socket == name)),
        plain_kind.map(is_blank),
        evidence.sides,
    )
}

/// The two halves of a socket, without any compass marks.
fn halves(socket: &str) -> [&str; 2] {
    let socket = socket.split_once('@').map_or(socket, |(name, _)| name);
    socket.split_once('|').map_or([socket; 2], Into::into)
}
