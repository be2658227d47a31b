//! `tourney.js`, which tsh publishes with its web pages: `newt=` and then the whole tournament.
//! It is JSON, but for JavaScript's `undefined`.

use serde_json::Value;

use super::{tsh, tsh_config};
use crate::base::error::{Error, Result};
use crate::subjects::games::model::crosstable::{Crosstable, Division, PlayerLine};

fn starts_the_tournament(line: &str) -> bool {
    line.strip_prefix("newt")
        .is_some_and(|rest| rest.trim_start().starts_with('='))
}

pub fn starts_one(head: &str) -> bool {
    head.lines()
        .find(|line| !line.is_empty() && !line.starts_with("//"))
        .is_some_and(starts_the_tournament)
}

pub fn read(text: &str, file: &str) -> Result<Crosstable> {
    let start = text.find('{').unwrap_or(0);
    let first_line = text[..start].matches('\n').count() + 1;
    let mut json = text[start..].to_owned();
    for before in [":", ": ", "["] {
        json = json.replace(&format!("{before}undefined"), &format!("{before}null"));
    }
    let root: Value =
        serde_json::from_str(json.trim_end().trim_end_matches(';')).map_err(|error| {
            let fault = Error::new("it is not as tsh writes it").in_file(file);
            fault
                .at_line(first_line + error.line().saturating_sub(1))
                .hint("import the tournament's .t files instead")
        })?;

    let mut table = Crosstable::default();
    for (key, value) in root["config"].as_object().into_iter().flatten() {
        let value = value
            .as_str()
            .map_or_else(|| value.to_string(), String::from);
        tsh_config::take_setting(&mut table, key, value.trim_matches(['[', ']']));
    }
    for division in list(&root["divisions"]) {
        let mut players = Vec::new();
        // Players are numbered from 1, so the list starts with a null.
        for player in list(&division["players"]).iter().skip(1) {
            let player =
                read_player(player).map_err(|error| error.in_file(file).at_line(first_line))?;
            players.push(PlayerLine {
                line: first_line,
                ..player
            });
        }
        table.divisions.push(Division {
            name: division["name"].as_str().unwrap_or("A").to_uppercase(),
            file: file.to_owned(),
            players,
        });
    }
    Ok(table)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Perl writes some numbers as strings.
fn number(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.parse().ok())
}

fn read_player(player: &Value) -> Result<PlayerLine> {
    let Some(name) = player["name"].as_str() else {
        return Err(Error::new("a player has no name"));
    };
    let opponents: Vec<i64> = list(&player["pairings"])
        .iter()
        .map(|value| number(value).unwrap_or(0))
        .collect();
    let scores: Vec<i64> = list(&player["scores"]).iter().map_while(number).collect();
    let rating = number(&player["rating"]).unwrap_or(0);
    let mut line = tsh::player_line(name.to_owned(), rating, &opponents, &scores)?;
    for (keyword, values) in player["etc"].as_object().into_iter().flatten() {
        let values: Vec<i64> = list(values)
            .iter()
            .map(|value| number(value).unwrap_or(0))
            .collect();
        if !values.is_empty() {
            tsh::take_field(&mut line, keyword, &values);
        }
    }
    Ok(line)
}
