//! From the IDs that a user gives to the numbers and names of sources.

use std::collections::HashMap;

use landbridge::{Number, expect_room, try_collect, try_filled, try_push};
use landbridge_formats::Result;
use landbridge_formats::vector::Attribute;

/// What a hash table needs for an ID, with the room that it keeps spare.
const BYTES_AN_ID: usize = 160;

/// A source as the user knows it.
#[derive(Clone, Debug)]
pub(super) struct Identity {
    /// What the outputs call it: its ID if every ID is a whole number, and else its place in the file.
    pub number: i64,
    pub name: Option<String>,
}

impl Identity {
    pub fn describe(&self) -> String {
        match &self.name {
            Some(name) => format!("source {} ({name:?})", self.number),
            None => format!("source {}", self.number),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Id {
    /// A GeoPackage's integers are signed, so no greater ones are numbers.
    Whole(i64),
    Other(String),
}

impl Id {
    pub fn of_number(number: Number) -> Self {
        let whole = match number {
            Number::Int(whole) => Some(whole),
            real => (real.to_f64().fract() == 0.0).then(|| real.to_f64() as i128),
        };
        whole.and_then(|whole| whole.try_into().ok()).map_or_else(|| Self::Other(number.to_string()), Self::Whole)
    }

    pub fn of_attribute(attribute: &Attribute) -> Option<Self> {
        match attribute {
            Attribute::Whole(whole) => Some(Self::Whole(*whole)),
            Attribute::Real(real) if real.is_finite() => Some(Self::of_number((*real).into())),
            // A code such as 007 is not the number 7.
            Attribute::Text(text) if !text.trim().is_empty() => Some(match text.trim().parse::<i64>() {
                Ok(whole) if whole.to_string() == text.trim() => Self::Whole(whole),
                _ => Self::Other(text.trim().into()),
            }),
            _ => None,
        }
    }
}

/// The distinct IDs, in the order in which they were met.
#[derive(Default)]
pub(super) struct Register {
    places: HashMap<Id, u32>,
    met: Vec<(Id, Option<String>)>,
}

impl Register {
    /// The place of an ID, from 1.
    pub fn enter(&mut self, id: Id, name: Option<&str>) -> Result<u32> {
        if let Some(&place) = self.places.get(&id) {
            return Ok(place);
        }
        if self.places.len() == self.places.capacity() {
            expect_room(2 * BYTES_AN_ID * self.places.len())?;
        }
        try_push(&mut self.met, (id.clone(), name.map(str::to_owned)))?;
        self.places.insert(id, self.met.len() as u32);
        Ok(self.met.len() as u32)
    }

    pub fn id(&self, place: u32) -> &Id {
        &self.met[place as usize - 1].0
    }

    /// A warning if the IDs look like numbers, which the sources' new numbers would be taken for.
    pub fn renumbering_warning(&self, file: &str) -> Option<String> {
        let mut others = self.met.iter().filter_map(|(id, _)| if let Id::Other(id) = id { Some(id) } else { None });
        let first = others.clone().next()?;
        others.all(|id| id.parse::<f64>().is_ok()).then(|| {
            format!(
                "{file}: the ID {first} cannot be a source's number, so the sources are numbered from 1 \
                 and their IDs are in the name columns"
            )
        })
    }

    /// The sources in the order of their numbers, and for each place so far the place in that order. 0 stays 0.
    pub fn finish(self) -> Result<(Vec<Identity>, Vec<u32>)> {
        let all_are_whole = self.met.iter().all(|(id, _)| matches!(id, Id::Whole(_)));
        let identity = |(place, (id, name)): (u32, (Id, Option<String>))| match id {
            Id::Whole(number) if all_are_whole => (place, Identity { number, name }),
            Id::Whole(id) => (place, Identity { number: place.into(), name: Some(id.to_string()) }),
            Id::Other(id) => (place, Identity { number: place.into(), name: Some(id) }),
        };
        let mut identities = try_collect((1..).zip(self.met).map(identity))?;
        identities.sort_unstable_by_key(|(_, identity)| identity.number);
        let mut new_places = try_filled(0, identities.len() + 1)?;
        for (new, (old, _)) in (1..).zip(&identities) {
            new_places[*old as usize] = new;
        }
        Ok((try_collect(identities.into_iter().map(|(_, identity)| identity))?, new_places))
    }
}
