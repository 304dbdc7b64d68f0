//! Drawings as text.

use crate::model::NO_OPTION;
use crate::picture::terminal::{self, Screen};

use super::{AWKWARD, PIPES, filled, model, preset, solved};
use crate::tests::support::snapshot;

const PLAIN: Screen = Screen {
    width: 80,
    height: 24,
    color: false,
};

const HUTS: &str = r#"
size = [6, 2, 4]
border = { sides = "air", up = "air" }
[tiles]
air = { sockets = "air", empty = true }
corner = "air air air|in in|air wall@NE wall@NE"
roof = { sockets = "air air air|top top|air air wall@NE", layers = [1, 1] }
"#;

const STRIPES: &str = r##"
size = [8, 4]
[sample]
n = 2
wrap = true
legend = { "#" = "wall", "." = "floor", "~" = "water" }
text = "#..~\n#..~"
"##;

#[test]
fn each_kind_of_model_is_pinned() {
    let drawings = [
        preset("connectors"),
        preset("dungeon"),
        model(HUTS),
        model(STRIPES),
    ]
    .map(|model| {
        let (model, layout) = solved(model);
        terminal::layout(&model, &layout, PLAIN)
    });
    snapshot("picture_terminal", &drawings.join("\n"));
}

#[test]
fn a_comparison_is_cropped_round_its_first_mark() {
    let (model, expected) = filled(model(PIPES), &[50, 50]);
    let mut actual = expected.clone();
    let marked = [40 * 50 + 30, 41 * 50 + 31];
    actual.options[marked[0]] = 5;
    actual.options[marked[1]] = NO_OPTION;
    let screen = Screen {
        width: 40,
        height: 8,
        ..PLAIN
    };
    let comparison = super::side_by_side(&expected, &actual, &marked);
    snapshot(
        "picture_terminal_comparison",
        &terminal::comparison(&model, &comparison, screen),
    );
}

#[test]
fn drawings_fit_any_screen() {
    for model in ["connectors", "dungeon", "grove", "village"]
        .map(preset)
        .into_iter()
        .chain([model(AWKWARD)])
    {
        let (model, layout) = solved(model);
        let comparison = super::side_by_side(&layout, &layout, &[4]);
        for width in [0, 1, 7, 20, 79, 300, usize::MAX] {
            for height in [5, 6, 13, 24, 100, usize::MAX] {
                let screen = Screen {
                    width,
                    height,
                    color: true,
                };
                for text in [
                    terminal::layout(&model, &layout, screen),
                    terminal::comparison(&model, &comparison, screen),
                ] {
                    assert!(text.lines().count() <= height, "{screen:?}\n{text}");
                    let fits = |line| console::measure_text_width(line) <= width;
                    assert!(text.lines().all(fits), "{screen:?}\n{text}");
                }
            }
        }
    }
}

#[test]
fn only_colour_puts_escapes_in_the_text() {
    let (awkward, layout) = solved(model(AWKWARD));
    let text = terminal::layout(&awkward, &layout, PLAIN);
    assert!(
        text.contains("\\u{1b}[2J道") && !text.contains('\x1b'),
        "{text}"
    );

    let (model, layout) = solved(model(PIPES));
    let colored = terminal::layout(
        &model,
        &layout,
        Screen {
            color: true,
            ..PLAIN
        },
    );
    assert!(colored.contains("\x1b[0;38;5;208m"));
    assert_eq!(
        console::strip_ansi_codes(&colored),
        terminal::layout(&model, &layout, PLAIN)
    );
}
