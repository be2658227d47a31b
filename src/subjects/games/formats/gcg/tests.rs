use crate::base::error::{Notice, Notices, Result};
use crate::subjects::games::formats::gcg;
use crate::subjects::games::model::game::Game;
use crate::subjects::games::model::settings::Equipment;
use crate::subjects::games::model::turn::Action;
use crate::subjects::words::jumbles;

pub const SAMPLE: &str = include_str!("../../../../../data/samples/club final.gcg");
const OPENING: &str = "#player1 ann Ann Lee\n#player2 bo_b\n>ann: IQTU?AB 8D QUIeT +46 46\n";

/// The game, and all its warnings as one text.
pub fn read(text: &str) -> Result<(Game, String)> {
    let mut notices = Notices::default();
    let game = gcg::read("game.gcg", text, &mut notices)?;
    let mut warnings = String::new();
    for notice in notices {
        if let Notice::Warning(warning) = notice {
            warnings += &warning;
        }
    }
    Ok((game, warnings))
}

pub fn scores(game: &Game) -> Vec<i64> {
    game.seats.iter().map(|seat| seat.score).collect()
}

#[test]
fn every_way_of_writing_a_play_reads_the_same() {
    for line in [
        ">bo_b: BD G7 B.D +10 10",
        ">bo_b:\tDBAAAOO   g7   BED  +10  10  BE, ET",
        ">bo_b: G7 B(e)D +10 10 ",
    ] {
        let (game, warnings) = read(&format!("{OPENING}\n{line}")).unwrap();
        assert_eq!(game.turns[1].word, "BeD", "{line}");
        assert_eq!(game.turns[1].tiles, "B.D", "{line}");
        assert_eq!(warnings, "", "{line}");
        assert_eq!(game.seats[1].player, "bo b");
        assert!(!game.finished);
    }
}

#[test]
fn turns_with_no_play_are_told_apart_with_or_without_a_rack() {
    for (line, action, score) in [
        (">bo_b: - +0 0", Action::Pass, 0),
        (">bo_b: AB -0 +0 0", Action::Pass, 0),
        (">bo_b: _ - +0 0", Action::Pass, 0),
        (">bo_b: -4 +0 0", Action::Exchange, 0),
        (">bo_b: AUV -UV +0 0", Action::Exchange, 0),
        (">ann: IQTU?AB -- -46 0", Action::Withdrawn, -46),
        (">ann: -- +0 0", Action::Withdrawn, -46),
        (">ann: UNKNOWN (challenge) +5 51", Action::ChallengeBonus, 5),
        (">ann:  (time) -10 36", Action::Time, -10),
        (">ann:  (ZA) +22 68", Action::WentOut, 22),
        (">bo_b: ZA (ZA) +-11 -11", Action::TilesLeft, -11),
    ] {
        let (game, warnings) = read(&format!("{OPENING}{line}")).unwrap();
        assert_eq!(game.turns[1].action, action, "{line}");
        assert_eq!(game.turns[1].score, score, "{line}");
        assert_eq!(warnings, "", "{line}");
        assert_eq!(game.finished, action.counts_leftovers());
    }
}

#[test]
fn notes_tags_and_current_racks_survive_a_round_trip() {
    let notes = "#note One *\n\n#1 choice\n> said Bo\n#note Two\n";
    let text = format!("#title Our final\n#rack1 IQTU?AB\n{OPENING}{notes}#rack2 BD\n");
    let (game, _) = read(&text).unwrap();
    assert_eq!(game.turns[0].note, "One *\n\n#1 choice\n> said Bo\nTwo");
    assert_eq!([&game.seats[0].rack, &game.seats[1].rack], ["", "BD"]);
    let (read_back, _) = read(&gcg::write(&game)).unwrap();
    assert_eq!(read_back, game);
}

