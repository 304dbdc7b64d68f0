//! Inputs that make a search contradict, for tile sets that seldom do. The solver looks for them.

use crate::geo::Geometry;
use crate::model::{Setting, identifier};
use crate::verify::cases::dice::Dice;
use crate::verify::cases::draft::{Draft, Maker};
use crate::verify::cases::subject::{Scope, Subject, TANGLES};

/// Columns and rows. Only the last is wider than the box of a repair.
const SIZES: [[u32; 2]; TANGLES / 2] = [[5, 5], [8, 7], [9, 10], [17, 8]];
/// The most changes that are tried for one input.
const STEPS: usize = 200;
/// The trouble at which an input is hard enough.
const ENOUGH: usize = 24;

/// At each size, an input that has a layout and one that need not.
pub(super) const HARD_INPUT: Maker = Maker {
    feature: "restrictions that force repairs",
    scope: Scope::PlainInputs,
    odds: 5,
    variants: |subject| usize::from(subject.oracle.can_find_trouble()) * TANGLES,
    apply: |draft, variant, _| {
        let subject = draft.subject;
        // The input is hard for the file's own tiles and weights, and lies on its own cells.
        let keeps = |setting| matches!(setting, Setting::Seed | Setting::Budget);
        for channel in subject
            .channels
            .iter()
            .filter(|channel| !keeps(channel.setting))
        {
            draft.tweaks.remove(&channel.name);
        }
        let tweaks = std::mem::take(&mut draft.tweaks);
        *draft = blank(subject, variant);
        draft.tweaks.extend(tweaks);
        draft.input = Some(
            subject.tangles[variant]
                .get_or_init(|| climb(subject, variant))
                .clone(),
        );
    },
};

/// What one cell may hold.
#[derive(Clone, Copy, PartialEq)]
enum Restriction {
    Free,
    Pin(usize),
    /// A bit for each tile that is painted 0. The bits repeat after 64 tiles.
    Without(u64),
}

fn blank<'a>(subject: &'a Subject<'a>, variant: usize) -> Draft<'a> {
    let (mut draft, [x, z]) = (Draft::new(subject), SIZES[variant / 2]);
    draft.resize([x, subject.frame.size.y.min(3), z]);
    draft
}

/// Changes a few cells at a time, and keeps each change that leaves no less trouble.
fn climb<'a>(subject: &'a Subject<'a>, variant: usize) -> Geometry {
    let (mut dice, cells) = (
        Dice::new(variant as u64),
        blank(subject, variant).frame.size.cells(),
    );
    let paints = subject.channel(Setting::Weight(0)).is_some();
    let (mut best, mut most) = (vec![Restriction::Free; cells], None);
    for _ in 0..STEPS {
        let mut tried = best.clone();
        for _ in 0..=dice.below(1 + cells / 30) {
            tried[dice.below(cells)] = match dice.below(6) {
                0 => Restriction::Free,
                2.. if paints => Restriction::Without(dice.seed()),
                _ => Restriction::Pin(dice.below(subject.tiles.len())),
            };
        }
        let trouble = subject
            .oracle
            .trouble(&points(subject, variant, &tried), variant % 2 == 1);
        if trouble.is_some() && trouble >= most {
            (best, most) = (tried, trouble);
        }
        if most >= Some(ENOUGH) {
            break;
        }
    }
    points(subject, variant, &best)
}

fn points<'a>(subject: &'a Subject<'a>, variant: usize, cells: &[Restriction]) -> Geometry {
    let mut draft = blank(subject, variant);
    draft.add_names(|cell| match cells[cell] {
        Restriction::Pin(tile) => subject.tiles[tile].clone(),
        _ => String::new(),
    });
    for (tile, name) in subject.tiles.iter().enumerate() {
        let is_out = |cell: &Restriction| matches!(cell, Restriction::Without(bits) if bits >> (tile % 64) & 1 == 1);
        if cells.iter().any(is_out) {
            let mut factors = cells.iter().map(|cell| f32::from(!is_out(cell)));
            draft.add_floats(&format!("weight_{}", identifier(name)), 1, |_| {
                factors.next().unwrap_or(1.0)
            });
        }
    }
    draft.input.unwrap_or_default()
}
