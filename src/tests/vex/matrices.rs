//! Matrices and quaternions, against results worked out by hand.

use super::{assert_prints, cook};

const SETUP: &str = "vector x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1}, v = {1, 2, 3};
    float quarter = $PI / 2; matrix3 m = {{1, 2, 0}, {0, 1, 0}, {0, 0, 2}}; matrix w = ident();
    vector4 about_z = quaternion(quarter, z), about_x = quaternion(x * quarter);";

#[test]
fn each_gives_the_vector_that_it_should() {
    for (statements, expected) in [
        ("v *= m;", "{1,4,6}"),
        ("v *= transpose(m);", "{5,2,6}"),
        ("v *= invert(m);", "{1,0,1.5}"),
        ("v *= m * transpose(m);", "{9,4,12}"),
        ("v *= (m + m - m * 3) / 2;", "{-0.5,-2,-3}"),
        ("v *= outerproduct(y, x * 2.0f);", "{4,0,0}"),
        ("m = 2; v *= m;", "{2,4,6}"),
        ("m = set(y, z, x); v *= m;", "{3,1,2}"),
        ("m = set(0, 1, 0, 0, 0, 1, 1, 0, 0); v *= m;", "{3,1,2}"),
        ("m = {0, 1, 0, 0, 0, 1, 1, 0, 0}; v *= m;", "{3,1,2}"),
        (
            "m.zx = 5; setcomp(m, 7, 1, 2); v = set(getcomp(m, 2, 0), m.yz, m.xy);",
            "{5,7,2}",
        ),
        (
            "v = set(determinant(m), m == m, m == transpose(m));",
            "{2,1,0}",
        ),
        (
            "rotate(w, quarter, z); translate(w, x); scale(w, {2, 1, 1}); v *= w;",
            "{-2,1,3}",
        ),
        ("translate(w, x); v *= matrix3(w);", "{1,2,3}"),
        ("w = matrix(m); v = set(w.xy, w.ax, w.aa);", "{2,0,1}"),
        (
            "matrix3 all[] = array(m, invert(m)); all[1].zz = 3; v *= all[1];",
            "{1,0,9}",
        ),
        ("v = qrotate(about_z, v);", "{-2,1,3}"),
        ("v = qrotate(qinvert(about_z), v);", "{2,-1,3}"),
        ("v = qrotate(qmultiply(about_z, about_x), v);", "{3,1,2}"),
        ("m = qconvert(about_z); v *= m;", "{-2,1,3}"),
        ("v *= qconvert(about_z, z);", "{-2,1,4}"),
        (
            "m = set(y, z, x); v = qrotate(quaternion(m), v);",
            "{3,1,2}",
        ),
        ("m = dihedral(x * 2, y); v *= m;", "{-2,1,3}"),
        (
            "v = qrotate(slerp({0, 0, 0, 1}, about_z, 1.0 / 3), x * 2);",
            "{1.73,1,0}",
        ),
        (
            "v = set(fit11(0, 2, 4), fit10(0.25, 0, 4), efit(2, 0, 1, 0, 3));",
            "{3,3,6}",
        ),
        (
            "v = set(invlerp(5, 1, 3), invlerp(5, 1, 1), distance2(v, x));",
            "{2,0.5,13}",
        ),
    ] {
        let source = format!("{SETUP} {statements} printf('%g', rint(v * 100) / 100 + 0);");
        assert_prints(&[(&source, expected)]);
    }
}

#[test]
fn a_matrix_attribute_is_held_row_by_row() {
    let details = cook(&format!("{SETUP} 3@m = m;"))
        .geometry
        .detail_attributes;
    assert_eq!(
        [1, 3, 8].map(|at| details["m"].number(0, at)),
        [2.0, 0.0, 2.0].map(Some)
    );
}

#[test]
fn what_the_reference_leaves_open_is_unknown() {
    for statement in [
        "m = 0; m = invert(m);",
        "rotate(m, 1, v);",
        "about_x = quaternion(m);",
        "m = dihedral(x, -x);",
        "v = qrotate(about_x * 2, v);",
        "v.x = getcomp(m, 3, 0);",
    ] {
        assert_eq!(
            cook(&format!("{SETUP} {statement}")).unknowns.len(),
            1,
            "{statement}"
        );
    }
}
