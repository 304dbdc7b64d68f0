//! Geometry as the machine holds it: attributes as columns of words, named by interned strings.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::heap::Strings;
use crate::geo::{Attributes, Geometry, Groups, PrimitiveKind, TypeInfo, Values};
use crate::vex::builtin::Class;
use crate::vex::types::{Item, Type, Word, as_float};

#[derive(Clone, Default)]
pub(super) struct Mesh {
    /// One for each [`Class`]. The first attribute of points is `P`.
    tables: [Table; 4],
    pub kinds: Vec<PrimitiveKind>,
    /// The primitive and the point of each vertex.
    pub vertices: Vec<[u32; 2]>,
}

/// The elements of one class.
#[derive(Clone, Default)]
pub(super) struct Table {
    pub count: usize,
    /// The attributes by name, and the groups by [`group_key`].
    pub columns: IndexMap<Word, Column, FxBuildHasher>,
    /// What each new element takes.
    pub row_bytes: usize,
}

/// An attribute. Elements past the end of its data have its default.
#[derive(Clone)]
pub(super) struct Column {
    /// An int, a float or a string. `Void` for a kind that is only named.
    pub storage: Item,
    pub width: usize,
    pub is_array: bool,
    pub default: Vec<Word>,
    pub type_info: Option<TypeInfo>,
    /// The type of the first value that the wrangle set.
    pub written: Option<Type>,
    tuples: Vec<Word>,
    pub lists: Vec<Vec<Word>>,
}

impl Mesh {
    pub fn new(geometry: &Geometry, strings: &mut Strings) -> Self {
        let mut mesh = Self::default();
        for (number, primitive) in geometry.primitives.iter().enumerate() {
            mesh.kinds.push(primitive.kind);
            mesh.vertices
                .extend(primitive.points.iter().map(|&point| [number as u32, point]));
        }
        let mut positions = Column::of(Type::vector(3));
        positions.type_info = Some(TypeInfo::Point);
        positions.tuples = geometry
            .positions
            .iter()
            .flatten()
            .map(|&x| float_word(x.into()))
            .collect();
        mesh[Class::Point].add(strings.intern(b"P"), positions);
        let counts = [
            geometry.positions.len(),
            mesh.vertices.len(),
            mesh.kinds.len(),
            1,
        ];
        for (class, count) in Class::ALL.into_iter().zip(counts) {
            mesh[class].count = count;
            for (name, values) in geometry.attributes(class) {
                let column = Column {
                    type_info: geometry.type_info.get(class, name),
                    ..Column::load(values, strings)
                };
                mesh[class].add(strings.intern(name.as_bytes()), column);
            }
        }
        for (class, groups) in [
            (Class::Point, &geometry.point_groups),
            (Class::Primitive, &geometry.primitive_groups),
        ] {
            for (name, members) in groups {
                let column = Column {
                    tuples: members.iter().map(|&is_member| is_member.into()).collect(),
                    ..Column::of(Type::INT)
                };
                mesh[class].add(group_key(strings.intern(name.as_bytes())), column);
            }
        }
        mesh
    }

    /// The geometry, whose vertices must be in primitive order.
    pub fn into_geometry(mut self, strings: &Strings) -> Geometry {
        let mut geometry = Geometry::default();
        let mut rest = &self.vertices[..];
        for (number, &kind) in self.kinds.iter().enumerate() {
            let own;
            (own, rest) = rest.split_at(
                rest.iter()
                    .take_while(|vertex| vertex[0] == number as u32)
                    .count(),
            );
            geometry
                .primitives
                .push(kind, own.iter().map(|vertex| vertex[1]));
        }
        geometry.point_groups = self[Class::Point].take_groups(strings);
        geometry.primitive_groups = self[Class::Primitive].take_groups(strings);
        for class in Class::ALL {
            for (&name, column) in &self[class].columns {
                geometry
                    .type_info
                    .set(class, &strings.text(name), column.type_info);
            }
        }
        geometry.type_info.set(Class::Point, "P", None);
        [
            geometry.point_attributes,
            geometry.vertex_attributes,
            geometry.primitive_attributes,
            geometry.detail_attributes,
        ] = self.tables.map(|table| table.into_attributes(strings));
        if let Some(Values::Float { data, .. }) = geometry.point_attributes.shift_remove("P") {
            geometry.positions = data
                .as_chunks()
                .0
                .iter()
                .map(|position: &[f64; 3]| position.map(|x| x as f32))
                .collect();
        }
        geometry
    }
}

