//! PNG, SVG and GIF.

use std::sync::Arc;

use crate::model::{Failure, FailureKind, Image, NO_OPTION};
use crate::picture::{self, PictureFormat};
use crate::{solver, tileset};
use quick_xml::events::Event;

use super::pixels::Pixels;
use super::{AWKWARD, PIPES, filled, model, preset, solved};

/// Where a small flat layout starts in its picture, and the edge of a cell.
const MARGIN: usize = 24;
const CELL: usize = 64;

impl Pixels {
    /// The colour at `[x, y]` within a cell of a layout that is six cells wide.
    fn in_cell(&self, cell: usize, [x, y]: [usize; 2]) -> [u8; 3] {
        self.rgb[(MARGIN + cell / 6 * CELL + y) * self.width + MARGIN + cell % 6 * CELL + x]
    }

    /// Which sides of a cell have a bright line.
    fn open_sides(&self, cell: usize) -> [bool; 4] {
        [[32, 1], [62, 32], [32, 62], [1, 32]].map(|at| self.in_cell(cell, at).contains(&255))
    }
}

/// The names of an SVG's elements, and the text of its labels.
fn svg_parts(bytes: &[u8]) -> (Vec<String>, Vec<String>) {
    let mut reader = quick_xml::Reader::from_str(str::from_utf8(bytes).unwrap());
    let (mut elements, mut labels) = (Vec::new(), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                let name = tag.split(' ').next().unwrap().to_owned();
                if name == "text" {
                    let text = reader.read_text(tag.name()).unwrap();
                    assert!(!text.contains('<'));
                    labels.push(quick_xml::escape::unescape(&text).unwrap().into_owned());
                }
                elements.push(name);
            }
            Event::Eof => return (elements, labels),
            _ => {}
        }
    }
}

#[test]
fn endings_name_formats() {
    let format = |name: &str| PictureFormat::from_path(name.as_ref());
    assert_eq!(format("a.b.PNG"), Some(PictureFormat::Png));
    assert_eq!(format("a.gif"), Some(PictureFormat::Gif));
    assert_eq!(format("svg"), None);
}

#[test]
fn a_network_reaches_exactly_its_open_sides_and_holes_stay_blank() {
    let (model, mut layout) = solved(model(PIPES));
    layout.options[8] = NO_OPTION;
    let pixels = Pixels::of_png(&picture::layout(&model, &layout, PictureFormat::Png));
    for cell in 0..24 {
        let tile = layout
            .option(cell)
            .map(|tile| &model.rules.options[usize::from(tile)]);
        let open = [0, 1, 2, 3].map(|side| tile.is_some_and(|tile| tile.is_open(side)));
        assert_eq!(pixels.open_sides(cell), open, "cell {cell}");
    }
    assert_eq!(pixels.in_cell(8, [5, 5]), pixels.rgb[0]);
    assert_ne!(pixels.in_cell(9, [5, 5]), pixels.rgb[0]);
    assert!(pixels.rgb.contains(&[0xff, 0x80, 0x00]));

    let (elements, _) = svg_parts(&picture::layout(&model, &layout, PictureFormat::Svg));
    assert_eq!(elements.iter().filter(|name| *name == "use").count(), 23);
}

#[test]
fn a_tiles_own_picture_is_used() {
    let (mut model, layout) = solved(model(PIPES));
    for (index, image) in Arc::make_mut(&mut model.rules)
        .look
        .images
        .iter_mut()
        .enumerate()
    {
        let rgba = (0..4).map(|pixel| [index as u8, pixel, 200, 255]).collect();
        *image = Some(Image { size: 2, rgba });
    }
    let pixels = Pixels::of_png(&picture::layout(&model, &layout, PictureFormat::Png));
    for (cell, &tile) in layout.options.iter().enumerate() {
        assert_eq!(pixels.in_cell(cell, [32, 31]), [tile as u8, 1, 200]);
        assert_eq!(pixels.in_cell(cell, [31, 32]), [tile as u8, 2, 200]);
    }
}

