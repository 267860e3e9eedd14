//! Frames written to a GIF as they come, each holding only the pixels that changed.

use std::collections::HashMap;
use std::io::{self, Write};

use color_quant::NeuQuant;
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
        let (width, height) = (canvas.width as u16, canvas.height as u16);
        if let Some(out) = self.out.take() {
            let encoder = self.encoder.insert(Encoder::new(out, width, height, &[]).map_err(to_io)?);
            encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
        }
        let changed = || canvas.pixels.iter().enumerate().filter(|&(at, pixel)| self.shown.get(at) != Some(pixel));
        let (palette, entries) = palette_for(changed().map(|(_, &pixel)| pixel));
        let mut indices = vec![UNCHANGED; canvas.pixels.len()];
        changed().for_each(|(at, pixel)| indices[at] = entries[pixel]);
        let mut frame = Frame::from_palette_pixels(width, height, indices, palette.as_flattened(), Some(UNCHANGED));
        (frame.delay, frame.dispose) = (delay, DisposalMethod::Keep);
        self.encoder.as_mut().expect("made for the first frame").write_frame(&frame).map_err(to_io)?;
        self.shown = canvas.pixels;
        Ok(())
    }
}

/// A palette, and each colour's entry in it. The commonest colours are kept exactly, so flat areas match the legend.
fn palette_for(pixels: impl Iterator<Item = Rgb>) -> ([Rgb; 256], HashMap<Rgb, u8>) {
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    pixels.for_each(|pixel| *counts.entry(pixel).or_default() += 1);
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_unstable_by_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
    let room = usize::from(UNCHANGED);
    let (exact, others) = colours.split_at(if colours.len() <= room { colours.len() } else { 32 });
    let mut palette = [[0; 3]; 256];
    palette[..exact.len()].copy_from_slice(exact);
    let mut entries: HashMap<Rgb, u8> = exact.iter().copied().zip(0..=UNCHANGED).collect();
    if !others.is_empty() {
        let opaque = |[red, green, blue]: Rgb| [red, green, blue, 255];
        // Each colour counts once, so that a thin route gets its share of the palette.
        let samples: Vec<u8> = others.iter().cycle().take(30_000.max(others.len())).copied().flat_map(opaque).collect();
        let quantiser = NeuQuant::new(1, room - exact.len(), &samples);
        palette[exact.len()..room].as_flattened_mut().copy_from_slice(&quantiser.color_map_rgb());
        entries
            .extend(others.iter().map(|&colour| (colour, (exact.len() + quantiser.index_of(&opaque(colour))) as u8)));
    }
    (palette, entries)
}

fn to_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
