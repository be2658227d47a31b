//! Property lists. Their names, and their properties' names, ignore case as variables' do.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::list::List;
use super::memory::HeldItems;
use super::value::Value;
use super::variables::Symbol;

const ITEMS_IN_A_PROPERTY: usize = 3;

#[derive(Default)]
pub struct Properties {
    by_owner: HashMap<Symbol, HashMap<Symbol, Property>>,
    ever_added: u64,
}

struct Property {
    /// As it was first spelt.
    name: Value,
    value: Value,
    /// How many had been added before it.
    age_rank: u64,
    _held: HeldItems,
}

impl Properties {
    pub fn put(&mut self, owner: Symbol, key: Symbol, name: Value, value: Value) {
        let properties = self.by_owner.entry(owner).or_default();
        if let Some(property) = properties.get_mut(&key) {
            property.value = value;
            return;
        }
        let property = Property {
            name,
            value,
            age_rank: self.ever_added,
            _held: HeldItems::new(ITEMS_IN_A_PROPERTY),
        };
        properties.insert(key, property);
        self.ever_added += 1;
    }

    pub fn get(&self, owner: Symbol, key: Symbol) -> Option<&Value> {
        Some(&self.by_owner.get(&owner)?.get(&key)?.value)
    }

    pub fn remove(&mut self, owner: Symbol, key: Symbol) {
        let Some(properties) = self.by_owner.get_mut(&owner) else {
            return;
        };
        properties.remove(&key);
        // Room that is no longer counted as held is given back.
        properties.shrink_to(2 * properties.len());
    }

    pub fn count(&self, owner: Symbol) -> usize {
        self.by_owner.get(&owner).map_or(0, HashMap::len)
    }

    /// The newest first, as in UCBLogo.
    pub fn names_and_values(&self, owner: Symbol) -> List {
        let owned = self.by_owner.get(&owner).into_iter();
        let mut properties: Vec<&Property> = owned.flat_map(HashMap::values).collect();
        properties.sort_unstable_by_key(|property| Reverse(property.age_rank));
        let pairs = properties
            .into_iter()
            .map(|each| [each.name.clone(), each.value.clone()]);
        pairs.flatten().collect()
    }
}
