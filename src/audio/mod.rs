//! Sound output, the clock and waveforms.
