//! x
/// x
pub struct Sample {
    /// x
    pub name: &'static str,
    /// x
    pub generate: fn() -> image::ImageResult<Vec<(String, Vec<u8>)>>,
}
/// x
pub const SAMPLES: [Sample; 1] = [Sample { name: "meadow", generate: || Ok(vec![]) }];
