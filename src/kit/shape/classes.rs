//! Groups the sides that look alike.

use super::profile::Profile;

/// A class for each of some profiles, and for its reverse. Likeness spreads: two profiles that are
/// each like a third share its class.
pub struct Classes {
    /// The class of profile `n` at `2n`, and of its reverse at `2n + 1`. A class is its lowest such place.
    by_place: Vec<usize>,
}

impl Classes {
    pub fn new(profiles: &[Profile]) -> Self {
        let mut parents: Vec<usize> = (0..2 * profiles.len()).collect();
        let mut join = |one: usize, other: usize| {
            for pair in [[one, other], [one ^ 1, other ^ 1]] {
                let [one, other] = pair.map(|place| root(&mut parents, place));
                parents[one.max(other)] = one.min(other);
            }
        };
        let mut distinct: Vec<usize> = Vec::new();
        for (number, profile) in profiles.iter().enumerate() {
            if let Some(same) = distinct.iter().find(|&&other| profiles[other] == *profile) {
                join(2 * number, 2 * same);
                continue;
            }
            distinct.push(number);
            let reversed = profile.reversed();
            for &other in &distinct {
                for (place, own) in [(2 * number, profile), (2 * number + 1, &reversed)] {
                    if own.is_like(&profiles[other]) {
                        join(place, 2 * other);
                    }
                }
            }
        }
        let by_place = (0..parents.len())
            .map(|place| root(&mut parents, place))
            .collect();
        Self { by_place }
    }

    /// The class of the profile with this number.
    pub fn of(&self, profile: usize) -> usize {
        self.by_place[2 * profile]
    }

    /// The class that meets `class`. It is the same one unless the profiles are lopsided.
    pub fn mate(&self, class: usize) -> usize {
        self.by_place[class ^ 1]
    }
}

fn root(parents: &mut [usize], mut place: usize) -> usize {
    while parents[place] != place {
        parents[place] = parents[parents[place]];
        place = parents[place];
    }
    place
}
