use std::sync::Arc;

use landbridge::View;
use landbridge_geo::{Georeference, Scaling};
use landbridge_map::{Borrowing, Cells, Map};
use ndarray::{Array2, array};

use crate::{map_of, raster_of, refused};

#[derive(Debug)]
struct Lent(Array2<f32>);

impl Cells for Lent {
    fn values(&self) -> View<'_> {
        self.0.view().into()
    }
}

#[test]
fn a_files_nodata_is_matched_roughly_and_an_arrays_exactly() {
    let values = array![[-9999.0_f32, -9999.001, 1.0, 2.0]];
    let mut raster = raster_of(values.clone());
    raster.set_nodata(Some((-9999).into()));
    assert_eq!(Map::new("file", raster).unwrap().valid().unwrap(), array![[false, false, true, true]]);

    let known = Borrowing { nodata: Some((-9999).into()), background: Some(2.into()), ..Borrowing::default() };
    let lent = Map::borrowing("array".into(), Arc::new(Lent(values)), Georeference::plain(1, 4), known).unwrap();
    assert_eq!(lent.valid().unwrap(), array![[false, true, true, false]]);
}

#[test]
fn a_georeference_of_another_shape_is_refused() {
    let cells = Arc::new(Lent(Array2::zeros((2, 3))));
    refused(
        Map::borrowing("array".into(), cells, Georeference::plain(3, 2), Borrowing::default()),
        &["(3, 2)", "(2, 3)"],
    );
}

#[test]
fn a_mask_has_one_value_besides_zero() {
    assert!(map_of(array![[0_u8, 255, 0]]).is_a_mask().unwrap());
    assert!(map_of(array![[0.0, 1.0, f64::NAN]]).is_a_mask().unwrap());
    assert!(!map_of(array![[0_u8, 255, 1]]).is_a_mask().unwrap());
    assert!(!map_of(array![[0_i16, 255, 0]]).is_a_mask().unwrap());
}

#[test]
fn a_negative_scale_is_turned_so_that_stored_numbers_rise() {
    let mut raster = raster_of(array![[10_i16, 30, -1]]);
    raster.set_nodata(Some((-1).into()));
    raster.scaling = Some(Scaling { scale: -0.5, offset: 100.0 });
    let rising = Map::new("depths", raster).unwrap().rising().unwrap();
    let stored = [0, 1, 2].map(|col| rising.grid().get(landbridge::Cell::new(0, col)));
    assert!(stored[0] > stored[1]);
    assert_eq!(stored.map(|stored| Some(rising.units().real(stored?).to_f64())), [Some(95.0), Some(85.0), None]);
}
