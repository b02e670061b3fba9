//! A rule's table, looked up with the byte permutations of AVX-512 VBMI.
//!
//! The table fills exactly one register, so one instruction looks up 64 cells.

use std::arch::x86_64::*;

use super::Avx512;
use crate::kernel::lookup::{Lookup, POWERS_OF_TWO};
use crate::kernel::{Circuit, Job, Register};

pub(in crate::kernel) fn can_look_up() -> bool {
    is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vbmi")
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,bmi2,popcnt")]
pub(in crate::kernel) fn look_up<J: Job>(circuit: &[Lookup; 2], job: J) -> J::Output {
    job.run::<[Avx512; 1]>(circuit)
}

impl Circuit<[Avx512; 1]> for [Lookup; 2] {
    #[inline(always)]
    fn step(&self, bands: &mut [[Avx512; 1]], earlier: u32) {
        let rows = bands.as_flattened_mut();
        let mut padded = [rows[7].previous_lanes(); 10];
        padded[1..9].copy_from_slice(rows);
        padded[9] = rows[0].next_lanes();
        // SAFETY: only called under `look_up`, and the table is 64 readable bytes.
        let table = unsafe { _mm512_loadu_si512(self[earlier as usize % 2].table.as_ptr().cast()) };
        let single_bits = Avx512::splat(POWERS_OF_TWO).0;
        let low_three = Avx512::splat(0x0707_0707_0707_0707);

        // Each pass does the cells at one bit of every byte.
        let mut next = [Avx512::splat(0); 8];
        for bit in 0..8_u64 {
            // SAFETY: only called under `look_up`.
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
