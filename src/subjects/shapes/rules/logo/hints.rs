//! What to say about a name that means nothing.

use super::variables::Symbol;
use super::world::World;
use crate::base::error::Error;
use crate::base::names::nearest;

/// Words of other Logos that reach outside the picture.
const LEFT_OUT: &str = "load save openread openwrite openappend openupdate erasefile erf close \
    dribble shell edit readchar rc readword rw readlist rl readrawline keyp key? mousepos buttonp button? \
    savepict loadpict epspict setread setwrite";

#[cold]
pub fn unknown_name(world: &World, symbol: Symbol) -> Error {
    let name = world.variables.name(symbol);
    let error = Error::new(format!("I don't know how to {name}"));
    if let Some(advice) = advice_about(name) {
        return error.hint(advice);
    }

    let mut known: Vec<&str> = world.procedures.names().collect();
    known.extend(world.shelf.names());
    known.extend(world.primitives.names());
    match nearest(name, known).first() {
        Some(near) => error.hint(format!("did you mean `{near}`?")),
        None => error,
    }
}

/// For habits from other languages, where no spelling would help.
fn advice_about(name: &str) -> Option<&'static str> {
    if LEFT_OUT.split_whitespace().any(|word| word == name) {
        return Some("programs here have no files, commands, keyboard or mouse");
    }
    match name {
        "%" => Some("write `remainder 7 3`"),
        "^" => Some("write `power 2 3`"),
        _ if name.contains(':') => Some("put a space before the colon"),
        _ => None,
    }
}

#[cold]
pub fn no_value(world: &World, symbol: Symbol) -> Error {
    let name = world.variables.name(symbol);
    let error = Error::new(format!("{name} has no value"));
    match nearest(name, world.variables.names_with_values()).first() {
        Some(near) => error.hint(format!("did you mean `:{near}`?")),
        None => error.hint(format!("give it one first, as in `make \"{name} 10`")),
    }
}
