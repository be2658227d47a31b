//! Made-up inputs of any size, the same on every run.

use std::process::Command;

const CONSONANTS: &[u8] = b"bdfgklmnprst";
const VOWELS: &[u8] = b"aeiou";
const SYLLABLES: usize = CONSONANTS.len() * VOWELS.len();
/// The words from this number on have three syllables or more, so they pass for names.
const FIRST_NAME: usize = SYLLABLES * SYLLABLES;

const WORDS_IN_A_LINE: usize = 10;
const VOCABULARY: usize = 5000;
const CLUB_MEMBERS: usize = 40;

/// Each kind of work in a course, and how many assignments it has.
const COURSEWORK: [(&str, usize); 4] = [("hw", 30), ("lab", 15), ("quiz", 12), ("exam", 3)];

/// A number below `limit` that depends only on `seed`.
fn scatter(seed: usize, limit: usize) -> usize {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed >> 33) as usize % limit
}

/// A different word for every number: its digits in base 60, each spelt as a syllable.
pub fn word(mut number: usize) -> String {
    let mut word = String::new();
    loop {
        let syllable = number % SYLLABLES;
        word.push(char::from(CONSONANTS[syllable % CONSONANTS.len()]));
        word.push(char::from(VOWELS[syllable / CONSONANTS.len()]));
        number /= SYLLABLES;
        if number == 0 {
            return word;
        }
    }
}

pub fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

pub fn prose(words: usize) -> String {
    lines(words / WORDS_IN_A_LINE, sentence)
}

fn sentence(line: usize) -> String {
    let mut words = Vec::new();
    for place in 0..WORDS_IN_A_LINE {
        // Drawing twice makes the first words of the vocabulary the commonest.
        let choices = 1 + scatter(line + place, VOCABULARY);
        words.push(word(scatter(line * WORDS_IN_A_LINE + place, choices)));
    }
    words.join(" ") + "."
}

pub fn pairs(count: usize) -> String {
    lines(count, |number| {
        format!("{}\t{}o", word(number), word(count - number))
    })
}

pub fn long_grades(students: usize, assignments: usize) -> String {
    let rows = lines(students * assignments, |row| {
        let student = row / assignments;
        let assignment = row % assignments;
        let score = scatter(row, 201) as f64 / 2.0;
        format!("S{student:07},hw{assignment:03},{score}")
    });
    format!("student,assignment,score\n{rows}")
}

/// Sixty assignments, with one score in twenty blank.
pub fn gradescope(students: usize) -> String {
    let mut header = String::from("First Name,Last Name,SID,Email,section_name");
    let mut assignments = 0;
    for (kind, count) in COURSEWORK {
        for number in 1..=count {
            let title = format!("{kind}{number:02}");
            header += &format!(",{title},{title} - Max Points");
            header += &format!(",{title} - Submission Time,{title} - Lateness (H:M:S)");
            assignments += 1;
        }
    }
    let rows = lines(students, |student| gradescope_row(student, assignments));
    format!("{header}\n{rows}")
}

fn gradescope_row(student: usize, assignments: usize) -> String {
    let section = student % 20;
    let mut row = format!("Sample{student},Student{student},S{student:07}");
    row += &format!(",s{student}@example.edu,sec{section}");
    for assignment in 0..assignments {
        let seed = student * 100 + assignment;
        let points = 10 + 10 * scatter(assignment, 5);
        if scatter(seed, 20) == 0 {
            row += &format!(",,{points}.0,,00:00:00");
        } else {
            let score = points - scatter(seed * 7, points / 2);
            row += &format!(",{score}.0,{points}.0,2026-10-06 17:13:14 -0700,00:00:00");
        }
    }
    row
}

pub fn results(games: usize) -> String {
    let rows = lines(games, result_row);
    format!("date,player1,score1,player2,score2\n{rows}")
}

fn result_row(game: usize) -> String {
    let year = 2010 + game % 16;
    let month = 1 + game / 16 % 12;
    let day = 1 + game / 192 % 28;

    let first = scatter(game, CLUB_MEMBERS);
    let second = (first + 1 + scatter(game + 7, CLUB_MEMBERS - 1)) % CLUB_MEMBERS;
    let first_side = member_and_score(first, game * 2);
    let second_side = member_and_score(second, game * 2 + 1);
    format!("{year}-{month:02}-{day:02},{first_side},{second_side}")
}

fn member_and_score(member: usize, seed: usize) -> String {
    // Far apart, so that no two names look like spellings of one.
    let name = word(FIRST_NAME + member * 6101);
    let score = 250 + scatter(seed, 250);
    format!("Sample {name},{score}")
}

/// A short game that is different for every number.
pub fn gcg(number: usize) -> String {
    let name = word(FIRST_NAME + number);
    format!(
        "#player1 a Sample A\n\
         #player2 b Sample {name}\n\
         >a: AEINRST 8D RETAINS +66 66\n\
         >b: ABCDEFG D8 .AG +4 4\n"
    )
}

pub fn square(number: usize) -> String {
    format!("s{}: repeat 4 [fd {number} rt 90]", word(number))
}

/// Heighway's dragon, with two to the power `order` segments.
pub fn dragon(order: usize) -> String {
    format!(
        "to dragon :depth :angle\n\
         if :depth = 0 [fd 1 stop]\n\
         dragon :depth - 1 90\n\
         rt :angle\n\
         dragon :depth - 1 -90\n\
         end\n\
         dragon {order} 90\n"
    )
}

/// The King James Bible, from Debian's bible-kjv.
pub fn bible() -> String {
    let output = Command::new("bible")
        .args(["-f", "Gen1:1-Rev22:21"])
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// A tsh division file for an even number of players, with the first rounds of a round robin.
pub fn tournament(players: usize, rounds: usize) -> String {
    let ring = players - 1;
    lines(players, |player| {
        let mut opponents = String::new();
        let mut scores = String::new();
        for round in 0..rounds {
            let opponent = match player {
                _ if player == ring => round,
                _ if player == round => ring,
                _ => (2 * round + ring - player) % ring,
            };
            opponents += &format!(" {}", opponent + 1);
            scores += &format!(" {}", 250 + (player * player + 7919 * round * player) % 251);
        }
        format!("Player{player} 0{opponents};{scores}")
    })
}
