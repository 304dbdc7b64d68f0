//! Which option may stand beside which.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::tile::OptionId;
use super::topology::Contact;

/// A set of options, with a bit for each option of the model.
pub type OptionMask = FixedBitSet;

/// The allowed pairs of options. They can be any relation, not just equal sockets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjacency {
    sides: usize,
    /// By the pair of sides, then by option. Empty for sides that never touch.
    rows: Vec<Vec<OptionMask>>,
}

impl Adjacency {
    /// Takes, for each contact that the grid has, the options that fit each option there.
    ///
    /// A contact and its reverse must agree.
    pub fn new<C: Into<Contact>>(
        sides: usize,
        contacts: impl IntoIterator<Item = (C, Vec<OptionMask>)>,
    ) -> Self {
        let mut rows = vec![Vec::new(); sides * sides];
        for (contact, fitting) in contacts {
            let Contact { side, back } = contact.into();
            rows[side * sides + back] = fitting;
        }
        Self { sides, rows }
    }

    fn place(&self, contact: Contact) -> usize {
        contact.side * self.sides + contact.back
    }

    fn row(&self, contact: impl Into<Contact>) -> &[OptionMask] {
        &self.rows[self.place(contact.into())]
    }

    /// Lets `other` stand across `contact` from `option`, and so the other way round.
    pub fn allow(&mut self, option: OptionId, contact: impl Into<Contact>, other: OptionId) {
        let contact = contact.into();
        for (own, contact, other) in [
            (option, contact, other),
            (other, contact.reversed(), option),
        ] {
            let place = self.place(contact);
            self.rows[place][usize::from(own)].insert(usize::from(other));
        }
    }

    /// The options that can stand across `contact` from `option`.
    pub fn fitting(&self, option: OptionId, contact: impl Into<Contact>) -> &OptionMask {
        &self.row(contact)[usize::from(option)]
    }

    /// Whether `other` can stand across `contact` from `option`.
    pub fn fits(&self, option: OptionId, contact: impl Into<Contact>, other: OptionId) -> bool {
        self.fitting(option, contact).contains(usize::from(other))
    }

    /// How many ordered pairs are allowed across `contact`.
    pub fn pairs(&self, contact: impl Into<Contact>) -> usize {
        self.row(contact).iter().map(|row| row.count_ones(..)).sum()
    }

    /// Groups the options that have the same partners across `contact`.
    pub fn faces(&self, contact: impl Into<Contact>) -> Faces {
        let mut numbers = FxHashMap::default();
        let mut faces = Faces::default();
        for (option, row) in self.row(contact).iter().enumerate() {
            let face = *numbers.entry(row.as_slice()).or_insert_with(|| {
                faces.first_option.push(option as OptionId);
                faces.first_option.len() as u16 - 1
            });
            faces.of_option.push(face);
        }
        faces
    }
}

/// The distinct ways in which options meet a neighbour on one side. Large sets have few.
#[derive(Clone, Debug, Default)]
pub struct Faces {
    /// The face of each option. Faces are numbered by first appearance.
    pub of_option: Vec<u16>,
    /// The first option that has each face.
    pub first_option: Vec<OptionId>,
}
