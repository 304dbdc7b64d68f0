//! Each way of breaking the emitted text is caught.

use wfcvex::model::Model;
use wfcvex::verify::{CompiledWrangle, Sweep, Verdict};
use wfcvex::vex::Limits;

use crate::replay::{emitted, load, parse};

/// What is broken, the text to find, and what replaces its first occurrence.
type Mutation = (&'static str, &'static str, &'static str);

fn assert_caught(model: &Model, mutations: &[Mutation]) {
    let source = emitted(model).source().to_owned();
    let verdict = |text: String| {
        let limits = Limits {
            instructions: 200_000_000,
            ..Limits::default()
        };
        let wrangle =
            CompiledWrangle::new("broken.vfl", text).unwrap_or_else(|error| panic!("{error}"));
        Sweep::default()
            .run(model, &wrangle.with_limits(limits), |_, _| ())
            .unwrap()
            .verdict()
    };
    assert_eq!(verdict(source.clone()), Verdict::Agrees);
    for (name, find, replacement) in mutations {
        assert!(source.contains(find), "{name}: the text has no `{find}`");
        // Without the self-check, only the comparison with the solver can notice.
        let broken = source
            .replacen(find, replacement, 1)
            .replace("!tweaked && !has_input", "0");
        assert_eq!(verdict(broken), Verdict::Differs, "{name}");
    }
}

#[test]
fn broken_connectors_are_caught() {
    assert_caught(
        &load("connectors"),
        &[
            (
                "the tie-break",
                "cell = (node - first_leaf) % cells;",
                "cell = (node - first_leaf) % cells; if (filed[cells - 1] / cells == node / cells) cell = cells - 1;",
            ),
            (
                "the first cell",
                "int step = len(order) / 2, cell = 0;",
                "int step = len(order) / 2, cell = cells - 1;",
            ),
            (
                "the key",
                "first_leaf + key * cells + cell",
                "first_leaf + cell",
            ),
            ("the counter's start", "array(2016 +", "array(2017 +"),
            (
                "the counter's step",
                "stream[POSITION] = position + 1;",
                "stream[POSITION] = position + 2;",
            ),
            ("the seed's factor", "int low = 7717 *", "int low = 7718 *"),
            ("the generator", "random(position)", "rand(position)"),
            (
                "the rounding of a pick",
                "int(unit * float(limit))",
                "int(unit * float(limit - 1) + 0.5)",
            ),
            (
                "the walk of a pick",
                "rest >= 0; rest -=",
                "rest > 0; rest -=",
            ),
            (
                "a table entry",
                "int tile_open[] = {0, 1, 2, 3,",
                "int tile_open[] = {0, 1, 2, 7,",
            ),
            ("a side's table", "& east_bans[row];", "& west_bans[row];"),
            (
                "a neighbour offset",
                "push(beside, cell + 1);",
                "push(beside, cell);",
            ),
            (
                "a wrapped edge",
                "int wraps[] = {0, 0, 0};",
                "int wraps[] = {1, 0, 0};",
            ),
            (
                "the socket minimum",
                "open_sides >= min_sockets",
                "open_sides >= 2",
            ),
            ("a colour", "{0.8645085,", "{0.8245085,"),
            (
                "a colour on one end",
                "int outer = wfc_add_point(centre + reaches[side], tint);",
                "int outer = wfc_add_point(centre + reaches[side], white);",
            ),
            (
                "the length of an arm",
                "= 0.5 * float(side_steps[side]);",
                "= 0.45 * float(side_steps[side]);",
            ),
            (
                "a missing arm",
                "if (shr(open, side) & 1) {",
                "if (shr(open, side) & 1 && cell != 57) {",
            ),
            (
                "a doubled arm",
                "addprim(0, \"polyline\", inner, outer);",
                "for (int n = 0; n <= (cell == 3); n++) addprim(0, \"polyline\", inner, outer);",
            ),
            ("closed primitives", "\"polyline\"", "\"poly\""),
            (
                "the centre of odd grids",
                "float(0 - size_x / 2)",
                "float(0 - size_x) / 2.0",
            ),
            ("a flipped plane", "set(x, -z, y)", "set(x, z, y)"),
            (
                "a forged order",
                "i[]@wfc_order = order;\ni[]@wfc_layout = layout;\n\n// A diff",
                "order[9] += 1;\ni[]@wfc_order = order;\ni[]@wfc_layout = layout;\n\n// A diff",
            ),
            (
                "a true record over wrong geometry",
                "// ---- Geometry",
                "layout[5] ^= 1;\n// ---- Geometry",
            ),
            (
                "a forged layout",
                "// ---- Geometry",
                "i[]@wfc_layout = reverse(layout);\n// ---- Geometry",
            ),
            (
                "a wrong recorded seed",
                "i@wfc_seed = seed;",
                "i@wfc_seed = 0;",
            ),
            ("a missing attribute", "i@wfc_budget = budget;", ""),
            ("an ignored slider", "chf(\"t05_weight_tweak\")", "0.0"),
            (
                "swapped sliders",
                "kind_weights[tile_kinds[tile]];",
                "kind_weights[KINDS - 1 - tile_kinds[tile]];",
            ),
            ("the cell size", "+ cell_change;", "+ 2.0 * cell_change;"),
            (
                "a silent clamp",
                "if (change != tweak) warning",
                "if (0) warning",
            ),
        ],
    );
}

#[test]
fn a_broken_kit_is_caught() {
    let model = parse(
        r#"
        size = [20, 16]
        order = "entropy"
        border = "-"
        connect = "door"
        attrs = { asset = "kit/{name}" }
        [tiles]
        rock  = { sockets = "-", spin = true, weight = 3 }
        hall  = "door - door -"
        bend  = "door door - -"
        fork  = "door door door -"
        ledge = { sockets = "door a|b - -", mirror = true }
        vault = { sockets = "door - - -", count = [2, 5] }
    "#,
    );
    assert_caught(
        &model,
        &[
            ("a ChaCha rotation", "c0, c1, 7, 9);", "c0, c1, 9, 7);"),
            ("the ChaCha rounds", "pass < 4", "pass < 10"),
            ("the logarithm", "place < 10", "place < 9"),
            ("the spin stream", "(stream, seed, 1)", "(stream, seed, 0)"),
            ("the network check", "size != sure[ROUTE] ||", ""),
            (
                "the count's target",
                "count_maxes[tally] - target + 1",
                "count_maxes[tally] - target",
            ),
            ("the repair radius", "int radius = 6", "int radius = 5"),
            (
                "the border",
                "if (!wfc_extent(wave, beside[slot]))",
                "if (side && !wfc_extent(wave, beside[slot]))",
            ),
            (
                "a quaternion",
                "{0.0, 0.70710677, 0.0, 0.70710677}",
                "{0.0, -0.70710677, 0.0, 0.70710677}",
            ),
            ("mirroring", "{-1.0, 1.0, 1.0}", "{1.0, 1.0, -1.0}"),
            ("the step", "steps[cell] = step;", "steps[cell] = step + 1;"),
            ("an attribute", "\"kit/bend\"", "\"kit/Bend\""),
        ],
    );
}
