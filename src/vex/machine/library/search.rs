//! Questions that look through a whole input. Each is charged by the elements that it looks at.

use glam::DVec3;
use indexmap::IndexSet;

use crate::vex::builtin::{Bound, Class, Search};
use crate::vex::bytecode::Operand;
use crate::vex::machine::state::Machine;
use crate::vex::machine::stop::{Result, Stop};
use crate::vex::types::{Item, Type, Word};

impl Machine<'_> {
    pub(super) fn search(
        &mut self,
        question: Search,
        arguments: &[Operand],
        result: Operand,
    ) -> Result {
        let (found, which) = match question {
            Search::Bounds(class, bound) => return self.bound(class, bound, arguments, result),
            Search::Distinct => return self.distinct_values(arguments, result),
            Search::NearPoints => (self.near_points(arguments, result.ty.is_array)?, None),
            Search::Value | Search::ValueCount => {
                (self.elements_with_value(arguments)?, arguments.get(4))
            }
        };
        if question == Search::ValueCount {
            return self.give(result, found.len() as Word);
        }
        if result.ty.is_array {
            return self.give_array(result, &found);
        }
        let which = which.map_or(0, |&which| self.word(which));
        self.give(result, found.get(which as usize).copied().unwrap_or(-1))
    }

    /// The nearest points first.
    fn near_points(&mut self, arguments: &[Operand], is_list: bool) -> Result<Vec<Word>> {
        let (group, rest) = split_group(arguments);
        let count = self
            .connected(arguments[0])
            .map_or(0, |mesh| mesh[Class::Point].count);
        let points = self.members(Class::Point, group, 0..count)?;
        self.surcharge(4 * count)?;
        let target = DVec3::from_slice(&self.floats(rest[0]));
        let reach = rest
            .get(1)
            .map_or(f64::INFINITY, |&reach| self.floats(reach)[0]);
        let most = match rest.get(2).map(|&most| self.word(most)) {
            _ if reach < 0.0 => {
                return Err(Stop::Lacks("a search with a negative distance".into()));
            }
            Some(..1) => return Err(Stop::Lacks("a search for fewer than one point".into())),
            Some(most) => most as usize,
            None if is_list => count,
            None => 1,
        };
        let mut near: Vec<_> = points
            .into_iter()
            .map(|point| (self.input.position(point).distance(target), point as Word))
            .filter(|&(distance, _)| distance <= reach)
            .collect();
        let order = |a: &(f64, Word), b: &(f64, Word)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        // One more than is wanted shows a tie for the last place.
        if most < near.len() {
            near.select_nth_unstable_by(most, order);
            near.truncate(most + 1);
        }
        near.sort_unstable_by(order);
        if near.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            self.unknown("the order of points that are equally near; here it is ascending");
        }
        Ok(near.iter().take(most).map(|&(_, point)| point).collect())
    }

    fn elements_with_value(&mut self, arguments: &[Operand]) -> Result<Vec<Word>> {
        let (mesh, mut rest) = (self.connected(arguments[0]), &arguments[1..]);
        let class = self.class(None, &mut rest)?;
        let (name, value) = (self.word(rest[0]), self.word(rest[1]));
        let table = mesh.as_ref().map(|mesh| &mesh[class]);
        let Some((table, column)) =
            table.and_then(|table| Some((table, table.columns.get(&name)?)))
        else {
            return Ok(Vec::new());
        };
        if column.storage != rest[1].ty.item || column.width != 1 || column.is_array {
            return Err(self.lacks("a search for a value of another type than that of", name));
        }
        self.surcharge(table.count)?;
        let elements = (0..table.count).filter(|&element| column.get(element) == [value]);
        Ok(elements.map(|element| element as Word).collect())
    }

    fn distinct_values(&mut self, arguments: &[Operand], result: Operand) -> Result {
        let (mesh, mut rest) = (self.connected(arguments[0]), &arguments[1..]);
        let (class, name) = (self.class(None, &mut rest)?, self.word(rest[0]));
        let mut values = IndexSet::new();
        if let Some(table) = mesh.as_ref().map(|mesh| &mesh[class])
            && let Some(column) = table.columns.get(&name)
        {
            let suits = matches!(column.storage, Item::Int | Item::Text)
                && (!result.ty.is_array || column.storage == result.ty.item);
            if !suits || column.width != 1 || column.is_array {
                return Err(
                    self.lacks("listing the values, as another type than its own, of", name)
                );
            }
            self.surcharge(10 * table.count)?;
            values.extend((0..table.count).map(|element| column.get(element)[0]));
        } else {
            self.unknown("the values of an attribute that does not exist");
        }
        if !result.ty.is_array {
            return self.give(result, values.len() as Word);
        }
        if values.len() > 1 {
            self.unknown("the order of these values; here it is that of the elements");
        }
        self.give_array(result, &Vec::from_iter(values))
    }

    /// The least and the greatest corner of the box round the members of `group`.
    fn corners(&mut self, class: Class, group: Option<Operand>) -> Result<Option<[DVec3; 2]>> {
        if group.is_none_or(|group| self.word(group) == 0) {
            return Ok(self.input.bounds);
        }
        let mut points = self.members(class, group, 0..self.input.mesh[class].count)?;
        if class == Class::Primitive {
            let vertices = points
                .iter()
                .flat_map(|&primitive| self.input.vertices_in(primitive as Word));
            points = vertices
                .map(|vertex| self.input.mesh.vertices[vertex][1] as usize)
                .collect();
        }
        self.surcharge(4 * points.len())?;
        let boxes = points
            .into_iter()
            .map(|point| [self.input.position(point); 2]);
        Ok(boxes.reduce(|[min, max], [next, _]| [min.min(next), max.max(next)]))
    }

    fn bound(
        &mut self,
        class: Class,
        bound: Bound,
        arguments: &[Operand],
        result: Operand,
    ) -> Result {
        let (group, rest) = split_group(arguments);
        let bounds = self
            .connected(arguments[0])
            .and(self.corners(class, group)?);
        if bounds.is_none() {
            self.unknown("the box round no points");
        } else if class == Class::Primitive && self.input.has_other_primitives {
            return Err(Stop::Lacks(
                "the box round primitives other than polygons".into(),
            ));
        }
        let [min, max] = bounds.unwrap_or_default();
        let vector = match bound {
            Bound::Corners => {
                self.give_floats(rest[0], min.to_array())?;
                return self.give_floats(rest[1], max.to_array());
            }
            Bound::Min => min,
            Bound::Max => max,
            Bound::Size => max - min,
            Bound::Center => min.midpoint(max),
            Bound::Relative => {
                let is_flat = min.cmpeq(max);
                if is_flat.any() {
                    self.unknown("a place in a box that has no thickness; here it is 0");
                }
                let place = DVec3::from_slice(&self.floats(rest[0]));
                DVec3::select(is_flat, DVec3::ZERO, (place - min) / (max - min))
            }
        };
        self.give_floats(result, vector.to_array())
    }
}

/// The group that may follow the input, and the arguments after that.
fn split_group(arguments: &[Operand]) -> (Option<Operand>, &[Operand]) {
    match &arguments[1..] {
        [group, rest @ ..] if group.ty == Type::TEXT => (Some(*group), rest),
        rest => (None, rest),
    }
}
