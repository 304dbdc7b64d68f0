//! What a program outside the crate can do to a model.

use wfcvex::geo::Geometry;
use wfcvex::model::SizeError;
use wfcvex::{scene, solver, tileset, verify};

#[test]
fn a_model_with_an_input_keeps_its_grid() {
    let model = tileset::parse_toml("[tiles]\nbend = 'p p - -'", ".".as_ref()).unwrap();
    let mut points = Geometry::default();
    points.positions = vec![[0.0; 3], [1.0, 0.0, 0.0]];
    let mut model = verify::with_input(&model, Some(&points)).unwrap();
    assert_eq!(model.set_size(&[9]), Err(SizeError::Input));
    let (model, _) = model.tweaked(&[("grid_tweak".into(), 5.0)].into()).unwrap();
    let layout = solver::solve(&model.with_seed(u32::MAX)).unwrap();
    assert_eq!(
        scene::build(&model, &layout, Some(&points)).positions,
        points.positions
    );

    let [west, east] = [0, 1].map(|cell| layout.option(cell).unwrap());
    assert_eq!(model.neighbour(0, 1), Some(1));
    assert!(model.fits(west, 1, east));
    assert!(model.option_labels()[usize::from(west)].starts_with("bend:"));
}
