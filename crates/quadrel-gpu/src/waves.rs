//! A blend that reads the target reads a copy of it, so quads that overlap need a fresh copy between them.
//!
//! Quads are regrouped into as few waves as keep the order of every overlapping pair.

use std::ops::Range;

use quadrel_paint::Quad;

type Bounds = [[f32; 2]; 2];

pub(crate) struct Waves {
    pub quads: Vec<Quad>,
    /// Each wave's part of `quads`, and the box around it.
    pub waves: Vec<(Range<u32>, Bounds)>,
}

fn union(a: Bounds, b: Bounds) -> Bounds {
    [[0, 1].map(|axis| a[0][axis].min(b[0][axis])), [0, 1].map(|axis| a[1][axis].max(b[1][axis]))]
}

fn overlap(a: &Bounds, b: &Bounds) -> bool {
    (0..2).all(|axis| a[0][axis] < b[1][axis] && b[0][axis] < a[1][axis])
}

impl Waves {
    pub fn new(quads: &[Quad]) -> Self {
        let bounds: Vec<Bounds> = quads.iter().map(Quad::bounds).collect();
        let numbers = wave_numbers(&bounds);
        let mut order: Vec<usize> = (0..quads.len()).collect();
        order.sort_by_key(|&index| numbers[index]);
        let mut start = 0;
        let waves = order.chunk_by(|&a, &b| numbers[a] == numbers[b]).map(|wave| {
            start += wave.len() as u32;
            (start - wave.len() as u32..start, wave.iter().map(|&index| bounds[index]).fold(bounds[wave[0]], union))
        });
        Self { waves: waves.collect(), quads: order.iter().map(|&index| quads[index]).collect() }
    }
}

/// For each box, one more than the highest number among the earlier boxes that it overlaps.
fn wave_numbers(bounds: &[Bounds]) -> Vec<u32> {
    let Some([min, max]) = bounds.iter().copied().reduce(union) else { return Vec::new() };
    // Buckets about the size of a box keep the search local.
    let counts = [0, 1].map(|axis| {
        let mean = bounds.iter().map(|each| each[1][axis] - each[0][axis]).sum::<f32>() / bounds.len() as f32;
        (((max[axis] - min[axis]) / mean) as usize).clamp(1, bounds.len().isqrt())
    });
    let bucket = |at: [f32; 2]| {
        [0, 1].map(|a| (((at[a] - min[a]) / (max[a] - min[a]) * counts[a] as f32) as usize).min(counts[a] - 1))
    };
    let mut buckets = vec![Vec::<usize>::new(); counts[0] * counts[1]];
    let mut numbers: Vec<u32> = Vec::with_capacity(bounds.len());
    for (index, own) in bounds.iter().enumerate() {
        let ([left, top], [right, bottom]) = (bucket(own[0]), bucket(own[1]));
        let mut number = 0;
        for place in (top..=bottom).flat_map(|y| (left..=right).map(move |x| y * counts[0] + x)) {
            let earlier = buckets[place].iter().filter(|&&other| overlap(own, &bounds[other]));
            number = earlier.map(|&other| numbers[other] + 1).fold(number, u32::max);
            buckets[place].push(index);
        }
        numbers.push(number);
    }
    numbers
}
