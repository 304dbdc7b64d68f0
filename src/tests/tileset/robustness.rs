//! Files as people save them, files at the limits, and damaged files.

use std::fmt::Write;
use std::path::Path;

use crate::model::MAX_OPTIONS;
use crate::tileset;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{everything, gumin, model, save_and_load};

/// Each file's name and text.
fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let presets = tileset::presets()
        .iter()
        .filter(|preset| preset.files.is_empty())
        .map(|preset| ("my set.toml", preset.text));
    presets.chain([
        ("my set.toml", tileset::STARTER),
        ("my set.xml", gumin::SET),
    ])
}

#[test]
fn how_a_file_was_saved_makes_no_difference() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files() {
        let read =
            |bytes: &[u8]| everything(&save_and_load(folder.path(), name, bytes).unwrap().model);
        let marked = format!("\u{feff}{text}");
        let variants = [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "  \n\n").into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
        ];
        let clean = read(text.as_bytes());
        assert!(
            variants.iter().all(|variant| read(variant) == clean),
            "{text}"
        );
    }
}

#[test]
fn neither_order_nor_the_spelling_of_numbers_matters() {
    let one = model(
        "size = [8, 6]
         cell = 2
         never = [['a', 'b'], ['b', 'b']]
         pins = [{ at = [0, 0], tile = 'a', turn = 1 }, { at = [2, 2], tile = 'b' }]
         [tiles]
         a = { sockets = 'p p - -', weight = 2, rotate = [0, 90], count = [1, 9] }
         b = 'p - p -'",
    );
    let other = model(
        "pins = [{ tile = 'b', at = [2.0, 2] }, { turn = 1.0, at = [0, 0], tile = 'a' }]
         never = [['b', 'b'], ['b', 'a']]
         cell = 2.0
         size = [8.0, 6.0]
         tiles.b.sockets = ' p  - p - '
         tiles.a = { count = [1.0, 9], rotate = [90.0, 0], weight = 2.0, sockets = 'p p - -' }",
    );
    assert_eq!(everything(&one), everything(&other));
}

#[test]
fn the_limit_on_tiles_is_exact() {
    let mut text = String::from("[tiles]\n");
    for tile in 0..MAX_OPTIONS / 8 {
        writeln!(
            text,
            "t{tile} = {{ sockets = 'a{tile} b c -', mirror = true }}"
        )
        .unwrap();
    }
    assert_eq!(model(&text).rules.options.len(), MAX_OPTIONS);
    let error = tileset::parse_toml(&(text + "z = '-'"), Path::new(".")).unwrap_err();
    assert!(error.to_string().contains("limit of 4096 options"));
}

#[test]
fn a_noisy_sample_is_refused() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut row = || -> String {
        (0..100)
            .map(|_| char::from(b'a' + (rng.next_u32() % 8) as u8))
            .collect()
    };
    let rows: Vec<_> = (0..100).map(|_| row()).collect();
    let text = format!("[sample]\ntext = '''\n{}'''", rows.join("\n"));
    let error = tileset::parse_toml(&text, Path::new("."))
        .unwrap_err()
        .to_string();
    assert!(error.contains("more than 4096 patterns"));
    assert!(
        error.lines().count() < 20,
        "the message does not repeat the sample"
    );
}

#[test]
fn a_damaged_file_loads_or_gets_a_message() {
    const PIECES: [&str; 20] = [
        "",
        " ",
        "\n",
        "\r",
        "0",
        "-1",
        "9999999999",
        "1e99",
        "nan",
        "|",
        "@",
        "@N",
        "\"",
        "\\u0000",
        "[",
        "[]",
        "é",
        "\u{3000}",
        "true",
        "\u{1b}",
    ];
    let folder = tempfile::tempdir().unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut below = |limit: usize| rng.next_u32() as usize % limit;
    let (mut loaded, mut refused) = (0, 0);
    for (name, text) in files() {
        for _ in 0..400 {
            let mut text = text.to_owned();
            for _ in 0..=below(2) {
                let start = text.floor_char_boundary(below(text.len()));
                let end = text.ceil_char_boundary(start + below(3));
                text.replace_range(start..end, PIECES[below(PIECES.len())]);
            }
            match save_and_load(folder.path(), name, &text).map_err(|error| error.to_string()) {
                Ok(_) => loaded += 1,
                Err(message) => {
                    assert!(
                        message.contains(name) && !message.contains('\u{1b}'),
                        "{message}"
                    );
                    refused += 1;
                }
            }
        }
    }
    assert!(
        loaded > 400 && refused > 400,
        "{loaded} loaded, {refused} refused"
    );
}

#[test]
fn a_huge_file_is_refused_before_it_is_parsed() {
    let error = tileset::parse_toml(&"[".repeat(9 << 20), Path::new(".")).unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("larger than the limit of 8 MiB")
    );
}
