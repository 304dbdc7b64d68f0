//! Reading input 0 and writing the output.

use crate::geo::{Geometry, PrimitiveKind, Values};
use crate::vex::{CookOptions, Cooked};

use super::{cook, cook_with};

/// Four points, of which the first three are a triangle.
fn input() -> Geometry {
    let source = "for (int i = 0; i < 4; i++) {
            addpoint(0, set(i, 0, 0));
            setpointattrib(0, 'id', i, 10 + i);
            setpointattrib(0, 'name', i, 'p' + itoa(i % 2));
        }
        addprim(0, 'poly', 0, 1, 2);
        setprimattrib(0, 'area', 0, 0.5);
        i[]@list = {7, 8};";
    cook(source).geometry
}

#[track_caller]
fn cook_on_input(source: &str) -> Cooked {
    let cooked = cook_with(
        source,
        &CookOptions {
            input: Some(&input()),
            ..CookOptions::default()
        },
    );
    assert_eq!(cooked.unknowns, []);
    cooked
}

fn ints(data: &[i64]) -> Values {
    Values::Int {
        width: 1,
        data: data.to_vec(),
    }
}

fn primitives(geometry: &Geometry) -> Vec<(PrimitiveKind, &[u32])> {
    geometry
        .primitives
        .iter()
        .map(|primitive| (primitive.kind, primitive.points))
        .collect()
}

#[test]
fn an_untouched_input_passes_through() {
    assert_eq!(cook_on_input("").geometry, input());
}

#[test]
fn reads_see_the_input_and_no_write() {
    let cooked = cook_on_input(
        "setpointattrib(0, 'id', 1, 99); addpoint(0, {0, 0, 0});
         int id = point(0, 'id', 1), found, lost;
         float as_float = point(0, 'id', 2);
         vector p = point(0, 'P', 3);
         string name = pointattrib(0, 'name', 1, found), none = pointattrib(0, 'name', 4, lost);
         int list[] = detail(0, 'list');
         printf('%d %d %g %g %s%s %d%d %d ', npoints(0), id, as_float, p, name, none, found, lost, list);
         printf('%d%d ', haspointattrib(0, 'P'), hasdetailattrib(0, 'id'));
         printf('%d%d%d ', pointattribtype(0, 'name'), attribtype(0, 'detail', 'list'), attribsize(0, 'point', 'P'));
         printf('%d %d %d', primpoints(0, 0), pointprims(0, 3), npoints(1));",
    );
    assert_eq!(
        cooked.printed,
        "4 11 12 {3,0,0} p1 10 {7, 8} 10 233 {0, 1, 2} {} 0"
    );
}

#[test]
fn attributes_have_defaults_and_modes() {
    let geometry = cook_on_input(
        "addpointattrib(0, 'step', -1);
         setpointattrib(0, 'step', 1, 5);
         setpointattrib(0, 'step', 1, 2, 'add');
         setpointattrib(0, 'id', 0, 2.0);
         setpointattrib(0, 'P', 2, {7, 8, 9});
         addpoint(0, 3);
         removepointattrib(0, 'name');",
    )
    .geometry;
    assert_eq!(
        geometry.point_attributes["step"],
        ints(&[-1, 7, -1, -1, -1])
    );
    assert_eq!(geometry.point_attributes["id"], ints(&[2, 11, 12, 13, 13]));
    assert!(!geometry.point_attributes.contains_key("name"));
    assert_eq!(
        geometry.positions[2..],
        [[7.0, 8.0, 9.0], [3.0, 0.0, 0.0], [3.0, 0.0, 0.0]]
    );
}

#[test]
fn adding_an_attribute_again_converts_it() {
    let geometry = cook_on_input("addpointattrib(0, 'id', 0.0);").geometry;
    let data = vec![10.0, 11.0, 12.0, 13.0];
    assert_eq!(
        geometry.point_attributes["id"],
        Values::Float { width: 1, data }
    );
}

#[test]
fn bindings_are_detail_attributes_that_a_set_overrides() {
    let source = "setdetailattrib(0, 'n', 2); i@n = 1; push(i[]@list, 9); s[]@names = {'a'};
                  float unread = @unwritten; return; i@n = 3;";
    let details = cook_on_input(source).geometry.detail_attributes;
    assert_eq!(details["n"], ints(&[2]));
    assert_eq!(details["list"], Values::IntArrays(vec![vec![7, 8, 9]]));
    assert_eq!(details["names"], Values::TextArrays(vec![vec!["a".into()]]));
    assert_eq!(details.len(), 3);
}

#[test]
fn removal_renumbers_what_is_left() {
    let geometry = cook_on_input(
        "removeprim(0, 0, 0); removepoint(0, 1);
         int line = addprim(0, 'polyline');
         addprim(0, 'poly', array(0, 2, 3));
         addvertex(0, line, 3); addvertex(0, line, 0);
         setprimattrib(0, 'area', line, 2.0);",
    )
    .geometry;
    assert_eq!(geometry.point_attributes["id"], ints(&[10, 12, 13]));
    assert_eq!(geometry.point_attributes["name"].text(2), Some("p1"));
    assert_eq!(
        primitives(&geometry),
        [
            (PrimitiveKind::Open, &[2, 0][..]),
            (PrimitiveKind::Closed, &[0, 1, 2])
        ]
    );
    assert_eq!(
        geometry.primitive_attributes["area"].number(0, 0),
        Some(2.0)
    );
}

#[test]
fn removal_can_take_points_or_primitives_along() {
    let counts = |source| {
        let geometry = cook_on_input(source).geometry;
        (geometry.positions.len(), geometry.primitives.len())
    };
    assert_eq!(counts("removeprim(0, 0, 1);"), (1, 0));
    assert_eq!(counts("removepoint(0, 0, 1);"), (3, 0));
    assert_eq!(counts("removepoint(0, 0, 0);"), (3, 1));
}

#[test]
fn intrinsics_list_the_attributes_of_the_input() {
    let source = "string names[] = detailintrinsic(0, 'pointattributes');
        int points = detailintrinsic(0, 'pointcount');
        foreach (string name; names) if (startswith(name, 'na')) removepointattrib(0, name);
        printf('%s %d', names, points);";
    let cooked = cook_on_input(source);
    assert_eq!(cooked.printed, "{P, id, name} 4");
    assert!(cooked.geometry.point_attributes.keys().eq(["id"]));
    assert_eq!(cook(source).printed, "{} 0");
}
