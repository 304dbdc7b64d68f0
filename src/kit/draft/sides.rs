//! Names the sockets of the sides, and finds those that nearly match.

use std::cmp::Reverse;

use indexmap::IndexMap;

use crate::kit::shape::{Classes, Profile};
use crate::model::mate;

/// The socket of a side that no geometry reaches.
pub const CLOSED: &str = "-";
/// The largest share of their width in which two sockets differ, for a merge to be suggested.
const MOST_DIFFERENCE: f32 = 0.5;

/// Two sockets that could be allowed to meet.
pub struct Merge {
    pub pair: [String; 2],
    /// The share of their width in which they differ.
    pub difference: f32,
}

/// The socket of each of `profiles`, and the likely merges, nearest first.
pub fn derive(
    profiles: &[Profile],
    letters: &mut impl Iterator<Item = String>,
) -> (Vec<String>, Vec<Merge>) {
    let classes = Classes::new(profiles);
    let mut members: IndexMap<usize, Vec<&Profile>> = IndexMap::new();
    for (number, profile) in profiles.iter().enumerate() {
        members.entry(classes.of(number)).or_default().push(profile);
    }
    members.sort_by_cached_key(|_, sides| Reverse(sides.len()));
    let (even, lopsided): (Vec<_>, Vec<_>) =
        (members.iter()).partition(|(class, _)| classes.mate(**class) == **class);
    let mut fresh = || letters.next().unwrap_or_default();
    let mut names: IndexMap<usize, String> = IndexMap::new();
    for (class, sides) in &even {
        let is_closed = sides.iter().any(|side| side.is_empty());
        names.insert(**class, if is_closed { CLOSED.into() } else { fresh() });
    }
    for (&class, sides) in lopsided {
        if names.contains_key(&class) {
            continue;
        }
        // A side that runs from one even socket to another is named after the two.
        let ends = [sides[0].start(), sides[0].reversed().start()].map(|end| {
            let like = even.iter().find(|(_, sides)| sides[0].is_like(&end));
            like.map(|(class, _)| &names[*class])
        });
        let joined = match ends {
            [Some(first), Some(last)] if first != last => Some(format!("{first}|{last}")),
            _ => None,
        };
        let unused = joined.filter(|joined| names.values().all(|name| name != joined));
        let name = unused.unwrap_or_else(|| format!("{0}1|{0}2", fresh()));
        names.extend([(classes.mate(class), mate(&name)), (class, name)]);
    }
    let sockets = (0..profiles.len()).map(|number| names[&classes.of(number)].clone());
    let examples = members
        .iter()
        .map(|(class, sides)| (names[class].as_str(), sides[0]));
    // A thin wall differs little from no wall, and yet must not end in the air.
    let open = examples.filter(|(name, _)| *name != CLOSED);
    (sockets.collect(), merges(&Vec::from_iter(open)))
}

/// For each socket, the commoner one that it comes nearest to meeting. `sockets` has the commonest first.
fn merges(sockets: &[(&str, &Profile)]) -> Vec<Merge> {
    let mut merges = Vec::new();
    for (place, &(name, profile)) in sockets.iter().enumerate() {
        let (wanted, commoner) = (profile.reversed(), &sockets[..place]);
        // A pair also holds for its mirror image, so the mate has had its turn.
        if commoner.iter().any(|(other, _)| *other == mate(name)) {
            continue;
        }
        let near = commoner.iter().map(|&(other, shown)| Merge {
            pair: [name.into(), other.into()],
            difference: wanted.difference(shown),
        });
        let nearest = near.min_by(|one, other| one.difference.total_cmp(&other.difference));
        merges.extend(nearest.filter(|merge| merge.difference <= MOST_DIFFERENCE));
    }
    merges.sort_by(|one, other| one.difference.total_cmp(&other.difference));
    merges
}

/// `a` to `z`, then `aa` and so on, without end.
pub fn letters() -> impl Iterator<Item = String> {
    (0usize..).map(|number| {
        let places = std::iter::successors(Some(number), |rest| (rest / 26).checked_sub(1));
        places
            .map(|rest| char::from(b'a' + (rest % 26) as u8))
            .collect()
    })
}