impl std::ops::Index<Class> for Mesh {
    type Output = Table;

    fn index(&self, class: Class) -> &Table {
        &self.tables[class as usize]
    }
}

impl std::ops::IndexMut<Class> for Mesh {
    fn index_mut(&mut self, class: Class) -> &mut Table {
        &mut self.tables[class as usize]
    }
}

impl Table {
    pub fn add(&mut self, name: Word, column: Column) {
        self.row_bytes += column.element_bytes();
        self.columns.insert(name, column);
    }

    pub fn element(&self, number: Word) -> Option<usize> {
        usize::try_from(number)
            .ok()
            .filter(|&number| number < self.count)
    }

    /// Keeps the listed elements, in that order.
    pub fn keep(&mut self, elements: &[usize]) {
        if elements.iter().copied().eq(0..self.count) {
            return;
        }
        self.count = elements.len();
        for column in self.columns.values_mut() {
            let kept = elements.iter().map(|&element| column.get(element));
            if column.is_array {
                column.lists = kept.map(<[Word]>::to_vec).collect();
            } else {
                column.tuples = kept.flatten().copied().collect();
            }
        }
    }

    pub fn attribute_names(&self) -> impl Iterator<Item = Word> {
        self.columns.keys().copied().filter(|&key| key >= 0)
    }

    fn take_groups(&mut self, strings: &Strings) -> Groups {
        let groups = self.columns.extract_if(.., |&key, _| key < 0);
        let convert = |(key, column): (Word, Column)| {
            let members = (0..self.count).map(|element| column.get(element)[0] != 0);
            (strings.text(name_of(key)).into_owned(), members.collect())
        };
        groups.map(convert).collect()
    }

    fn into_attributes(self, strings: &Strings) -> Attributes {
        let convert = |(name, column): (Word, Column)| {
            (
                strings.text(name).into_owned(),
                column.into_values(self.count, strings),
            )
        };
        self.columns.into_iter().map(convert).collect()
    }
}

impl Column {
    pub fn of(ty: Type) -> Self {
        Self::new(Self::storage_of(ty), ty.width(), ty.is_array)
    }

    pub fn storage_of(ty: Type) -> Item {
        if ty.holds_floats() {
            Item::Float
        } else {
            ty.item
        }
    }

    fn new(storage: Item, width: usize, is_array: bool) -> Self {
        let default = vec![0; if is_array { 0 } else { width }];
        Self {
            storage,
            width,
            is_array,
            default,
            type_info: None,
            written: None,
            tuples: Vec::new(),
            lists: Vec::new(),
        }
    }

    pub fn element_bytes(&self) -> usize {
        if self.is_array {
            size_of::<Vec<Word>>()
        } else {
            self.width * size_of::<Word>()
        }
    }

    pub fn get(&self, element: usize) -> &[Word] {
        let stored = match self.is_array {
            true => self.lists.get(element).map(Vec::as_slice),
            false => self
                .tuples
                .get(element * self.width..(element + 1) * self.width),
        };
        stored.unwrap_or(&self.default)
    }

    pub fn tuple_mut(&mut self, element: usize) -> &mut [Word] {
        self.fill(element + 1);
        &mut self.tuples[element * self.width..][..self.width]
    }

