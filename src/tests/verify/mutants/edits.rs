//! One random edit to a wrangle: a constant, an operator or a deleted statement.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// Each operator, the longer ones first, and what may replace it.
const OPERATORS: [(&str, &[&str]); 23] = [
    ("++", &["--"]),
    ("--", &["++"]),
    ("+=", &["-=", "="]),
    ("-=", &["+=", "="]),
    ("*=", &["+=", "="]),
    ("|=", &["&=", "="]),
    ("&=", &["|=", "="]),
    ("^=", &["|=", "="]),
    ("==", &["!="]),
    ("!=", &["=="]),
    ("<=", &["<", ">"]),
    (">=", &[">", "<"]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("<", &["<=", ">"]),
    (">", &[">=", "<"]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("*", &["+"]),
    ("/", &["*"]),
    ("%", &["/"]),
    ("&", &["|"]),
    ("|", &["&"]),
];

/// Some bytes of a line, and their replacement.
type Edit = (Range<usize>, String);

/// The edit in words, and the edited text. Lines are equally likely, so that tables do not take most edits.
pub fn mutant(source: &str, random: &mut ChaCha8Rng) -> (String, String) {
    let mut lines: Vec<_> = source.lines().map(str::to_owned).collect();
    let edits_of = [constants, operators, statements]
        .choose(random)
        .copied()
        .unwrap();
    loop {
        let number = random.random_range(0..lines.len());
        if let Some((place, text)) = edits_of(&code(&lines[number])).choose(random) {
            let before = lines[number].clone();
            lines[number].replace_range(place.clone(), text);
            let edit = format!(
                "line {}: {} became {}",
                number + 1,
                before.trim(),
                lines[number].trim()
            );
            return (edit, lines.join("\n"));
        }
    }
}

/// `line` with its comment cut off, and with blanks for the bytes inside its strings.
fn code(line: &str) -> String {
    let blanked = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_owned(),
        _ => " ".repeat(part.len()),
    };
    let line = Vec::from_iter(line.split('"').enumerate().map(blanked)).join("\"");
    line.split("//").next().unwrap().trim_end().to_owned()
}

fn constants(code: &str) -> Vec<Edit> {
    let words =
        code.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_.".contains(letter));
    let (mut start, mut edits) = (0, Vec::new());
    for word in words {
        let others = match (word.parse::<i64>(), word.parse::<f64>()) {
            (Ok(whole), _) => vec![
                (whole + 1).to_string(),
                (whole - 1).to_string(),
                (whole * 2 + 2).to_string(),
            ],
            (_, Ok(real)) => vec![
                format!("{:?}", real + 1.0),
                format!("{:?}", real * 1.5 + 0.01),
            ],
            _ => Vec::new(),
        };
        edits.extend(
            others
                .into_iter()
                .map(|other| (start..start + word.len(), other)),
        );
        start += word.len() + 1;
    }
    edits
}

fn operators(code: &str) -> Vec<Edit> {
    let (mut start, mut edits) = (0, Vec::new());
    while start < code.len() {
        let found = OPERATORS
            .iter()
            .find(|(operator, _)| code[start..].starts_with(operator));
        let (operator, others) = found.copied().unwrap_or((" ", &[]));
        edits.extend(
            others
                .iter()
                .map(|&other| (start..start + operator.len(), other.to_owned())),
        );
        start += operator.len();
    }
    edits
}

fn statements(code: &str) -> Vec<Edit> {
    Vec::from_iter(
        code.ends_with(';')
            .then(|| (0..code.len(), "{}".to_owned())),
    )
}
