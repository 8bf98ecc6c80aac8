//! The blend modes other than `Normal`.

use fearless_simd::prelude::*;
use quadrel_paint::Blend;

use crate::lanes::{self, Floats, Pixels};

/// Blends `source` onto `beneath`. It is a call of its own, to keep it out of the loops that never need it.
#[inline(always)]
pub(crate) fn apply<S: Simd>(simd: S, blend: Blend, source: Pixels<S>, beneath: Pixels<S>) -> Pixels<S> {
    lanes::apart(
        simd,
        #[inline(always)]
        || {
            if blend == Blend::Add {
                return lanes::add::<S>(source, beneath);
            }
            let one = Floats::<S>::splat(simd, 1.0);
            let (source_alpha, beneath_alpha) = (unit::<S>(source, 24), unit::<S>(beneath, 24));
            let both = source_alpha * beneath_alpha;
            let mut result = lanes::to_channel::<S>((source_alpha + beneath_alpha - both) * 255.0, 24);
            for shift in [0, 8, 16] {
                let (top, bottom) = (unit::<S>(source, shift), unit::<S>(beneath, shift));
                let mixed = straight::<S>(simd, blend, top / source_alpha.max(1e-6), bottom / beneath_alpha.max(1e-6));
                let color = top * (one - beneath_alpha) + bottom * (one - source_alpha) + both * mixed;
                result |= lanes::to_channel::<S>(color * 255.0, shift);
            }
            result
        },
    )
}

#[inline(always)]
fn unit<S: Simd>(pixels: Pixels<S>, shift: u32) -> Floats<S> {
    lanes::channel::<S>(pixels, shift) * (1.0 / 255.0)
}

/// The blend of two opaque channels, each from 0 to 1.
#[inline(always)]
fn straight<S: Simd>(simd: S, blend: Blend, top: Floats<S>, bottom: Floats<S>) -> Floats<S> {
    let one = Floats::<S>::splat(simd, 1.0);
    match blend {
        Blend::Normal | Blend::Add => top,
        Blend::Multiply => top * bottom,
        Blend::Screen => top + bottom - top * bottom,
        Blend::Overlay => hard_light::<S>(one, bottom, top),
        Blend::Darken => top.min(bottom),
        Blend::Lighten => top.max(bottom),
        Blend::ColorDodge => (bottom / (one - top).max(1e-4)).min(one),
        Blend::ColorBurn => one - ((one - bottom) / top.max(1e-4)).min(one),
        Blend::HardLight => hard_light::<S>(one, top, bottom),
        Blend::SoftLight => {
            let curve = bottom.simd_le(0.25).select(((bottom * 16.0 - 12.0) * bottom + 4.0) * bottom, bottom.sqrt());
            bottom + (top * 2.0 - one) * top.simd_le(0.5).select(bottom * (one - bottom), curve - bottom)
        }
        Blend::Difference => (top - bottom).abs(),
        Blend::Exclusion => top + bottom - top * bottom * 2.0,
    }
}

#[inline(always)]
fn hard_light<S: Simd>(one: Floats<S>, top: Floats<S>, bottom: Floats<S>) -> Floats<S> {
    top.simd_le(0.5).select(top * bottom * 2.0, one - (one - top) * (one - bottom) * 2.0)
}