    pub fn list_mut(&mut self, element: usize) -> &mut Vec<Word> {
        self.fill(element + 1);
        &mut self.lists[element]
    }

    /// Whether values of type `ty` can be read and written here, if need be as other numbers.
    pub fn suits(&self, ty: Type) -> bool {
        self.storage != Item::Void
            && self.is_array == ty.is_array
            && (self.storage == Item::Text) == (ty.item == Item::Text)
    }

    /// Gives the first `count` elements their own values.
    pub fn fill(&mut self, count: usize) {
        if self.is_array {
            self.lists
                .resize_with(count.max(self.lists.len()), Vec::new);
        } else {
            while self.tuples.len() < count * self.width {
                self.tuples.extend(self.default.iter().copied());
            }
        }
    }

    fn load(values: &Values, strings: &mut Strings) -> Self {
        let floats = |data: &Vec<f64>| data.iter().copied().map(float_word).collect();
        let mut texts = |data: &Vec<String>| -> Vec<_> {
            data.iter()
                .map(|text| strings.intern(text.as_bytes()))
                .collect()
        };
        let tuples = |storage, width, tuples| Self {
            tuples,
            ..Self::new(storage, width, false)
        };
        let lists = |storage, width, lists| Self {
            lists,
            ..Self::new(storage, width, true)
        };
        match values {
            Values::Int { width, data } => tuples(Item::Int, *width, data.clone()),
            Values::Float { width, data } => tuples(Item::Float, *width, floats(data)),
            Values::Text { table, indices } => {
                let table = texts(table);
                let word = |&index: &u32| table.get(index as usize).copied().unwrap_or(0);
                tuples(Item::Text, 1, indices.iter().map(word).collect())
            }
            Values::IntArrays(data) => lists(Item::Int, 1, data.clone()),
            Values::FloatArrays { width, data } => {
                lists(Item::Float, *width, data.iter().map(floats).collect())
            }
            Values::TextArrays(data) => lists(Item::Text, 1, data.iter().map(texts).collect()),
            Values::Skipped => tuples(Item::Void, 0, Vec::new()),
        }
    }

    fn into_values(mut self, count: usize, strings: &Strings) -> Values {
        self.fill(count);
        let Self {
            width,
            tuples,
            lists,
            ..
        } = self;
        let floats = |words: Vec<Word>| words.into_iter().map(as_float).collect();
        let text = |word| strings.text(word).into_owned();
        match (self.storage, self.is_array) {
            (Item::Void, _) => Values::Skipped,
            (Item::Int, false) => Values::Int {
                width,
                data: tuples,
            },
            (Item::Int, true) => Values::IntArrays(lists),
            (Item::Text, false) => {
                let (mut table, mut places) = (Vec::new(), FxHashMap::default());
                let place = |&word: &Word| {
                    *places.entry(word).or_insert_with(|| {
                        table.push(text(word));
                        table.len() as u32 - 1
                    })
                };
                Values::Text {
                    indices: tuples.iter().map(place).collect(),
                    table,
                }
            }
            (Item::Text, true) => Values::TextArrays(
                lists
                    .into_iter()
                    .map(|list| list.into_iter().map(text).collect())
                    .collect(),
            ),
            (_, false) => Values::Float {
                width,
                data: floats(tuples),
            },
            (_, true) => Values::FloatArrays {
                width,
                data: lists.into_iter().map(floats).collect(),
            },
        }
    }
}

/// Whether an attribute or a group can have this name.
pub(super) fn is_name(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(|first| !first.is_ascii_digit())
        && bytes
            .iter()
            .all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// The key of the group `name`. A group is a column of 0 and 1, under a key that no string has.
pub(super) fn group_key(name: Word) -> Word {
    !name
}

/// The name of the attribute or group that has `key`.
pub(super) fn name_of(key: Word) -> Word {
    if key < 0 { !key } else { key }
}

fn float_word(value: f64) -> Word {
    value.to_bits() as Word
}
