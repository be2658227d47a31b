//! What to say about a name that means nothing.

use super::primitives;
use super::variables::Symbol;
use super::world::World;
use crate::base::error::Error;
use crate::base::names::nearest;

/// Words of other Logos that reach outside the picture.
const LEFT_OUT: &str = "load save openread openwrite openappend openupdate erasefile erf close dribble shell edit \
    readchar rc readword rw readlist rl keyp key? mousepos buttonp button? savepict loadpict epspict setread setwrite";

#[cold]
pub fn unknown(world: &World, symbol: Symbol) -> Error {
    let name = world.variables.name(symbol);
    let error = Error::new(format!("I don't know how to {name}"));
    if LEFT_OUT.split_whitespace().any(|word| word == name) {
        return error.hint("programs here have no files, commands, keyboard or mouse");
    }
    match name {
        "%" => return error.hint("write `remainder 7 3`"),
        "^" => return error.hint("write `power 2 3`"),
        _ if name.contains(':') => return error.hint("put a space before the colon"),
        _ => {}
    }
    let known = world
        .procedures
        .names()
        .chain(world.shelf.names())
        .chain(primitives::names().map(|name| name as &str));
    match nearest(name, known).first() {
        Some(near) => error.hint(format!("did you mean `{near}`?")),
        None => error,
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
