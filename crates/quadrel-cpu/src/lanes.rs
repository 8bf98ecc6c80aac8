//! Arithmetic on vectors of premultiplied pixels.
//!
//! Products are taken in 16-bit lanes, red and blue in one vector and alpha and green in another.

use fearless_simd::prelude::*;

/// As many pixels as the processor takes at once.
pub(crate) type Pixels<S> = <S as Simd>::u32s;
pub(crate) type Floats<S> = <S as Simd>::f32s;
pub(crate) type Mask<S> = <S as Simd>::mask32s;
type Halves<S> = <S as Simd>::u16s;

#[inline(always)]
pub(crate) const fn count<S: Simd>() -> usize {
    Pixels::<S>::LEN
}

/// Runs `work` as a function of its own, with the same instructions. Mark the closure `#[inline(always)]`.
#[inline(never)]
pub(crate) fn apart<S: Simd, R>(simd: S, work: impl FnOnce() -> R) -> R {
    simd.vectorize(work)
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, pixels: &[u32], at: usize) -> Pixels<S> {
    Pixels::<S>::from_slice(simd, &pixels[at..at + count::<S>()])
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub(crate) fn ramp<S: Simd>(simd: S) -> Floats<S> {
    Floats::<S>::from_fn(simd, |lane| lane as f32)
}

/// True in the first `lanes` lanes.
#[inline(always)]
pub(crate) fn first<S: Simd>(simd: S, lanes: usize) -> Mask<S> {
    S::i32s::from_fn(simd, |lane| lane as i32).simd_lt(lanes as i32)
}

/// Drops the fraction of values from 0 to 2³¹. The signed conversion is one instruction on every processor.
#[inline(always)]
pub(crate) fn whole<S: Simd>(values: Floats<S>) -> Pixels<S> {
    values.to_int::<S::i32s>().bitcast()
}

/// Holds `values` from 0 to `most`.
#[inline(always)]
pub(crate) fn within<S: Simd>(values: Floats<S>, most: f32) -> Floats<S> {
    values.max(0.0).min(most)
}

/// The pixel at each index; the last pixel for an index past the end.
#[inline(always)]
pub(crate) fn gather<S: Simd>(simd: S, pixels: &[u32], indices: Pixels<S>) -> Pixels<S> {
    let Some(last) = pixels.len().checked_sub(1) else { return indices };
    Pixels::<S>::from_fn(
        simd,
        #[inline(always)]
        |lane| pixels[(indices[lane] as usize).min(last)],
    )
}

/// The pixel at each index, and the one after it. Reading both at once takes half as long as two gathers.
#[inline(always)]
pub(crate) fn gather_pairs<S: Simd>(simd: S, pixels: &[u32], indices: Pixels<S>) -> [Pixels<S>; 2] {
    let (low, high) = (pairs_from(simd, pixels, indices, 0), pairs_from(simd, pixels, indices, count::<S>() / 2));
    low.deinterleave(high).into()
}

/// Half of the pairs, starting at lane `first`.
#[inline(always)]
fn pairs_from<S: Simd>(simd: S, pixels: &[u32], indices: Pixels<S>, first: usize) -> Pixels<S> {
    let Some(last) = pixels.len().checked_sub(2) else { return indices };
    let pairs = S::u64s::from_fn(
        simd,
        #[inline(always)]
        |lane| {
            let at = (indices[first + lane] as usize).min(last);
            u64::from(pixels[at]) | u64::from(pixels[at + 1]) << 32
        },
    );
    pairs.bitcast()
}

#[inline(always)]
fn split<S: Simd>(pixels: Pixels<S>) -> [Halves<S>; 2] {
    let halves: Halves<S> = pixels.bitcast();
    [halves & 0xff, halves >> 8]
}

/// Joins the high bytes of two vectors.
#[inline(always)]
fn join_high<S: Simd>(even: Halves<S>, odd: Halves<S>) -> Pixels<S> {
    ((even >> 8) | (odd & 0xff00)).bitcast()
}

/// A number for each pixel, in both of its halves.
#[inline(always)]
fn doubled<S: Simd>(values: Pixels<S>) -> Halves<S> {
    (values | (values << 16)).bitcast()
}

/// Multiplies and divides by 255, rounding to nearest.
#[inline(always)]
fn product<S: Simd>(pixels: Pixels<S>, factors: [Halves<S>; 2]) -> Pixels<S> {
    let [even, odd] = split::<S>(pixels);
    let (even, odd) = (even * factors[0] + 128, odd * factors[1] + 128);
    join_high::<S>(even + (even >> 8), odd + (odd >> 8))
}

/// Multiplies channel by channel.
#[inline(always)]
pub(crate) fn tint<S: Simd>(pixels: Pixels<S>, colors: Pixels<S>) -> Pixels<S> {
    product::<S>(pixels, split::<S>(colors))
}

/// Multiplies each pixel by a number from 0 to 255.
#[inline(always)]
pub(crate) fn fade<S: Simd>(pixels: Pixels<S>, alphas: Pixels<S>) -> Pixels<S> {
    product::<S>(pixels, [doubled::<S>(alphas); 2])
}

/// Adds channel by channel, stopping at 255.
#[inline(always)]
pub(crate) fn add<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    a.bitcast::<S::u8s>().saturating_add(b.bitcast::<S::u8s>()).bitcast()
}

#[inline(always)]
pub(crate) fn over<S: Simd>(source: Pixels<S>, beneath: Pixels<S>) -> Pixels<S> {
    add::<S>(source, fade::<S>(beneath, !source >> 24))
}

/// From `a` at a weight of 0 to `b` at 256.
#[inline(always)]
pub(crate) fn mix<S: Simd>(a: Pixels<S>, b: Pixels<S>, weights: Pixels<S>) -> Pixels<S> {
    let (a, b, weights) = (split::<S>(a), split::<S>(b), doubled::<S>(weights));
    // The products wrap, but each sum is within 16 bits.
    join_high::<S>((a[0] << 8) + (b[0] - a[0]) * weights + 128, (a[1] << 8) + (b[1] - a[1]) * weights + 128)
}

/// The channel that starts at bit `shift`, from 0 to 255.
#[inline(always)]
pub(crate) fn channel<S: Simd>(pixels: Pixels<S>, shift: u32) -> Floats<S> {
    ((pixels >> shift) & 0xff).bitcast::<S::i32s>().to_float()
}

/// Rounds values from 0 to 255 and moves them to bit `shift`.
#[inline(always)]
pub(crate) fn to_channel<S: Simd>(values: Floats<S>, shift: u32) -> Pixels<S> {
    whole::<S>(within::<S>(values + 0.5, 255.0)) << shift
}