#[test]
fn an_animation_grows_in_the_order_of_the_collapse() {
    let (model, layout) = solved(model(PIPES));
    let frames = Pixels::of_gif(&picture::layout(&model, &layout, PictureFormat::Gif));
    let first_shown = |cell| {
        frames
            .iter()
            .position(|frame| frame.open_sides(cell).contains(&true))
    };
    let mut cells: Vec<_> = (0..24)
        .map(|cell| (layout.steps[cell], first_shown(cell).unwrap()))
        .collect();
    cells.sort_unstable();
    cells.dedup();
    assert!(cells.len() > 5);
    assert!(cells.iter().map(|&(_, frame)| frame).eq(1..frames.len()));

    let (model, layout) = solved(preset("connectors"));
    assert!(
        (32..=64)
            .contains(&Pixels::of_gif(&picture::layout(&model, &layout, PictureFormat::Gif)).len())
    );
}

#[test]
fn a_sheet_labels_every_seed_and_says_which_failed() {
    let model = model(PIPES);
    let solve = |seed| match seed {
        5 => Err(Failure {
            kind: FailureKind::GaveUp,
            cause: String::new(),
            order: Vec::new(),
        }),
        _ => solver::solve(&model.with_seed(seed)),
    };
    let sheet = picture::contact_sheet(&model, 4..7, solve, PictureFormat::Svg);
    assert_eq!((sheet.seeds, sheet.solved), (3, 2));
    assert_eq!(
        svg_parts(&sheet.bytes).1[..4],
        ["seed 4", "seed 5", "gave up", "seed 6"]
    );

    let sheet = picture::contact_sheet(&model, 0..u32::MAX, |_| solve(5), PictureFormat::Svg);
    assert_eq!((sheet.seeds, sheet.solved), (picture::MAX_SHEET_SEEDS, 0));
    assert!(
        svg_parts(&sheet.bytes)
            .1
            .iter()
            .any(|label| label.contains("the first 1024 of"))
    );
}

#[test]
fn a_marked_cell_shows_at_any_scale() {
    for (model, layout) in [
        solved(model(PIPES)),
        solved(preset("village")),
        filled(model(PIPES), &[2000, 40]),
    ] {
        let draw = |marked| {
            let comparison = super::side_by_side(&layout, &layout, marked);
            Pixels::of_png(&picture::comparison(
                &model,
                &comparison,
                PictureFormat::Png,
            ))
        };
        let last = [layout.options.len() - 1];
        let red = |pixels: Pixels| {
            pixels
                .rgb
                .iter()
                .filter(|&&rgb| rgb == [0xff, 0x4d, 0x5e])
                .count()
        };
        assert_eq!(red(draw(&[])), 0);
        assert!(red(draw(&last)) >= 20);
    }
}

#[test]
fn the_tile_picture_names_tiles_and_sockets() {
    let (_, labels) = svg_parts(&picture::options(&model(PIPES), PictureFormat::Svg));
    assert_eq!(labels[5..10], ["1 bend:1", "pipe", "-", "-", "pipe"]);
}

#[test]
fn names_stay_text() {
    let (model, layout) = solved(model(AWKWARD));
    for svg in [
        picture::layout(&model, &layout, PictureFormat::Svg),
        picture::options(&model, PictureFormat::Svg),
    ] {
        let (elements, labels) = svg_parts(&svg);
        assert!(!elements.contains(&"b".to_owned()) && !svg.contains(&0x1b));
        assert!(
            labels
                .iter()
                .any(|label| label.contains("</text><b a='1'>&"))
        );
    }
}

#[test]
fn every_flat_preset_draws_each_cell_as_its_option() {
    for preset in tileset::presets() {
        let (model, layout) = solved(super::preset(preset.name));
        let rules = &model.rules;
        if rules.shape.layered {
            continue;
        }
        let title = |&option: &u16| match rules.sample() {
            Some(_) => rules.tile_of(option).name.clone(),
            None => rules.option_label(option),
        };
        let expected: Vec<_> = layout.options.iter().map(title).collect();
        let svg = picture::layout(&model, &layout, PictureFormat::Svg);
        assert_eq!(placed(&svg), expected, "{}", preset.name);
    }
}

