//! Frames written to a GIF as they come, each holding only the pixels that changed.

use std::collections::HashMap;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::canvas::Canvas;
use crate::Result;
use crate::colours::Rgb;

/// The palette entry of a pixel that stays as it was.
const UNCHANGED: u8 = 255;
/// Hundredths of a second, as are all delays.
const REST_ON_RESULT: u16 = 300;

pub struct Film<'a> {
    /// The output, until the first frame gives the encoder its size.
    out: Option<&'a mut dyn Write>,
    encoder: Option<Encoder<&'a mut dyn Write>>,
    shown: Vec<Rgb>,
}

/// At most `most` of the steps from 0 up to but not including `end`, evenly apart.
pub fn evenly(end: u64, most: u64) -> Vec<u64> {
    let count = end.min(most);
    (0..count).map(|frame| (u128::from(frame) * u128::from(end) / u128::from(count)) as u64).collect()
}

impl<'a> Film<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out: Some(out), encoder: None, shown: Vec::new() }
    }

    /// Adds one of a run of `frames` frames. The fewer they are, the longer each stays.
    pub fn add(&mut self, canvas: Canvas, frames: usize) -> Result<()> {
        self.write(canvas, (600 / frames.max(1)).clamp(10, 100) as u16)
    }

    pub fn finish(mut self, result: Canvas) -> Result<()> {
        self.write(result, REST_ON_RESULT)?;
        self.encoder.map(Encoder::into_inner).transpose().map_err(to_io)?;
        Ok(())
    }

    fn write(&mut self, canvas: Canvas, delay: u16) -> Result<()> {
        landbridge::Task::unnamed().advance(0)?;
        let (width, height) = (canvas.width as u16, canvas.height as u16);
        if let Some(out) = self.out.take() {
            let encoder = self.encoder.insert(Encoder::new(out, width, height, &[]).map_err(to_io)?);
            encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
        }
        let pixels = canvas.colours();
        drop(canvas);
        let changed = || pixels.iter().enumerate().filter(|&(at, pixel)| self.shown.get(at) != Some(pixel));
        let (palette, entries) = palette_for(changed().map(|(_, &pixel)| pixel));
        let mut indices = vec![UNCHANGED; pixels.len()];
        for (at, pixel) in changed() {
            indices[at] = entries[pixel];
        }
        let mut frame = Frame::from_palette_pixels(width, height, indices, palette.as_flattened(), Some(UNCHANGED));
        frame.delay = delay;
        frame.dispose = DisposalMethod::Keep;
        self.encoder.as_mut().expect("made for the first frame").write_frame(&frame).map_err(to_io)?;
        self.shown = pixels;
        Ok(())
    }
}

/// A palette, and each colour's entry in it.
///
/// Each entry is the colour that the earlier ones serve worst, so a thin red route survives among hills
/// of a thousand greens, where a quantiser that averages would lose it.
fn palette_for(pixels: impl Iterator<Item = Rgb>) -> ([Rgb; 256], HashMap<Rgb, u8>) {
    struct Fit {
        colour: Rgb,
        weight: u64,
        entry: u8,
        error: u64,
    }
    let mut counts: HashMap<Rgb, u64> = HashMap::new();
    for pixel in pixels {
        *counts.entry(pixel).or_default() += 1;
    }
    let unserved = |(colour, count): (Rgb, u64)| Fit { colour, weight: count.isqrt(), entry: 0, error: 1 << 20 };
    let mut fits: Vec<Fit> = counts.into_iter().map(unserved).collect();
    let mut palette = [[0; 3]; 256];
    for entry in 0..UNCHANGED {
        let worst = fits.iter().max_by_key(|fit| (fit.weight * fit.error, fit.colour));
        let Some(chosen) = worst.filter(|fit| fit.error > 0).map(|fit| fit.colour) else { break };
        palette[usize::from(entry)] = chosen;
        for fit in &mut fits {
            let error = (0..3).map(|channel| u64::from(fit.colour[channel].abs_diff(chosen[channel])).pow(2)).sum();
            if error < fit.error {
                fit.entry = entry;
                fit.error = error;
            }
        }
    }
    (palette, fits.iter().map(|fit| (fit.colour, fit.entry)).collect())
}

fn to_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
