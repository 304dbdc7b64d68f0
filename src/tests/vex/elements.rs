//! Running over elements, groups, and questions about a whole input.

use std::collections::BTreeMap;

use crate::geo::Class::{self, Detail, Point, Primitive, Vertex};
use crate::geo::Geometry;
use crate::vex::{ChannelValue, CookError, CookOptions, Cooked, Node, Precision};

use super::{compile, cook};

/// Five points at x = 0, 1, 4, 9 and 16. A triangle and a line share the third, and the last is loose.
const INPUT: &str = "for (int i = 0; i < 5; i++) {
        addpoint(0, set(i * i, i, -i));
        setpointattrib(0, 'n', i, i % 2);
        setpointgroup(0, 'far', i, i > 2);
    }
    addprim(0, 'poly', 1, 0, 2); addprim(0, 'polyline', 2, 3);
    setprimgroup(0, 'triangle', 0, 1);
    setprimattrib(0, 'name', 1, 'line');";

fn try_over(run_over: Class, source: &str) -> Result<Cooked, CookError> {
    let options = CookOptions {
        channels: &BTreeMap::from([("ramp".into(), ChannelValue::Vector(vec![0.0, 4.0, 2.0]))]),
        input: Some(&cook(INPUT).geometry),
        ..CookOptions::default()
    };
    compile(source, Precision::Bits32).cook_in(
        Node {
            run_over,
            frame: Some(13.0),
        },
        &options,
    )
}

#[track_caller]
fn over(class: Class, source: &str) -> Cooked {
    let cooked = try_over(class, source).unwrap();
    assert_eq!(cooked.unknowns, [], "{source}");
    cooked
}

fn numbers(geometry: &Geometry, name: &str) -> Vec<f64> {
    let values = &geometry.point_attributes[name];
    (0..).map_while(|point| values.number(point, 0)).collect()
}

#[test]
fn the_code_runs_afresh_for_each_element() {
    for (class, arguments, expected) in [
        (Point, "@ptnum, @numelem, @P.x", "050 151 254 359 4516 "),
        (Primitive, "@elemnum, @ptnum, @numvtx", "013 122 "),
        (Vertex, "@vtxnum, @primnum, @ptnum", "001 100 202 312 413 "),
        (Detail, "@Frame, @Time, @numvtx", "130.55 "),
    ] {
        let source = format!(
            "int runs[]; push(runs, 1); if (len(runs) == 1) printf('%g%g%g ', {arguments});"
        );
        assert_eq!(over(class, &source).printed, expected);
    }
}

#[test]
fn bindings_are_stored_on_each_element_even_after_a_return() {
    let geometry = over(
        Point,
        "@P.y = 7; i@n += 10; if (@ptnum > 1) return; f@w = 0.5;",
    )
    .geometry;
    assert_eq!(geometry.positions[2], [4.0, 7.0, -2.0]);
    assert_eq!(numbers(&geometry, "n"), [10.0, 11.0, 10.0, 11.0, 10.0]);
    assert_eq!(numbers(&geometry, "w"), [0.5, 0.5, 0.0, 0.0, 0.0]);
    let names = &over(Primitive, "@name += '!';")
        .geometry
        .primitive_attributes["name"];
    assert_eq!([names.text(0), names.text(1)], [Some("!"), Some("line!")]);
}

#[test]
fn queued_writes_come_after_every_binding() {
    let source = "i@n = 5 + @ptnum;
        if (@ptnum == 1) {
            addpoint(0, 0); addpoint(0, 1); addpoint(0, 4);
            setpointattrib(0, 'n', 0, -1); setpointattrib(0, 'n', 3, -2);
            addpoint(0, 3);
        }";
    let expected = [-1.0, 6.0, 7.0, -2.0, 9.0, 5.0, 6.0, 9.0, -2.0];
    assert_eq!(numbers(&over(Point, source).geometry, "n"), expected);
}

#[test]
fn groups_are_read_written_and_renumbered() {
    let source = "@group_near = !inpointgroup(0, 'far', @ptnum);
        if (@ptnum == 0) setpointgroup(0, 'far', 4, 1, 'toggle');
        if (@ptnum == 3) { removepoint(0, 0, 0); setprimgroup(0, 'lines', 1, 7); }";
    let geometry = over(Point, source).geometry;
    assert_eq!(geometry.point_groups["near"], [true, true, false, false]);
    assert_eq!(geometry.point_groups["far"], [false, false, true, false]);
    assert_eq!(geometry.primitive_groups["lines"], [false, true]);
    assert!(geometry.point_attributes.keys().eq(["n"]));
    assert_eq!(over(Point, "printf('%d', @group_far);").printed, "00011");
}

