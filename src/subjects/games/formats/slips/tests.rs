use super::*;
use crate::base::error::{Notices, Result};
use crate::files::Source;
use crate::subjects::games::model::game::Game;
use crate::subjects::games::model::settings::GameKind;
use crate::subjects::words::jumbles;

fn read_table(text: &str) -> Result<Vec<Game>> {
    let source = Source::from_bytes("club.csv", text);
    let games = read(&source, &mut Notices::default())?;
    Ok(games.into_iter().map(|(_, game)| game).collect())
}

fn typed(text: &str) -> Result<Game> {
    let words: Vec<String> = text.split(' ').map(String::from).collect();
    parse_typed(&words, GameKind::Board)
}

fn results(game: &Game) -> Vec<(&str, i64)> {
    game.seats
        .iter()
        .map(|seat| (&*seat.player, seat.score))
        .collect()
}

#[test]
fn the_same_result_is_read_from_any_usual_layout() {
    for text in [
        "Date,Event,Player 1,Score 1,Player 2,Score 2\n\
         2026-03-25,Spring,Ann Lee,312,Bo,287\n",
        "Club night\n\n\
         winner;loser;winner score;loser score;event;date\n\
         Ann Lee;Bo;312,0;287;Spring;25.03.2026\n",
        "Score B,Player A,Event,Player B,Score A,Date\n\
         287,Ann Lee,Spring,Bo,312,2026-03-25\n\
         Total,,,,312\n",
        "2026-03-25\tSpring\tAnn Lee\t312\tBo\t287\n",
        "game_id,played_on,seat,player,score,event\n\
         7,2026-03-25,1,Ann Lee,312,Spring\n\
         7,2026-03-25,2,Bo,287,Spring\n",
        "round,date,event,player,score,opponent,opponent's score,winner\n\
         1,3/25/2026,Spring,Ann Lee,312,Bo,287,Ann Lee\n",
    ] {
        let games = read_table(text).unwrap();
        assert_eq!(games.len(), 1, "{text}");
        let game = &games[0];
        assert_eq!(game.played_on.as_deref(), Some("2026-03-25"), "{text}");
        assert_eq!(game.event.as_deref(), Some("Spring"), "{text}");
        assert_eq!(results(game), [("Ann Lee", 312), ("Bo", 287)], "{text}");
    }
}

#[test]
fn a_bad_row_is_refused_with_its_line() {
    for (row, cause) in [
        ("Ann,3l2,Bo,2", "\"3l2\" is not a score"),
        ("Ann,1,ann,2", "ann is named twice in one game"),
        ("Ann,1,Bo,", "a score is missing"),
    ] {
        let error = read_table(&format!("p1,s1,p2,s2\nAnn,1,Bo,2\n{row}\n")).unwrap_err();
        assert_eq!(error.to_string(), format!("club.csv, line 3: {cause}"));
    }
}

#[test]
fn a_typed_name_may_have_several_words() {
    let game = typed("Ann Lee 312, Nan -6").unwrap();
    assert_eq!(results(&game), [("Ann Lee", 312), ("Nan", -6)]);
}

#[test]
fn a_typed_slip_needs_two_names_with_whole_scores() {
    for text in ["Ann 312 Bo", "312 287", "Ann 312", "Ann 1.5 Bo 2"] {
        assert!(typed(text).is_err(), "{text}");
    }
}

#[test]
fn no_table_panics() {
    let pieces = [
        "player,score,game\n",
        "Ann,",
        "Bo,",
        "3,",
        "\n",
        ",",
        "\"",
        "2026-01-01,",
        "-",
        "é",
        "99999999999",
    ];
    for text in jumbles(&pieces, 1000) {
        for game in read_table(&text).unwrap_or_default() {
            assert!(game.seats.len() > 1, "{text}");
        }
    }
}
