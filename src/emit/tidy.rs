//! Indents and wraps the emitted text, so that templates can be included at any depth.

const WIDTH: usize = 116;
const INDENT: &str = "\t";
const INDENT_WIDTH: usize = 4;

/// Indents by braces, wraps long lines after a comma or semicolon, and drops needless blank lines.
pub(super) fn tidy(text: &str) -> String {
    let (mut tidied, mut depth, mut is_spaced) = (String::with_capacity(text.len()), 0usize, false);
    for line in text.lines().map(str::trim) {
        if line.is_empty() {
            is_spaced = true;
            continue;
        }
        let closes = line.starts_with('}');
        if std::mem::take(&mut is_spaced) && !closes && !tidied.ends_with("{\n") {
            tidied.push('\n');
        }
        wrap(line, depth - usize::from(closes), &mut tidied);
        for (_, byte) in code(line) {
            depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
        }
    }
    tidied
}

fn wrap(line: &str, depth: usize, tidied: &mut String) {
    let is_vectors = line.contains("{{");
    let breaks = code(line)
        .filter(|&(at, _)| !is_vectors || line[..at].ends_with('}'))
        .filter(|&(_, byte)| matches!(byte, b',' | b';'))
        .map(|(at, _)| at + 1);
    let (mut start, mut last, mut indent) = (0, 0, depth);
    let mut push =
        |indent, part: &str| tidied.extend([&INDENT.repeat(indent), part.trim_start(), "\n"]);
    for end in breaks.chain([line.len()]) {
        if last > start && indent * INDENT_WIDTH + end - start > WIDTH && end > last {
            push(indent, &line[start..last]);
            (start, indent) = (last, depth + 1);
        }
        last = end;
    }
    push(indent, &line[start..]);
}

/// The bytes of a line that are in no string and no comment. A string of ours has no escapes.
fn code(line: &str) -> impl Iterator<Item = (usize, u8)> {
    let (length, mut in_string) = (
        if line.starts_with("//") {
            0
        } else {
            line.len()
        },
        false,
    );
    line.bytes()
        .take(length)
        .enumerate()
        .filter(move |&(_, byte)| {
            in_string ^= byte == b'"';
            !in_string
        })
}

#[cfg(test)]
mod tests {
    #[test]
    fn strings_and_comments_neither_indent_nor_break() {
        let long = format!("f(\"{}\", 2);", "a, { ".repeat(30));
        let text = format!("// {{\nif (a) {{\n\n{long}\n\n\nb;\n\n  }}");
        let wrapped = long.replace(" 2);", "\n\t\t2);");
        assert_eq!(
            super::tidy(&text),
            format!("// {{\nif (a) {{\n\t{wrapped}\n\n\tb;\n}}\n")
        );
    }
}
