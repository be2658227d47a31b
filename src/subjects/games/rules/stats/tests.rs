use super::*;
use crate::subjects::games::model::game::{Game, GameId, Seat};
use crate::subjects::games::model::settings::{GameKind, GameOrigin};
use crate::subjects::games::model::summary::{GameSummary, SeatSummary};

fn slip(id: i64, scores: &[(&str, i64)]) -> GameSummary {
    let seats = scores.iter().map(|&(player, score)| Seat {
        score,
        ..Seat::of(player).unwrap()
    });
    let game = Game::new(GameKind::Board, GameOrigin::Slip, seats.collect()).unwrap();
    let seats = game.seats.iter().zip(game.outcomes());
    let seats = seats.map(|(seat, outcome)| SeatSummary {
        player: seat.player.clone(),
        score: seat.score,
        outcome,
        ..SeatSummary::default()
    });
    GameSummary {
        id: GameId(id),
        kind: game.kind,
        origin: game.origin,
        played_on: None,
        event: None,
        round: None,
        finished: true,
        has_resignation: false,
        seats: seats.collect(),
    }
}

fn club() -> [GameSummary; 3] {
    [
        slip(1, &[("Ann", 300), ("Bo", 250)]),
        slip(2, &[("Bo", 280), ("Cy", 280)]),
        slip(3, &[("Cy", 200), ("Ann", 150), ("Bo", 100)]),
    ]
}

#[test]
fn standings_go_by_wins_with_ties_as_halves() {
    let table = ranked(figures(&club().each_ref()));
    let rows: Vec<_> = table
        .iter()
        .map(|(rank, figures)| (*rank, &*figures.player, figures.wins, figures.spread))
        .collect();
    assert_eq!(
        rows,
        [(1, "Cy", 1, 50), (2, "Ann", 1, 0), (3, "Bo", 0, -150)]
    );
}

#[test]
fn head_to_head_compares_two_players_whoever_won_the_game() {
    let with_bo = &head_to_head(&club().each_ref(), "Ann")[0];
    assert_eq!(with_bo.own.wins, 2);
    assert_eq!(with_bo.own.spread, 100);
    assert_eq!(with_bo.opponent.losses, 2);
    assert_eq!(with_bo.opponent.average(), 175.0);
}

#[test]
fn ratings_follow_elo_in_order_of_date() {
    let starts = StartRatings::default();
    let mut win = slip(1, &[("Ann", 1), ("Bo", 0)]);
    let loss = slip(2, &[("Ann", 0), ("Bo", 1)]);
    assert_eq!(Ratings::after(&[&win], &starts).of("Ann"), 1516.0);
    assert_eq!(
        Ratings::after(&[&win, &loss], &starts).of("Ann").round(),
        1499.0
    );

    win.played_on = Some("2026-01-01".into());
    assert_eq!(
        Ratings::after(&[&win, &loss], &starts).of("Ann").round(),
        1501.0
    );
}

#[test]
fn the_ratings_always_add_up_to_the_same() {
    let games = club();
    let starts = StartRatings::default();
    let ratings = Ratings::after(&games.each_ref(), &starts);
    let sum = ratings.of("Ann") + ratings.of("Bo") + ratings.of("Cy");
    assert!((sum - 4500.0).abs() < 1e-9);
}

#[test]
fn a_record_stays_with_whoever_set_it_first() {
    let games = club();
    let records = records(&games.each_ref(), None);
    let rows: Vec<_> = records
        .iter()
        .map(|record| (record.feat.as_ref(), record.value, record.game.id.0))
        .collect();
    assert_eq!(
        rows[..4],
        [
            ("Highest score", 300, 1),
            ("Biggest win", 50, 1),
            ("Highest loss", 250, 1),
            ("Lowest win", 200, 3)
        ]
    );
}

#[test]
fn a_rating_starts_as_given_or_else_as_it_was_on_entering_the_first_event() {
    let mut game = slip(1, &[("Ann", 1), ("Bo", 0)]);
    game.event = Some("Cup".into());
    let entry = |player: &str, rating| (("Cup".to_owned(), player.to_owned()), rating);
    let starts = StartRatings {
        given: [("Ann".to_owned(), 900)].into(),
        on_entering: [entry("Ann", 2000), entry("Bo", 900)].into(),
    };
    let ratings = Ratings::after(&[&game], &starts);
    assert_eq!([ratings.of("Ann"), ratings.of("Bo")], [916.0, 884.0]);
}