#[test]
fn players_who_share_a_nickname_are_told_apart_by_turn_order() {
    let text = "#player1 X Ann\n#player2 X Bo\n>X: - +0 0\n>X: AT 8G AT +4 4\n>X: S 8G ..S +3 3\n";
    let (game, _) = read(text).unwrap();
    assert_eq!(scores(&game), [3, 4]);
}

#[test]
fn other_tiles_are_kept_as_recorded() {
    let text = "#player1 1 Ala\n#player2 2 Ola\n>1: ĆŁ[CH]A 8G [CH]AŁ +99 99\n>2: Ó I7 Ó. +7 7\n";
    let (game, warnings) = read(text).unwrap();
    assert_eq!(game.equipment, Equipment::Other);
    assert_eq!(game.turns[1].word, "ÓŁ");
    assert_eq!(warnings, "");
}

#[test]
fn the_tiles_are_known_by_name_or_by_the_scores_that_they_give() {
    for (turns, tiles) in [
        ("#lexicon FRA20\n>a: 8G WU +22 22", "french"),
        ("#lexicon DISC2\n>a: ANYQU 8G ANY +22 22", "catalan"),
        (">a: 8G O[CH]O +14 14", "spanish"),
        (">a: 8G JAÑO +32 32", "spanish-na"),
        (">a: 8G ÖL +20 20", "german"),
    ] {
        let (game, warnings) = read(&format!("#player1 a\n#player2 b\n{turns}")).unwrap();
        assert_eq!(game.equipment, Equipment::Standard, "{turns}");
        assert_eq!(game.tile_set.name(), tiles);
        assert_eq!(warnings, "");
    }
}

#[test]
fn a_score_that_the_board_contradicts_stands_with_a_warning() {
    let (game, warnings) = read(&format!("{OPENING}>bo_b: BD G7 B.D +12 12")).unwrap();
    assert_eq!(scores(&game), [46, 12]);
    assert_eq!(
        warnings,
        "game.gcg, line 4: G7 B(e)D is recorded as 12, but the board makes it 10; 12 stands"
    );
}

#[test]
fn an_impossible_record_is_refused_with_its_line() {
    for (line, cause) in [
        (">ann: BD G7 B.D +10 56", "it is bo b's turn"),
        (">bo_b: BD G7 B.D +10 11", "the total is 11"),
        (">bo_b: BE G7 B.D +10 10", "has no D"),
        (">bo_b: BDQ G7 B.D +10 10", "the set has left: Q"),
        (">bo_b: BD 1A BD +10 10", "must touch"),
        (">bo_b: -- -46 -46", "withdraws a play"),
        (">cy: - +0 0", "nickname cy"),
        (">bo_b: BD G7 B.D", "no score"),
        ("#player1 cy Cy", "comes twice"),
    ] {
        let error = read(&format!("{OPENING}{line}")).unwrap_err().to_string();
        assert!(error.starts_with("game.gcg, line 4: "), "{error}");
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_move_after_the_end_is_refused() {
    let error = read(&format!("{SAMPLE}>Ann: - +0 0")).unwrap_err();
    assert!(error.to_string().contains("after the game has ended"));
}

#[test]
fn no_record_panics_and_any_that_is_read_keeps_its_scores_when_written() {
    let pieces = [
        "\n>ann: ",
        "\n>bo_b: ",
        "\n#note ",
        "\n#player3 c",
        "\n#rack4 ",
        "\n#note Resigned here: ann",
        "G7 B.D ",
        "O15 ",
        "[",
        "é",
        "-",
        "-- ",
        "(time) ",
        "(Q) ",
        "(",
        "+0 0",
        "+0 46",
        "-46 0",
        "-9223372036854775808 ",
        " ",
        "AB ",
    ];
    for text in jumbles(&pieces, 5000) {
        if let Ok((game, _)) = read(&format!("{OPENING}{text}")) {
            let (read_back, _) = read(&gcg::write(&game)).expect(&text);
            assert_eq!(scores(&read_back), scores(&game), "{text}");
        }
    }
}
