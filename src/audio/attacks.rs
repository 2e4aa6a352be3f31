//! Where sounds begin sharply, to the sample. Time stretching keeps these in place, and a beat grid is fitted to them.

const BLOCK_SECONDS: f64 = 0.001;
/// An attack stands out from this many blocks before it: a whole wave of the lowest bass note.
const LOOK_BACK_BLOCKS: usize = 25;
const LEAST_RISE: f32 = 2.5;
/// About -70 dB.
const LEAST_ENERGY: f32 = 1e-7;
pub(super) const LEAST_GAP_SECONDS: f64 = 0.06;

/// Mostly of the change from one frame to the next, as an attack is brighter than what rings on.
fn energy(pair: &[[f32; 2]]) -> f32 {
    let (left, right) = (pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]);
    left * left + right * right + 0.002 * (pair[1][0] * pair[1][0] + pair[1][1] * pair[1][1])
}

/// In seconds, in order.
pub(super) fn find(frames: &[[f32; 2]], sample_rate: u32) -> Vec<f64> {
    let rate = f64::from(sample_rate);
    let block = ((rate * BLOCK_SECONDS) as usize).max(1);
    let energies = |from: usize, count: usize| frames[from..frames.len().min(from + count + 1)].windows(2).map(energy);
    let blocks: Vec<f32> = (0..frames.len()).step_by(block).map(|from| energies(from, block).sum()).collect();
    let mut attacks: Vec<f64> = Vec::new();
    for (index, &now) in blocks.iter().enumerate() {
        // The block just before may hold the first few samples of the attack.
        let previous = index.saturating_sub(1);
        let before = &blocks[previous.saturating_sub(LOOK_BACK_BLOCKS)..previous];
        if now < LEAST_ENERGY * block as f32 || before.iter().rev().any(|earlier| earlier * LEAST_RISE > now) {
            continue;
        }
        let around = || energies(previous * block, 2 * block);
        let greatest = around().fold(0.0, f32::max);
        let frame = previous * block + 1 + around().position(|energy| energy > greatest / 4.0).unwrap_or(0);
        let seconds = frame as f64 / rate;
        if attacks.last().is_none_or(|last| seconds - last >= LEAST_GAP_SECONDS) {
            attacks.push(seconds);
        }
    }
    attacks
}
