//! Reading the inputs. No write shows here, because Houdini queues writes until the code ends.

use crate::vex::builtin::{Class, Read};
use crate::vex::bytecode::Operand;
use crate::vex::machine::mesh::{Column, Mesh};
use crate::vex::machine::state::Machine;
use crate::vex::machine::stop::Result;
use crate::vex::types::{Item, Type, WIDEST, Word, as_float};

impl Machine<'_> {
    pub(super) fn read(
        &mut self,
        question: Read,
        arguments: &[Operand],
        result: Operand,
    ) -> Result {
        let mesh = self.connected(arguments[0]);
        let mut rest = &arguments[1..];
        let class = match question {
            Read::Count(class) => {
                return self.give(result, mesh.map_or(0, |mesh| mesh[class].count as Word));
            }
            Read::Intrinsic => return self.intrinsic(mesh.as_deref(), self.word(rest[0]), result),
            Read::Class => {
                let lowest_first = [
                    (Class::Vertex, "vertex"),
                    (Class::Point, "point"),
                    (Class::Primitive, "prim"),
                    (Class::Detail, "detail"),
                ];
                let name = self.word(rest[0]);
                let found = mesh.and_then(|mesh| {
                    lowest_first
                        .into_iter()
                        .find(|&(class, _)| mesh[class].columns.contains_key(&name))
                });
                return self.give_text(result, found.map_or("", |(_, word)| word).as_bytes());
            }
            Read::Value(class) => class,
            Read::Has(class) | Read::Type(class) | Read::Size(class) | Read::TypeInfo(class) => {
                self.class(class, &mut rest)?
            }
        };
        let table = mesh.as_ref().map(|mesh| &mesh[class]);
        let name = self.word(rest[0]);
        let column = table.and_then(|table| table.columns.get(&name));
        if question != Read::Has(Some(class))
            && question != Read::Has(None)
            && column.is_some_and(|column| column.storage == Item::Void)
        {
            return Err(self.lacks("the type of the attribute", name));
        }
        match question {
            Read::Has(_) => self.give(result, column.is_some().into()),
            Read::Type(_) => self.give(result, column.map_or(-1, type_code)),
            Read::Size(_) => self.give(result, column.map_or(0, |column| column.width as Word)),
            Read::TypeInfo(_) => {
                let text = match column.map(|column| column.type_info) {
                    Some(Some(info)) => info.to_string(),
                    Some(None) => "none".into(),
                    None => String::new(),
                };
                self.give_text(result, text.as_bytes())
            }
            _ => {
                let number = if class == Class::Detail {
                    0
                } else {
                    self.word(rest[1])
                };
                let element = table.and_then(|table| table.element(number));
                let found = column
                    .zip(element)
                    .filter(|(column, _)| column.suits(result.ty));
                if let Some(&success) = rest.get(2) {
                    self.give(success, found.is_some().into())?;
                }
                self.give_attribute(found, result)
            }
        }
    }

    /// The intrinsics that count the elements of a class, or list its attributes.
    fn intrinsic(&mut self, mesh: Option<&Mesh>, name: Word, result: Operand) -> Result {
        let text = self.strings.text(name);
        let parts = (["point", "vertex", "primitive", "detail"]
            .into_iter()
            .zip(Class::ALL))
        .find_map(|(word, class)| Some((class, text.strip_prefix(word)?)));
        match parts {
            Some((class, "count")) if class != Class::Detail && result.ty == Type::INT => {
                self.give(result, mesh.map_or(0, |mesh| mesh[class].count as Word))
            }
            Some((class, "attributes")) if result.ty == Type::TEXT.array() => {
                let names = mesh.iter().flat_map(|mesh| mesh[class].attribute_names());
                let mut names: Vec<_> = names.collect();
                names.sort_by_key(|&name| self.strings.bytes(name));
                self.surcharge(20 * names.len())?;
                self.give_array(result, &names)
            }
            _ => Err(self.lacks(&format!("a {} from the intrinsic", result.ty), name)),
        }
    }

    pub(super) fn give_attribute(
        &mut self,
        found: Option<(&Column, usize)>,
        result: Operand,
    ) -> Result {
        let (storage, words) = found.map_or((Item::Void, &[][..]), |(column, element)| {
            (column.storage, column.get(element))
        });
        let (width, wanted) = (result.ty.width(), Column::storage_of(result.ty));
        if found.is_some_and(|(column, _)| {
            column.width < width || result.ty.is_array && width > 1 && column.width != width
        }) {
            self.unknown(format_args!(
                "reading an attribute of another size as {}",
                result.ty
            ));
        }
        if result.ty.is_array {
            let whole = &words[..words.len() - words.len() % width];
            let converted: Vec<_> = whole
                .iter()
                .map(|&word| self.convert(word, storage, wanted))
                .collect();
            return self.give_array(result, &converted);
        }
        let mut item = [0; WIDEST];
        for (converted, &word) in item.iter_mut().zip(words).take(width) {
            *converted = self.convert(word, storage, wanted);
        }
        self.give_item(result, item)
    }

    /// Converts between the storage of an attribute and that of a value, at the cook's precision.
    pub(super) fn convert(&mut self, word: Word, from: Item, to: Item) -> Word {
        match (from, to) {
            (Item::Int, Item::Int) => self.precision.wrap(word),
            (Item::Int, Item::Float) => self.precision.float(word as f64),
            (Item::Float, Item::Int) => self.truncate(as_float(word)),
            (Item::Float, Item::Float) => self.precision.float(as_float(word)),
            _ => word,
        }
    }
}

/// What `attribtype` gives.
fn type_code(column: &Column) -> Word {
    let single = [Type::INT, Type::FLOAT]
        .iter()
        .position(|ty| ty.item == column.storage)
        .unwrap_or(2);
    single as Word + if column.is_array { 3 } else { 0 }
}
