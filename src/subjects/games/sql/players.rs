//! Players, and the spellings by which they are known.

use rusqlite::{Connection, params};

use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::{Tx, column, rows};
use crate::subjects::games::record::Game;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Player {
    id: i64,
    pub name: String,
}

pub fn names(db: &Connection) -> Result<Vec<String>> {
    column(db, "SELECT name FROM player ORDER BY id", [])
}

pub fn count(db: &Connection) -> Result<i64> {
    Ok(db
        .prepare_cached("SELECT count(*) FROM player")?
        .query_row([], |row| row.get(0))?)
}

pub fn find(db: &Connection, name: &str) -> Result<Option<Player>> {
    let sql =
        "SELECT id, name FROM player JOIN player_spelling ON player_id = id WHERE name_key = ?";
    Ok(rows(db, sql, [names::key(name)], |row| {
        Ok(Player {
            id: row.get(0)?,
            name: row.get(1)?,
        })
    })?
    .pop())
}

pub fn named(db: &Connection, name: &str) -> Result<Player> {
    find(db, name)?.map_or_else(|| Err(names::unknown("player", name, names(db)?)), Ok)
}

/// For a name that is new, the known player whom it may be a misspelling of. Names that differ in a number are not.
pub fn look_alike(db: &Connection, name: &str) -> Result<Option<String>> {
    if find(db, name)?.is_some() {
        return Ok(None);
    }
    let number = |name: &str| name.matches(char::is_numeric).collect::<String>();
    let plain = |name: &str| names::without_accents(&names::key(name));
    let initial = |name: &str| plain(name).chars().next();
    let alike = |known: &String| {
        let (one, other) = (plain(name), plain(known));
        let is_first_name = |short: &str, long: &str| long.split(' ').next() == Some(short);
        let slips = 1 + usize::from(one.len().min(other.len()) >= 8);
        is_first_name(&one, &other)
            || is_first_name(&other, &one)
            || one.len() < 100 && strsim::osa_distance(&one, &other) <= slips
    };
    let candidates = names(db)?
        .into_iter()
        .filter(|known| number(known) == number(name));
    Ok(candidates
        .filter(|known| name.len() > 4 || initial(known) == initial(name))
        .find(alike))
}

/// The id of each seat's player, who is added if new. The seat takes the name as it is stored.
pub(super) fn enrol(tx: &Tx, game: &mut Game) -> Result<Vec<i64>> {
    let mut ids = Vec::new();
    for seat in &mut game.seats {
        let player = match find(tx, &seat.player)? {
            Some(player) => player,
            None => {
                let id = tx
                    .prepare_cached("INSERT INTO player (name) VALUES (?)")?
                    .insert([&seat.player])?;
                tx.execute(
                    "INSERT INTO player_spelling VALUES (?, ?)",
                    params![names::key(&seat.player), id],
                )?;
                Player {
                    id,
                    name: seat.player.clone(),
                }
            }
        };
        if ids.contains(&player.id) {
            return Err(Error::new(format!(
                "{} is named twice in one game",
                player.name
            )));
        }
        ids.push(player.id);
        seat.player = player.name;
    }
    Ok(ids)
}

pub(super) fn remove_if_idle(tx: &Tx, id: i64) -> Result<()> {
    tx.execute("DELETE FROM player WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM game_seat WHERE player_id = ?1)", [id])?;
    Ok(())
}

/// The old spelling still finds the player.
pub fn rename(tx: &Tx, player: &Player, name: &str) -> Result<()> {
    match find(tx, name)? {
        Some(other) if other.id != player.id => {
            let merge = format!(
                "if they are one person, `player merge {} {}`",
                names::quoted(&player.name),
                names::quoted(&other.name)
            );
            return Err(
                Error::new(format!("there is already a player named \"{name}\"")).hint(merge),
            );
        }
        Some(_) => {}
        None => drop(tx.execute(
            "INSERT INTO player_spelling VALUES (?, ?)",
            params![names::key(name), player.id],
        )?),
    }
    tx.execute(
        "UPDATE player SET name = ?1 WHERE id = ?2 AND name <> ?1",
        params![name, player.id],
    )?;
    Ok(())
}

/// Gives one player's games and spellings to another, and returns how many games there were.
pub fn merge(tx: &Tx, from: &Player, into: &Player) -> Result<usize> {
    if from == into {
        return Err(Error::new(format!("both names already mean {}", into.name)));
    }
    let games_of = |player: &Player| {
        column::<i64>(
            tx,
            "SELECT game_id FROM game_seat WHERE player_id = ? ORDER BY 1",
            [player.id],
        )
    };
    let (moved, others) = (games_of(from)?, games_of(into)?);
    if let Some(id) = moved.iter().find(|id| others.binary_search(id).is_ok()) {
        return Err(Error::new(format!(
            "{} and {} played each other in game {id}, so they are two people",
            from.name, into.name
        )));
    }
    tx.execute(
        "UPDATE player_spelling SET player_id = ? WHERE player_id = ?",
        [into.id, from.id],
    )?;
    for &id in &moved {
        crate::base::interrupt::check()?;
        let game = super::load(tx, id)?;
        super::rewrite(tx, id, &game, game.turns.len())?;
    }
    remove_if_idle(tx, from.id)?;
    Ok(moved.len())
}
