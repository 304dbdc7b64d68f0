//! The type info that attributes get and keep.

use crate::geo::Class;
use crate::geo::TypeInfo::{Color, Normal, Quaternion, Vector};
use crate::vex::CookOptions;

use super::{cook, cook_with};

#[test]
fn a_new_attribute_gets_what_the_reference_says() {
    for (source, name, expected) in [
        (
            "setpointattrib(0, 'orient', 0, {0, 0, 0, 1});",
            "orient",
            Some(Quaternion),
        ),
        ("setpointattrib(0, 'Cd', 0, v);", "Cd", Some(Color)),
        ("setpointattrib(0, 'Cd', 0, 1.0);", "Cd", None),
        ("setpointattrib(0, 'a', 0, v);", "a", None),
        (
            "addpointattrib(0, 'Cd', v); setpointattrib(0, 'Cd', 0, v);",
            "Cd",
            None,
        ),
        ("addpointattrib(0, 'a', v, 'normal');", "a", Some(Normal)),
        (
            "addpointattrib(0, 'a', v); setattribtypeinfo(0, 'point', 'a', 'vector');",
            "a",
            Some(Vector),
        ),
        (
            "setattribtypeinfo(0, 'point', 'N', 'none'); setpointattrib(0, 'N', 0, v);",
            "N",
            None,
        ),
        ("setattribtypeinfo(0, 'point', 'a', 'color');", "a", None),
    ] {
        let cooked = cook(&format!("vector v = 1; addpoint(0, v); {source}"));
        assert_eq!(
            cooked.geometry.type_info.get(Class::Point, name),
            expected,
            "{source}"
        );
        assert_eq!(cooked.unknowns, []);
    }
    let bound = cook("@N = 1; v@a = 1; setattribtypeinfo(0, 'detail', 'a', 'color');").geometry;
    assert_eq!(
        ["N", "a"].map(|name| bound.type_info.get(Class::Detail, name)),
        [Some(Normal), Some(Color)]
    );
    assert_eq!(
        cook("addpointattrib(0, 'a', 0, 'colour');").unknowns.len(),
        1
    );
}

#[test]
fn an_input_attribute_keeps_its_own() {
    let input = cook(
        "vector v = 1; addpoint(0, v); addpointattrib(0, 'Cd', v);
         addpointattrib(0, 'a', v, 'normal'); addpointattrib(0, 'b', v, 'color');",
    );
    let source = "vector v = 2; setpointattrib(0, 'Cd', 0, v); addpointattrib(0, 'a', v);
        removepointattrib(0, 'b');
        printf('%s %s %s.', pointattribtypeinfo(0, 'a'), attribtypeinfo(0, 'point', 'Cd'), primattribtypeinfo(0, 'a'));";
    let options = CookOptions {
        input: Some(&input.geometry),
        ..CookOptions::default()
    };
    let cooked = cook_with(source, &options);
    assert_eq!(cooked.printed, "normal none .");
    assert_eq!(
        ["Cd", "a", "b"].map(|name| cooked.geometry.type_info.get(Class::Point, name)),
        [None, Some(Normal), None]
    );
}
