//! Users' text on its way in from a file and out to a terminal.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

/// The largest tile set or wrangle that is read, in bytes.
pub const MAX_SOURCE_BYTES: u64 = 64 << 20;

/// Reads a tile set or a wrangle.
pub fn read(path: &Path) -> io::Result<String> {
    decode(&read_bytes(path, MAX_SOURCE_BYTES)?)
}

/// Reads a file of at most `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("larger than the limit of {} MiB", limit >> 20));
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    let mut text = String::with_capacity(bytes.len());
    DecodeReaderBytes::new(bytes).read_to_string(&mut text)?;
    Ok(text)
}

/// The one of `known` that is spelt most like `name`, however unlike that is. The first wins a tie.
pub fn nearest<'a, S: AsRef<str> + ?Sized>(
    name: &str,
    known: impl IntoIterator<Item = &'a S>,
) -> Option<&'a S> {
    (known.into_iter()).min_by_key(|known| distance(name, known.as_ref()))
}

/// The [`nearest`] of `known`, if it is near enough for `name` to be a slip for it.
pub fn meant<'a, S: AsRef<str> + ?Sized>(
    name: &str,
    known: impl IntoIterator<Item = &'a S>,
) -> Option<&'a S> {
    let reach = clip(name).chars().count().div_ceil(3);
    nearest(name, known).filter(|nearest| distance(name, nearest.as_ref()) <= reach)
}

/// The slips of the hand between two names, not counting case.
pub fn distance(one: &str, other: &str) -> usize {
    strsim::osa_distance(&clip(one).to_lowercase(), &clip(other).to_lowercase())
}

/// As much of a name as is worth comparing or quoting.
pub fn clip(name: &str) -> &str {
    &name[..name.floor_char_boundary(64)]
}

/// The `shown` items, and then `and 3 more` if there are `total` in all.
pub fn and_more(shown: impl IntoIterator<Item = impl ToString>, total: usize) -> Vec<String> {
    let mut items: Vec<_> = shown.into_iter().map(|item| item.to_string()).collect();
    if total > items.len() {
        items.push(format!("and {} more", total - items.len()));
    }
    items
}

/// At most `most` of `items` on one line: `a, b, and 3 more`.
pub fn list<I>(items: I, most: usize) -> String
where
    I: IntoIterator<Item: ToString, IntoIter: ExactSizeIterator>,
{
    let items = items.into_iter();
    let total = items.len();
    and_more(items.take(most), total).join(", ")
}

/// Escapes control characters, so that a name cannot steer the terminal that shows it.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    Cow::Owned(escaped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_guessed_and_another_word_is_not() {
        let known = ["road", "tree", "trees"];
        assert_eq!(meant("Tere", known), Some("tree"));
        assert_eq!(meant("castle", known), None);
        assert_eq!(nearest("roadside", known), Some("road"));
    }

    #[test]
    fn a_list_counts_what_it_leaves_out() {
        assert_eq!(list(["a", "b"], 2), "a, b");
        assert_eq!(list(["a", "b", "c", "d", "e"], 2), "a, b, and 3 more");
    }
}
