//! Where sounds begin sharply, to the sample. Time stretching keeps these in place, and a beat grid
//! is fitted to them.

const BLOCK_SECONDS: f64 = 0.001;
/// An attack stands out from this many blocks before it: a whole wave of the lowest bass note.
const LOOK_BACK_BLOCKS: usize = 25;
const LEAST_RISE: f32 = 2.5;
/// About -70 dB.
const LEAST_ENERGY: f32 = 1e-7;
pub(super) const LEAST_GAP_SECONDS: f64 = 0.06;

/// Mostly of the change from one frame to the next, as an attack is brighter than what rings on.
fn sample_energy(earlier: f32, later: f32) -> f32 {
    (later - earlier) * (later - earlier) + 0.002 * later * later
}

fn energy(pair: &[[f32; 2]]) -> f32 {
    sample_energy(pair[0][0], pair[1][0]) + sample_energy(pair[0][1], pair[1][1])
}

fn block_frames(sample_rate: u32) -> usize {
    ((f64::from(sample_rate) * BLOCK_SECONDS) as usize).max(1)
}

/// The sum of [`energy`] over each pair of neighbours, taken four samples abreast.
fn total_energy(frames: &[[f32; 2]]) -> f32 {
    let samples = frames.as_flattened();
    let (earlier, _) = samples.as_chunks::<4>();
    let (later, rest) = samples[2..].as_chunks::<4>();
    let sums = earlier
        .iter()
        .zip(later)
        .fold([0.0; 4], |sums: [f32; 4], (earlier, later)| {
            std::array::from_fn(|lane| sums[lane] + sample_energy(earlier[lane], later[lane]))
        });
    sums.iter().sum::<f32>()
        + if rest.is_empty() {
            0.0
        } else {
            energy(&frames[frames.len() - 2..])
        }
}

/// Adds to `blocks` the energy of each further block that is whole.
pub(super) fn catch_up(frames: &[[f32; 2]], sample_rate: u32, blocks: &mut Vec<f32>) {
    let block = block_frames(sample_rate);
    blocks.extend(
        frames[blocks.len() * block..]
            .windows(block + 1)
            .step_by(block)
            .map(total_energy),
    );
}

/// In seconds, in order. `blocks` holds what [`catch_up`] has worked out already, if anything.
pub(super) fn find(frames: &[[f32; 2]], sample_rate: u32, mut blocks: Vec<f32>) -> Vec<f64> {
    let rate = f64::from(sample_rate);
    let block = block_frames(sample_rate);
    let energies = |from: usize, count: usize| {
        frames[from..frames.len().min(from + count + 1)]
            .windows(2)
            .map(energy)
    };
    catch_up(frames, sample_rate, &mut blocks);
    blocks.push(energies(blocks.len() * block, block).sum());
    let mut attacks: Vec<f64> = Vec::new();
    for (index, &now) in blocks.iter().enumerate() {
        // The block just before may hold the first few samples of the attack.
        let previous = index.saturating_sub(1);
        let before = &blocks[previous.saturating_sub(LOOK_BACK_BLOCKS)..previous];
        if now < LEAST_ENERGY * block as f32
            || before
                .iter()
                .rev()
                .any(|earlier| earlier * LEAST_RISE > now)
        {
            continue;
        }
        let around = || energies(previous * block, 2 * block);
        let greatest = around().fold(0.0, f32::max);
        let frame = previous * block
            + 1
            + around()
                .position(|energy| energy > greatest / 4.0)
                .unwrap_or(0);
        let seconds = frame as f64 / rate;
        if attacks
            .last()
            .is_none_or(|last| seconds - last >= LEAST_GAP_SECONDS)
        {
            attacks.push(seconds);
        }
    }
    attacks
}
