use rand::RngExt;

use super::field::Contender;
use super::{Draw, Field, PairingSystem};
use crate::subjects::games::model::tiles::{Random, random_stream};

fn contender(entry_order: usize) -> Contender<'static> {
    Contender {
        is_playing: true,
        entry_order,
        ..Contender::default()
    }
}

fn field(size: usize) -> Field<'static> {
    Field {
        players: (0..size).map(contender).collect(),
        meetings: vec![vec![0; size]; size],
    }
}

/// Gives each game a winner at random, and puts the field in order of standing again.
fn play(field: &mut Field, draw: &Draw, random: &mut Random) {
    let mut paired = [draw.pairs.as_flattened(), &draw.byes].concat();
    paired.sort_unstable();
    assert_eq!(paired, field.playing_without(None));

    for &[first, second] in &draw.pairs {
        field.meetings[first][second] += 1;
        field.meetings[second][first] += 1;
        field.players[first].firsts += 1;
        field.players[second].seconds += 1;
        field.players[if random.random() { first } else { second }].half_wins += 2;
    }
    for &player in &draw.byes {
        field.players[player].byes += 1;
        field.players[player].half_wins += 2;
    }

    let mut order: Vec<usize> = (0..field.players.len()).collect();
    order.sort_by_key(|&player| -field.players[player].half_wins);
    field.players = order
        .iter()
        .map(|&player| field.players[player].clone())
        .collect();
    field.meetings = order
        .iter()
        .map(|&one| {
            order
                .iter()
                .map(|&other| field.meetings[one][other])
                .collect()
        })
        .collect();
}

fn play_rounds(field: &mut Field, system: PairingSystem, rounds: usize) {
    let mut random = random_stream(field.players.len() as u64, 0);
    for _ in 0..rounds {
        let draw = system.draw(field);
        play(field, &draw, &mut random);
    }
}

fn most_meetings(field: &Field) -> u32 {
    field.meetings.iter().flatten().copied().max().unwrap()
}

fn most_uneven_starts(field: &Field) -> i32 {
    field
        .players
        .iter()
        .map(|player| player.extra_starts().abs())
        .max()
        .unwrap()
}

#[test]
fn a_round_robin_has_everyone_meet_once_a_cycle_with_even_starts() {
    for size in 2..=17_usize {
        let rounds = size.next_multiple_of(2) - 1;
        let mut field = field(size);
        play_rounds(&mut field, PairingSystem::RoundRobin, rounds);
        assert_eq!(
            field.meetings.iter().flatten().sum::<u32>() as usize,
            size * (size - 1)
        );
        assert_eq!(most_meetings(&field), 1, "{size}");
        assert!(most_uneven_starts(&field) <= 1, "{size}");

        play_rounds(&mut field, PairingSystem::RoundRobin, rounds);
        assert_eq!(most_meetings(&field), 2, "{size}");
        assert_eq!(most_uneven_starts(&field), 0, "{size}");
    }
}

#[test]
fn a_round_robin_goes_on_without_repeats_after_a_withdrawal_or_a_late_arrival() {
    for size in 5..=10 {
        let mut fewer = field(size);
        play_rounds(&mut fewer, PairingSystem::RoundRobin, 2);
        fewer.players[1].is_playing = false;
        play_rounds(&mut fewer, PairingSystem::RoundRobin, size - 3);
        assert_eq!(most_meetings(&fewer), 1, "{size}");

        let mut more = field(size);
        play_rounds(&mut more, PairingSystem::RoundRobin, 2);
        more.players.push(contender(size));
        more.meetings.push(Vec::new());
        for row in &mut more.meetings {
            row.resize(size + 1, 0);
        }
        play_rounds(&mut more, PairingSystem::RoundRobin, 2);
        assert_eq!(most_meetings(&more), 1, "{size}");
    }
}

#[test]
fn swiss_opens_with_the_top_half_against_the_bottom_half() {
    let draw = PairingSystem::Swiss.draw(&field(7));
    assert_eq!(draw.pairs, [[0, 3], [4, 1], [2, 5]]);
    assert_eq!(draw.byes, [6]);
}

#[test]
fn swiss_repeats_no_game_and_no_bye_and_keeps_starts_near_even() {
    for size in 6..=40 {
        let mut field = field(size);
        play_rounds(&mut field, PairingSystem::Swiss, (size / 2).min(9));
        assert_eq!(most_meetings(&field), 1, "{size}");
        assert!(
            field.players.iter().all(|player| player.byes <= 1),
            "{size}"
        );
        assert!(most_uneven_starts(&field) <= 3, "{size}");
    }
}

/// By trying every pairing.
fn fewest_repeats(field: &Field, players: &[usize]) -> u32 {
    let Some((&first, others)) = players.split_first() else {
        return 0;
    };
    let with_each = others.iter().map(|&opponent| {
        let rest: Vec<usize> = others
            .iter()
            .copied()
            .filter(|&other| other != opponent)
            .collect();
        field.meetings[first][opponent] + fewest_repeats(field, &rest)
    });
    with_each.min().unwrap()
}

#[test]
fn swiss_repeats_only_as_much_as_it_must() {
    for seed in 0..30 {
        let mut random = random_stream(seed, 0);
        let mut field = field(4 + 2 * (seed as usize % 3));
        for _ in 0..10 {
            let draw = PairingSystem::Swiss.draw(&field);
            let fewest = fewest_repeats(&field, &field.playing_without(None));
            assert_eq!(field.repeats(&draw.pairs), fewest, "seed {seed}");
            play(&mut field, &draw, &mut random);
        }
    }
}

#[test]
fn king_of_the_hill_pairs_neighbours_and_gives_the_bye_to_the_lowest_without_one() {
    let mut field = field(5);
    field.players[4].byes = 1;
    field.players[0].firsts = 1;
    let draw = PairingSystem::Koth.draw(&field);
    assert_eq!(draw.pairs, [[1, 0], [2, 4]]);
    assert_eq!(draw.byes, [3]);
}
