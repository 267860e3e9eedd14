//! Growing all sources at once around obstacles: breadth first.

use super::field::{Field, Lengths, UNREACHED};
use crate::landscape::Ground;
use crate::progress::BATCH;
use crate::{Result, Task, zeroed};

/// `owner` holds the sources.
pub(super) fn search(mut owner: Vec<u32>, ground: &Ground) -> Result<Field> {
    const BLOCKED: u32 = UNREACHED + 1;
    let shape = ground.shape;
    let mut steps: Vec<u32> = zeroed(shape.len())?;
    let mut queue: Vec<u32> = zeroed(shape.len() + 1)?;
    let task = ground.begin_growing();
    let mut end = 0;
    Task::unnamed().in_batches(shape.len(), |batch| {
        for (index, (steps, &source)) in (batch.start as u32..).zip(steps[batch.clone()].iter_mut().zip(&owner[batch]))
        {
            *steps = if source == 0 { UNREACHED } else { 0 };
            queue[end] = index;
            end += usize::from(source != 0);
        }
    })?;
    ground.for_each_invalid(|index| steps[index] = BLOCKED)?;
    let mut next = 0;
    let mut pace = task.pace();
    while next < end {
        let batch = next..end.min(next + BATCH);
        next = batch.end;
        pace.advance(batch.len())?;
        for place in batch {
            let index = queue[place] as usize;
            let (source, farther) = (owner[index], steps[index] + 1);
            shape.for_neighbours(shape.cell(index), ground.connectivity, |direction, neighbour| {
                if steps[neighbour] == UNREACHED && ground.allows(index, direction) {
                    owner[neighbour] = source;
                    steps[neighbour] = farther;
                    queue[end] = neighbour as u32;
                    end += 1;
                }
            });
        }
    }
    Ok(Field { owner, lengths: Lengths::Steps(steps) })
}