#[test]
fn questions_about_the_input() {
    for (expression, expected) in [
        ("expandpointgroup(0, 'far')", "{3, 4}"),
        (
            "set(npointsgroup(0, 'far'), npointsgroup(0, ''), npointsgroup(0, 'none'))",
            "{2,5,0}",
        ),
        ("nearpoint(0, {5, 2, -2})", "2"),
        ("nearpoint(0, {5, 2, -2}, 0.5)", "-1"),
        ("nearpoint(1, {5, 2, -2})", "-1"),
        ("nearpoints(0, {4, 2, -2}, 5.0)", "{2, 1, 0}"),
        ("nearpoints(0, {4, 2, -2}, 99.0, 2)", "{2, 1}"),
        ("int[](findattribval(0, 'point', 'n', 1))", "{1, 3}"),
        ("findattribval(0, 'point', 'n', 0, 2)", "4"),
        ("int(findattribval(0, 'prim', 'name', 'none'))", "-1"),
        ("findattribvalcount(0, 'prim', 'name', 'line')", "1"),
        ("getbbox_min(0) + getpointbbox_max(0)", "{16,4,-4}"),
        ("getbbox_size(0) + getbbox_center(0)", "{24,6,2}"),
        ("relbbox(0, {4, 2, -1})", "{0.25,0.5,0.75}"),
        ("nearpoint(0, 'far', {0, 0, 0})", "3"),
        ("nearpoints(0, 'far', {20, 0, 0}, 99.0)", "{4, 3}"),
        ("getpointbbox_size(0, 'far')", "{7,1,1}"),
        ("getbbox_max(0, 'triangle')", "{4,2,0}"),
        (
            "inpointgroup(0, '', 4) + inpointgroup(0, '', 5) + inpointgroup(0, '', -1)",
            "1",
        ),
        ("nuniqueval(0, 'point', 'n')", "2"),
        ("attribclass(0, 'name') + attribclass(0, 'none')", "prim"),
        ("vector(point(0, 'P', 2) * vector({1, 2, 3}))", "{4,4,-6}"),
        ("primvertices(0, 1)", "{3, 4}"),
        ("pointprims(0, 2)", "{0, 1}"),
        (
            "set(neighbourcount(0, 2), primvertexcount(0, 0), primvertexcount(0, 2))",
            "{3,3,-1}",
        ),
        (
            "set(primpoint(0, 1, 1), primvertex(0, 1, 1), primpoint(0, 1, 2))",
            "{3,4,-1}",
        ),
        (
            "set(vertexpoint(0, 0), vertexprim(0, 3), vertexprimindex(0, 4))",
            "{1,1,1}",
        ),
        (
            "set(chramp('ramp', 0.25), chramp('ramp', 0.75), chramp('ramp', 9))",
            "{2,3,2}",
        ),
    ] {
        assert_eq!(
            over(Detail, &format!("printf('%g', {expression});")).printed,
            expected,
            "{expression}"
        );
    }
    let distinct = try_over(
        Detail,
        "int all[] = uniquevals(0, 'point', 'n'); printf('%d', all);",
    );
    assert_eq!(distinct.unwrap().printed, "{0, 1}");
    let corners = "vector low, high; getbbox(0, low, high); printf('%g%g', low, high);";
    assert_eq!(over(Detail, corners).printed, "{0,0,-4}{16,4,0}");
}

#[test]
fn what_cannot_be_known_is_reported() {
    for (class, source) in [
        (Point, "@Cd.x = 1;"),
        (Point, "if (@ptnum) @Cd = 1;"),
        (Point, "if (@ptnum) return; @Cd = 1;"),
        (Detail, "i[]@all = uniquevals(0, 'point', 'n');"),
        (Point, "i@owner = @primnum;"),
        (Primitive, "i@copy = i@n;"),
        (Detail, "i@tie = nearpoint(0, {0.5, 0.5, -0.5});"),
    ] {
        assert_eq!(
            try_over(class, source).unwrap().unknowns.len(),
            1,
            "{source}"
        );
    }
    over(Point, "@Cd = 1; @Cd.x = 0;");
    for (class, source, name) in [
        (Primitive, "v@c = @P;", "`@P`"),
        (Detail, "i@n = @ptnum;", "number in a Detail wrangle"),
        (Detail, "i@n = npointsgroup(0, '0-3');", "pattern `0-3`"),
        (
            Point,
            "i@n = 1; setpointattrib(0, 'n', 0, 1, 'add');",
            "bound attribute `n`",
        ),
    ] {
        let error = try_over(class, source).unwrap_err();
        assert!(
            error.unsupported && error.to_string().contains(name),
            "{error}"
        );
    }
    let timeless = compile("f@t = @Frame;", Precision::Bits32).cook(&CookOptions::default());
    assert!(timeless.unwrap_err().unsupported);
}
