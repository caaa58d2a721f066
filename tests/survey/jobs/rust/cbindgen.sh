# packages: cbindgen
echo '#[repr(C)] pub struct Point { x: f32 } #[no_mangle] pub extern "C" fn norm(p: Point) -> f32 { p.x }' >point.rs
checked cbindgen point.rs