/// The tooltip of each sprite that has one, in the order in which an SVG places them.
fn placed(svg: &[u8]) -> Vec<&str> {
    let svg = str::from_utf8(svg).unwrap();
    let after = |opening| svg.split(opening).skip(1);
    let titles: Vec<_> = after("<title>")
        .map(|rest| rest.split('<').next().unwrap())
        .collect();
    let numbers = after("href=\"#t").map(|rest| rest.split('"').next().unwrap());
    let placed = numbers.map(|number| titles[number.parse::<usize>().unwrap()]);
    placed.filter(|title| !title.is_empty()).collect()
}

#[test]
fn pixel_tiles_are_drawn_as_they_are_turned() {
    let text = "[tiles]\na = { pixels = ['##', '#.'], color = '#ff0000' }";
    let (model, layout) = filled(model(text), &[6, 1]);
    let pixels = Pixels::of_png(&picture::layout(&model, &layout, PictureFormat::Png));
    let clockwise = [[16, 16], [48, 16], [48, 48], [16, 48]];
    // The clear pixel starts in the south-east, and turns anticlockwise.
    for (cell, clear) in [2, 1, 0, 3].into_iter().enumerate() {
        let is_set = clockwise.map(|at| pixels.in_cell(cell, at) == [255, 0, 0]);
        assert_eq!(
            is_set,
            [0, 1, 2, 3].map(|corner| corner != clear),
            "turn {cell}"
        );
    }
}

#[test]
fn a_sample_is_drawn_in_the_colours_of_its_legend() {
    let (model, layout) = solved(model(
        "size = 6\n[sample]\nn = 1\ntext = 'ab'\nlegend = { a.color = '#ff0000', b.color = '#0000ff' }",
    ));
    let pixels = Pixels::of_png(&picture::layout(&model, &layout, PictureFormat::Png));
    for (cell, &option) in layout.options.iter().enumerate() {
        let is_red = model.rules.tile_of(option).name == "a";
        let color = if is_red { [255, 0, 0] } else { [0, 0, 255] };
        assert_eq!(pixels.in_cell(cell, [32, 32]), color, "cell {cell}");
    }
}

#[test]
fn a_solid_is_seen_from_the_south_east_and_above() {
    let (model, mut layout) = filled(
        model(
            "size = [2, 2, 2]\n[tiles]\na = { sockets = '-', color = '#ff0000' }\nb = { sockets = '-', empty = true }",
        ),
        &[2, 2, 2],
    );
    // Where the top of the one block is, from the left and the bottom of the picture.
    let mut block_at = |cell: usize| {
        layout.options = (0..8).map(|own| (own != cell).into()).collect();
        let pixels = Pixels::of_png(&picture::layout(&model, &layout, PictureFormat::Png));
        let is_red = |&[red, green, _]: &[u8; 3]| red > 150 && green < 40;
        let (top, end) = (
            pixels.rgb.iter().position(is_red).unwrap(),
            pixels.rgb.len(),
        );
        [top % pixels.width, (end - top) / pixels.width]
    };
    let [[x, height], east, south, above] = [0, 1, 2, 4].map(&mut block_at);
    assert!(east[0] > x && east[1] < height);
    assert!(south[0] < x && south[1].abs_diff(east[1]) <= 1);
    assert!(above[0] == x && above[1] > height);
}

#[test]
fn pictures_of_extreme_grids_are_bounded() {
    for (name, size) in [
        ("connectors", &[1, 1][..]),
        ("connectors", &[65536, 1]),
        ("connectors", &[3, 65536]),
        ("connectors", &[2500, 600]),
        ("village", &[1, 65536, 1]),
        ("village", &[100, 30, 100]),
    ] {
        let (model, layout) = filled(preset(name), size);
        let pixels = Pixels::of_png(&picture::layout(&model, &layout, PictureFormat::Png));
        assert!(
            pixels.width < 2400 && pixels.rgb.len() / pixels.width < 2400,
            "{size:?}"
        );
        assert!(
            picture::layout(&model, &layout, PictureFormat::Svg).len() < 4 << 20,
            "{size:?}"
        );
    }
}
