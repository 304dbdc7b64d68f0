//! Reads from a set's sockets what its options should look like where they have no mesh or picture.

use rustc_hash::FxHashMap;

use super::classes::inferred_sockets;
use super::color::{Color, FLOOR, INK};
use super::materials::{BACKGROUND, Edge, Materials};
use crate::model::Model;

/// How the options of a model look.
pub struct Style<'a> {
    pub model: &'a Model,
    /// For each option.
    pub looks: Vec<Appearance>,
    /// The colour of each material.
    pub materials: Vec<Color>,
    pub tile_colors: Vec<Color>,
}

/// How one option looks.
pub struct Appearance {
    /// By side. A sample's patterns have none.
    pub edges: Vec<Edge>,
    /// The material in a corner that has a line on both sides.
    inside_bend: usize,
    pub color: Color,
    /// A dot that tells its tile from another with the same edges, or shows that it is counted.
    pub badge: Option<Color>,
    /// Whether it stands for no module.
    pub blank: bool,
}

impl Appearance {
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
            (Some(&Edge::Area([first, before])), Some(&Edge::Area([after, last]))) => {
                // A lopsided socket says more about its half than a plain one does.
                match (first != before, after != last) {
                    (false, false) | (true, true) => [before, after],
                    _ if before == BACKGROUND || after == BACKGROUND => [BACKGROUND; 2],
                    (true, false) => [before; 2],
                    (false, true) => [after; 2],
                }
            }
            (Some(Edge::Area([_, only])), _) | (_, Some(Edge::Area([only, _]))) => [*only; 2],
            _ => [self.inside_bend; 2],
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
                .options
                .iter()
                .map(|option| option.sockets.clone())
                .collect()
        } else if rules.sample().is_some() {
            vec![Vec::new(); rules.options.len()]
        } else {
            inferred_sockets(rules)
        };
        let colors = Vec::from_iter(rules.look.colors.iter().copied().map(Color::from_linear));
        let materials = Materials::of(rules, &sockets);
        let looks = rules.options.iter().zip(&sockets).map(|(option, sockets)| {
            let tile = usize::from(option.tile);
            Appearance {
                edges: sockets
                    .iter()
                    .map(|socket| materials.edge(socket))
                    .collect(),
                color: colors[tile],
                inside_bend: BACKGROUND,
                badge: None,
                blank: rules.tiles[tile].empty,
            }
        });
        let mut style = Self {
            model,
            looks: looks.collect(),
            materials: materials.colors(rules, &colors),
            tile_colors: colors,
        };
        style.fill_bends();
        style.add_badges();
        style
    }

    /// Whether any tile has a mesh of its own.
    pub fn has_meshes(&self) -> bool {
        self.model.rules.look.modules.iter().any(Option::is_some)
    }

    /// Whether an option is a module that joins nothing and covers no area.
    pub fn stands_alone(&self, look: &Appearance) -> bool {
        look.plain() == Some(BACKGROUND)
            && self.materials[BACKGROUND] == FLOOR
            && self.model.rules.has_sockets()
            && !look.blank
    }

    /// The colour of an area of `material` on an option.
    pub fn area_color(&self, look: &Appearance, material: usize) -> Color {
        let rules = &self.model.rules;
        let own_color = rules.look.colored || rules.shape.layered;
        match self.materials[material] {
            _ if material != BACKGROUND && look.blank => FLOOR.mix(INK, 0.12),
            _ if material != BACKGROUND && rules.shape.layered => look.color,
            FLOOR => FLOOR,
            _ if own_color && look.plain().is_some() => look.color,
            color => color,
        }
    }

    /// The colour of a line of `material` on an option.
    pub fn line_color(&self, look: &Appearance, material: usize) -> Color {
        if self.model.rules.look.colored {
            look.color
        } else {
            self.materials[material]
        }
    }

    /// A line that runs between two areas, as a shore does, has them on either side of a bend too.
    fn fill_bends(&mut self) {
        let mut beyond = FxHashMap::default();
        for (look, side) in self
            .looks
            .iter()
            .flat_map(|look| (0..4).map(move |side| (look, side)))
        {
            let Some(line) = look
                .line(side)
                .filter(|_| look.line(side) == look.line(side ^ 2))
            else {
                continue;
            };
            let flanks = match [1, 3].map(|turns| look.edges[(side + turns) % 4]) {
                [Edge::Area([right, _]), Edge::Area([left, _])] => [right, left],
                [Edge::Area([right, _]), _] if right != BACKGROUND => [right, BACKGROUND],
                _ => continue,
            };
            beyond.entry((line, flanks[0])).or_insert(flanks[1]);
            beyond.entry((line, flanks[1])).or_insert(flanks[0]);
        }
        for look in &mut self.looks {
            let inside = (0..4).find_map(|corner| {
                let line = look
                    .line(corner)
                    .filter(|_| look.line((corner + 1) % 4).is_some())?;
                beyond.get(&(line, look.corner(corner ^ 2)[0]))
            });
            look.inside_bend = inside.copied().unwrap_or(BACKGROUND);
        }
    }

    /// Of the tiles that share a set of edges, only the heaviest uncounted one goes without.
    fn add_badges(&mut self) {
        let rules = &self.model.rules;
        let rank = |tile: u16| {
            let uncounted = rules.collapse().count(tile).is_none();
            let weight = self.model.settings.weights.get(usize::from(tile));
            (uncounted, weight, std::cmp::Reverse(tile))
        };
        let mut usual = FxHashMap::default();
        for (look, option) in self.looks.iter().zip(&rules.options) {
            let best = usual.entry(look.edges.clone()).or_insert(rank(option.tile));
            *best = rank(option.tile).max(*best);
        }
        let mut badged = indexmap::IndexSet::new();
        for (look, option) in self.looks.iter_mut().zip(&rules.options) {
            let is_variant = usual[&look.edges] != rank(option.tile) && look.plain().is_none();
            if (rules.collapse().count(option.tile).is_some() || is_variant)
                && rules.sample().is_none()
            {
                let own = Color::series(2 + badged.insert_full(option.tile).0);
                look.badge = Some(if rules.look.colored { look.color } else { own });
            }
        }
    }
}
