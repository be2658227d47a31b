//! Made-up inputs of any size, the same on every run.

use std::fmt::Write;
use std::process::Command;

/// A number below `limit` that depends only on `seed`.
fn scatter(seed: usize, limit: usize) -> usize {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 33) as usize % limit
}

/// A different word for every number.
pub fn word(mut number: usize) -> String {
    let mut word = String::new();
    loop {
        word.extend([b"bdfgklmnprst"[number % 12], b"aeiou"[number / 12 % 5]].map(char::from));
        number /= 60;
        if number == 0 {
            return word;
        }
    }
}

pub fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

pub fn prose(words: usize) -> String {
    lines(words / 10, |line| {
        (0..10)
            .map(|at| word(scatter(line * 10 + at, 1 + scatter(line + at, 5000))))
            .collect::<Vec<_>>()
            .join(" ")
            + "."
    })
}

pub fn pairs(count: usize) -> String {
    lines(count, |number| {
        format!("{}\t{}o", word(number), word(count - number))
    })
}

pub fn long_grades(students: usize, assignments: usize) -> String {
    let row = |n: usize| {
        format!(
            "S{:07},hw{:03},{}",
            n / assignments,
            n % assignments,
            scatter(n, 201) as f64 / 2.0
        )
    };
    format!(
        "student,assignment,score\n{}",
        lines(students * assignments, row)
    )
}

/// Four kinds of work, sixty assignments in all, with one score in twenty blank.
pub fn gradescope(students: usize) -> String {
    let kinds = [("hw", 30), ("lab", 15), ("quiz", 12), ("exam", 3)];
    let titles: Vec<String> = kinds
        .iter()
        .flat_map(|(kind, count)| (1..=*count).map(move |n| format!("{kind}{n:02}")))
        .collect();
    let mut sheet = String::from("First Name,Last Name,SID,Email,section_name");
    for title in &titles {
        write!(
            sheet,
            ",{title},{title} - Max Points,{title} - Submission Time,{title} - Lateness (H:M:S)"
        )
        .unwrap();
    }
    for student in 0..students {
        write!(
            sheet,
            "\nSample{student},Student{student},S{student:07},s{student}@example.edu,sec{}",
            student % 20
        )
        .unwrap();
        for (at, seed) in (0..titles.len()).zip(student * 100..) {
            let points = 10 + 10 * scatter(at, 5);
            match scatter(seed, 20) {
                0 => write!(sheet, ",,{points}.0,,00:00:00"),
                _ => write!(
                    sheet,
                    ",{}.0,{points}.0,2026-10-06 17:13:14 -0700,00:00:00",
                    points - scatter(seed * 7, points / 2)
                ),
            }
            .unwrap();
        }
    }
    sheet + "\n"
}

pub fn results(games: usize) -> String {
    let row = |n: usize| {
        let (first, gap) = (scatter(n, 40), 1 + scatter(n + 7, 39));
        let (day, scores) = (
            format!(
                "20{}-{:02}-{:02}",
                10 + n % 16,
                1 + n / 16 % 12,
                1 + n / 192 % 28
            ),
            [n * 2, n * 2 + 1].map(|seed| 250 + scatter(seed, 250)),
        );
        format!(
            "{day},Sample {},{},Sample {},{}",
            word(first * 6101 + 3600),
            scores[0],
            word((first + gap) % 40 * 6101 + 3600),
            scores[1]
        )
    };
    format!("date,player1,score1,player2,score2\n{}", lines(games, row))
}

/// A short game that is different for every number.
pub fn gcg(number: usize) -> String {
    format!(
        "#player1 a Sample A\n#player2 b Sample {}\n>a: AEINRST 8D RETAINS +66 66\n>b: ABCDEFG D8 .AG +4 4\n",
        word(number + 3600)
    )
}

/// Heighway's dragon, with two to the power `order` segments.
pub fn dragon(order: usize) -> String {
    format!(
        "to dragon :depth :angle\nif :depth = 0 [fd 1 stop]\ndragon :depth - 1 90\nrt :angle\ndragon :depth - 1 -90\nend\ndragon {order} 90\n"
    )
}

/// The King James Bible, from Debian's bible-kjv.
pub fn bible() -> String {
    String::from_utf8(
        Command::new("bible")
            .args(["-f", "Gen1:1-Rev22:21"])
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap()
}
