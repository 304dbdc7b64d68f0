//! One socket: how it is written, how it turns and what it meets.

use std::fmt;

use super::draft::check_name;
use super::error::{Checked, Span, problem, quote};
use super::pose::move_bearing;
use super::value::At;
use crate::model::{COMPASS_MARKS, Pose, Side, mate};

/// The socket of a side that nothing passes through.
pub const CLOSED: &str = "-";

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Socket {
    /// All but its compass marks. The parts of a lopsided one are in clockwise order.
    pub name: String,
    /// A bit for the bearing of each compass mark.
    marks: u8,
}

impl Socket {
    /// A socket that is the same from every direction.
    pub fn plain(name: &str) -> Self {
        let name = name.to_owned();
        Self { name, marks: 0 }
    }

    /// Reads one word as the socket of `side`.
    pub fn parse(word: &str, span: &Span, side: Side) -> Checked<Self> {
        check_name("a socket", word, span)?;
        let fault =
            |what: &str, help: &str| Err(problem(span, format!("{} {what}", quote(word)), help));
        if word.ends_with(',') {
            return fault("ends in a comma", "only spaces go between sockets");
        }
        if matches!(word, "\u{2013}" | "\u{2014}" | "\u{2212}") {
            return fault("is a typographic dash", "a closed side is the plain `-`");
        }
        let is_vertical = side.axis() == 1;
        let (name, marks) = match word
            .rsplit_once('@')
            .map(|(name, marks)| (name, parse_marks(marks)))
        {
            Some((name, Some(marks))) if is_vertical => (name, marks),
            Some((_, Some(_))) => {
                let what = format!("has compass marks, but faces {}", side.name());
                return fault(&what, "marks are for up and down; a lopsided side is `a|b`");
            }
            Some((_, None)) if is_vertical => {
                let help = "the marks are N, NE, E, SE, S, SW, W and NW, as in `beam@N,S`";
                return fault("has an unknown compass mark", help);
            }
            _ => (word, 0),
        };
        if is_vertical && name.contains('|') {
            let what = format!("is lopsided, but faces {}", side.name());
            return fault(&what, "up and down take compass marks, as in `wall@N`");
        }
        if name.split('|').any(str::is_empty) {
            return fault(
                "lacks a name",
                "write `a|b` or `wall@N` with no spaces; `-` is a closed side",
            );
        }
        let name = name.to_owned();
        Ok(Self { name, marks })
    }

    /// Reads a word of a rule, which can speak of the socket of any of `sides`.
    pub fn parse_for_any(word: &At<String>, sides: &[Side]) -> Checked<At<Self>> {
        let parse = |side| Self::parse(word.trim(), &word.span, side);
        let socket = parse(Side::North).or_else(|error| match sides.get(Side::Up.index()) {
            Some(&up) => parse(up),
            None => Err(error),
        });
        Ok(word.holding(socket?))
    }

    /// The socket once its tile is in `pose`.
    pub fn posed(&self, pose: Pose) -> Self {
        let mut posed = if pose.mirrored {
            self.mate()
        } else {
            self.clone()
        };
        posed.marks = self
            .bearings()
            .map(|bearing| 1 << move_bearing(pose, bearing))
            .sum();
        posed
    }

    /// The socket that it meets.
    pub fn mate(&self) -> Self {
        Self {
            name: mate(&self.name),
            marks: self.marks,
        }
    }

    fn bearings(&self) -> impl Iterator<Item = u8> {
        (0..8).filter(|bearing| self.marks >> bearing & 1 == 1)
    }
}

impl fmt::Display for Socket {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)?;
        for (place, bearing) in self.bearings().enumerate() {
            let before = if place == 0 { '@' } else { ',' };
            write!(formatter, "{before}{}", COMPASS_MARKS[usize::from(bearing)])?;
        }
        Ok(())
    }
}

fn parse_marks(text: &str) -> Option<u8> {
    text.split(',').try_fold(0, |marks, mark| {
        let bearing = COMPASS_MARKS
            .iter()
            .position(|known| known.eq_ignore_ascii_case(mark))?;
        Some(marks | 1 << bearing)
    })
}
