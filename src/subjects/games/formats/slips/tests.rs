use super::*;
use crate::base::error::{Notices, Result};
use crate::files::{BadLines, Source};
use crate::subjects::games::model::game::Game;
use crate::subjects::games::model::settings::GameKind;
use crate::subjects::words::jumbles;

fn read_sheet(text: &str) -> Result<ResultsSheet> {
    let source = Source::from_bytes("club.csv", text);
    read(
        &source,
        None,
        &mut BadLines::default(),
        &mut Notices::default(),
    )
}

fn read_table(text: &str) -> Result<Vec<Game>> {
    let results = read_sheet(text)?.results;
    Ok(results.into_iter().map(|result| result.game).collect())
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
        "Date,Event,First player,Player 1,Score 1,Player 2,Score 2,High word,High word score\n\
         2026-03-25,Spring,Bo,Ann Lee,312,Bo,287,QUIZ,64\n",
        "Date,Event,Player,Score,Opponent,Opponent score,Top word score,Referee name\n\
         2026-03-25,Spring,Ann Lee,312,Bo,287,64,Cy\n\
         2026-03-25,Spring,Bo,287,Ann Lee,312,30,Cy\n",
        "Submitted On,Event,Round,Winner,Winners Score,Opponent,Opponents Score,\
         Did the winner go first or second,Opponent Affirmation\n\
         46106.35,Spring,1,Ann Lee,312,Bo,287,First,Confirmed!\n\
         46106.36,Spring,1,Ann Lee,312,Bo,287,First,Confirmed!\n",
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
fn a_bye_or_a_forfeit_is_no_game() {
    for (row, expected) in [
        ("Ann,50,Bye,0", &[("Ann", 50)][..]),
        ("(BYE),300,Ann,375", &[("Ann", 75)]),
        ("Ann,,bye,", &[("Ann", 50)]),
        ("Forfeit,50,Ann,0", &[("Ann", -50)]),
        ("Bo,0,Ann,50", &[("Ann", 50), ("Bo", -50)]),
    ] {
        let sheet = read_sheet(&format!("round,p1,s1,p2,s2\nR2,{row}\n")).unwrap();
        let byes: Vec<_> = sheet
            .byes
            .iter()
            .map(|bye| (&*bye.player, bye.spread))
            .collect();
        assert_eq!(byes, expected);
        assert_eq!(sheet.byes[0].round, Some(2));
        assert!(sheet.results.is_empty());
    }
}

#[test]
fn a_doubtful_time_stamp_is_read_so_that_the_days_are_close_together() {
    for (stamps, first_day) in [
        (["12/06/24 05:11 PM", "12/07/24 09:00 AM"], "2024-12-06"),
        (["06/12/2024 17:11", "07/12/2024 09:00"], "2024-12-06"),
        (["8/7/2022 10:43", "8/7/2022 11:50"], "2022-08-07"),
    ] {
        let [first, second] = stamps;
        let text = format!("Timestamp,p1,s1,p2,s2\n{first},Ann,1,Bo,2\n{second},Ann,3,Bo,4\n");
        assert_eq!(
            read_table(&text).unwrap()[0].played_on.as_deref(),
            Some(first_day)
        );
    }
}

#[test]
fn two_sides_that_disagree_are_refused_with_both_lines() {
    let text = "player,score,opponent,against\nAnn,1,Bo,2\nAnn,5,Cy,6\nBo,2,Ann,1\nCy,7,Ann,5\n";
    assert_eq!(
        read_table(text).unwrap_err().to_string(),
        "club.csv, line 5: it has Cy 7, Ann 5, but line 3 has Ann 5, Cy 6"
    );
}

#[test]
fn a_gradebook_with_two_names_and_two_scores_is_no_table_of_results() {
    let source = Source::from_bytes(
        "b.csv",
        "First Name,Last Name,Quiz points,Test points\nAnn,Lee,5,9\n",
    );
    assert!(likeness(&source).unwrap() < crate::files::Likeness::Likely);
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
        "Bye,",
        "timestamp,round,player,score,opponent,against,result\n",
        "50,",
        "0,",
        "loss,",
        "1/2/26 3:00,",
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
