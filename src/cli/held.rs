//! What one window has in use, such as a course or a game, whatever other windows choose.

use std::any::TypeId;
use std::collections::HashMap;

use crate::base::id::RowId;

/// At most one id of each type.
#[derive(Debug, Clone, Default)]
pub struct Held(HashMap<TypeId, i64>);

impl Held {
    pub fn get<Id: RowId>(&self) -> Option<Id> {
        self.0
            .get(&TypeId::of::<Id>())
            .copied()
            .map(Id::from_number)
    }

    pub fn set<Id: RowId>(&mut self, id: Option<Id>) {
        match id {
            Some(id) => self.0.insert(TypeId::of::<Id>(), id.number()),
            None => self.0.remove(&TypeId::of::<Id>()),
        };
    }
}
