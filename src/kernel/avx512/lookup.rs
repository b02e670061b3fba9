//! Any rule at all, through the byte permutations of AVX-512 VBMI.
//!
//! A rule's 512 bits fill exactly one register, so one instruction looks up 64 cells. That is
//! several times faster than the decision diagram that other processors use.

use std::arch::x86_64::*;

use super::Avx512;
use crate::kernel::{Circuit, Job, Register};
use crate::rule::Rule;

/// Exists only on a processor with AVX-512 BW and VBMI.
#[derive(Clone, Debug)]
pub(in crate::kernel) struct Lookup {
    /// Bit `below + 8 above + 64 level` is the next state of a cell, where each is the three cells
    /// of a row, with the leftmost lowest.
    table: [u64; 8],
}

impl Lookup {
    pub fn new(rule: &Rule) -> Option<Self> {
        if !is_x86_feature_detected!("avx512bw") || !is_x86_feature_detected!("avx512vbmi") {
            return None;
        }
        let mut table = [0; 8];
        for bit in 0..512_u16 {
            let (below, above, level) = (bit & 7, bit >> 3 & 7, bit >> 6);
            let cells = (above | level << 3 | below << 6).reverse_bits() >> 7;
            table[usize::from(level)] |= u64::from(rule.next_state(cells)) << (bit % 64);
        }
        Some(Self { table })
    }

    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,bmi2,popcnt")]
    pub fn run<J: Job>(turns: &[Self; 2], job: J) -> J::Output {
        job.run::<[Avx512; 1]>(turns)
    }
}

impl Circuit<[Avx512; 1]> for [Lookup; 2] {
    #[inline(always)]
    fn step(&self, bands: &mut [[Avx512; 1]], earlier: u32) {
        let rows = bands.as_flattened_mut();
        let mut padded = [rows[7].previous_lanes(); 10];
        padded[1..9].copy_from_slice(rows);
        padded[9] = rows[0].next_lanes();
        let table = Avx512::load(&self[earlier as usize % 2].table).0;
        let single_bits = Avx512::splat(0x8040_2010_0804_0201).0;
        let low_three = Avx512::splat(0x0707_0707_0707_0707);

        // Each pass does the cells at one bit of every byte.
        let mut next = [Avx512::splat(0); 8];
        for bit in 0..8_u64 {
            // SAFETY: a `Lookup` exists, and this is only called under its `run`.
            unsafe {
                // These bring a cell's left neighbour to bit 0, and to bit 3, of the cell's byte.
                let to_low = Avx512::splat((bit + 63) % 64).0;
                let to_high = Avx512::splat((bit + 60) % 64).0;
                let alive = _mm512_set1_epi8((1_u8 << bit) as i8);
                for i in 0..8 {
                    let above = Avx512(_mm512_rorv_epi64(padded[i].0, to_low));
                    let level = Avx512(_mm512_rorv_epi64(rows[i].0, to_high));
                    let below = _mm512_rorv_epi64(padded[i + 2].0, to_low);
                    let by_below = _mm512_permutexvar_epi8(low_three.select(above, level).0, table);
                    let lives = _mm512_test_epi8_mask(
                        by_below,
                        _mm512_permutexvar_epi8(below, single_bits),
                    );
                    next[i].0 = _mm512_mask_add_epi8(next[i].0, lives, next[i].0, alive);
                }
            }
        }
        rows.copy_from_slice(&next);
    }
}
