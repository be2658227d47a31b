//! Random imports from several sources, edits, exports, reverts and undo, against a simple model.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::desk::Desk;

const STUDENTS: [&str; 2] = ["Ada Sample", "Bo Sample"];
const TITLES: [&str; 2] = ["Quiz", "Test"];
const PLACES: usize = STUDENTS.len() * TITLES.len();

/// A score for each place, student by student.
type Scores = [u32; PLACES];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Source {
    Canvas,
    Moodle,
    Plain,
    /// Our own export, by its number.
    Sheet(u32),
}

impl Source {
    fn file_name(self) -> &'static str {
        match self {
            Self::Canvas => "canvas.csv",
            Self::Moodle => "moodle.csv",
            Self::Plain => "plain.csv",
            Self::Sheet(_) => "ours.csv",
        }
    }

    /// The stamp keeps it from being the very file that was imported before.
    fn file(self, scores: Scores, stamp: ImportNumber) -> String {
        let mut text = String::from(match self {
            Self::Canvas => {
                "Student,ID,SIS User ID,Section,Quiz (40101),Test (40102)\nPoints Possible,,,,1000,1000\n"
            }
            Self::Moodle => {
                "First name,Last name,ID number,Quiz (Real),Test (Real),Test (Feedback)\n"
            }
            Self::Plain | Self::Sheet(_) => {
                "Student,ID,Section,Quiz,Test\nPoints Possible,,,1000,1000\n"
            }
        });
        for (id, (name, row)) in (7001..).zip(STUDENTS.iter().zip(scores.chunks(TITLES.len()))) {
            let student = match self {
                Self::Canvas => format!("{name},{id}9,{id},S{stamp}"),
                Self::Moodle => format!("{},{id}", name.replace(' ', ",")),
                Self::Plain | Self::Sheet(_) => format!("{name},{id},S{stamp}"),
            };
            text += &format!("{student},{},{}", row[0], row[1]);
            if self == Self::Moodle {
                text += &format!(",seen in week {stamp}");
            }
            text += "\n";
        }
        text
    }
}

/// Numbered in the order in which they were made.
type ImportNumber = usize;

#[derive(Clone)]
struct Conflict {
    source: Source,
    was: u32,
    theirs: u32,
    import: ImportNumber,
}

#[derive(Clone, Default)]
struct Place {
    /// Each score that it has had, and the import that set it, if one did.
    scores: Vec<(u32, Option<ImportNumber>)>,
    words: Vec<(Source, u32, ImportNumber)>,
    conflicts: Vec<Conflict>,
}

impl Place {
    fn score(&self) -> u32 {
        self.scores.last().unwrap().0
    }

    fn set_by_hand(&mut self, score: u32) {
        if score != self.score() {
            self.scores.push((score, None));
        }
        self.conflicts.clear();
    }

    /// The manual's table. `first_base` is what the source held before it ever spoke.
    fn hear(&mut self, source: Source, theirs: u32, first_base: u32, import: ImportNumber) {
        let last_word = self.words.iter().rfind(|word| word.0 == source);
        let open = self
            .conflicts
            .iter()
            .find(|open| open.source == source)
            .cloned();
        let was = open
            .as_ref()
            .map(|open| open.was)
            .or(last_word.map(|word| word.1));
        let was = was.unwrap_or(first_base);
        self.words.push((source, theirs, import));

        let mine = self.score();
        let is_conflict = theirs != was && theirs != mine && mine != was;
        if is_conflict && open.is_some_and(|open| open.theirs == theirs) {
            return;
        }
        self.conflicts.retain(|open| open.source != source);
        if is_conflict {
            self.conflicts.push(Conflict {
                source,
                was,
                theirs,
                import,
            });
            return;
        }
        if theirs != was && theirs != mine {
            self.scores.push((theirs, Some(import)));
        }
        let score = self.score();
        self.conflicts.retain(|open| open.theirs != score);
    }

    fn revert(&mut self, import: ImportNumber) {
        self.scores.pop_if(|(_, set_by)| *set_by == Some(import));
        self.words.retain(|word| word.2 != import);
        self.conflicts.retain(|open| open.import != import);
    }
}

/// What undo takes back.
#[derive(Clone, Default)]
struct Gradebook {
    places: [Place; PLACES],
    /// Those that may be reverted.
    imports: Vec<ImportNumber>,
}

impl Gradebook {
    fn scores(&self) -> Scores {
        self.places.each_ref().map(Place::score)
    }

    fn conflict_count(&self) -> usize {
        self.places.iter().map(|place| place.conflicts.len()).sum()
    }
}

/// A source, with what it holds now and what it held at first.
#[derive(Clone, Copy)]
struct Holder {
    source: Source,
    scores: Scores,
    first_scores: Scores,
}

struct Trial {
    desk: Desk,
    random: Xoshiro256PlusPlus,
    model: Gradebook,
    earlier: Vec<Gradebook>,
    holders: Vec<Holder>,
    /// Gives each new score, import and sheet a number of its own.
    counter: u32,
    commands: Vec<String>,
}

impl Trial {
    fn start(seed: u64) -> Self {
        let first_scores = [1, 2, 3, 4];
        let mut trial = Self {
            desk: Desk::new(),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            model: Gradebook::default(),
            earlier: Vec::new(),
            holders: Vec::new(),
            counter: 100,
            commands: Vec::new(),
        };
        trial.desk.ok("course add c");
        for source in [Source::Canvas, Source::Moodle, Source::Plain] {
            trial
                .desk
                .write(source.file_name(), source.file(first_scores, 0));
            trial
                .desk
                .ok(&format!("import {} --course c", source.file_name()));
            trial.holders.push(Holder {
                source,
                scores: first_scores,
                first_scores,
            });
        }
        for (place, score) in trial.model.places.iter_mut().zip(first_scores) {
            place.scores.push((score, None));
        }
        trial
    }

    fn next_number(&mut self) -> u32 {
        self.counter += 1;
        self.counter
    }

    fn run(&mut self, command: String) {
        self.desk.ok(&command);
        self.commands.push(command);
    }

    fn change(&mut self, command: String) {
        self.earlier.push(self.model.clone());
        self.run(command);
    }

    /// The source has had a regrade, or an upload of our score, or nothing.
    fn import(&mut self) {
        let chosen = self.random.random_range(0..self.holders.len());
        let place = self.random.random_range(0..PLACES);
        self.holders[chosen].scores[place] = match self.random.random_range(0..4) {
            0 => self.holders[chosen].scores[place],
            1 => self.model.places[place].score(),
            _ => self.next_number(),
        };
        let Holder {
            source,
            scores,
            first_scores,
        } = self.holders[chosen];
        let import = self.next_number() as ImportNumber;
        self.desk
            .write(source.file_name(), source.file(scores, import));
        self.change(format!("import {} --course c", source.file_name()));
        self.commands.push(format!("  which held {scores:?}"));

        for (index, place) in self.model.places.iter_mut().enumerate() {
            place.hear(source, scores[index], first_scores[index], import);
        }
        self.model.imports.push(import);
    }

    fn edit(&mut self) {
        let place = self.random.random_range(0..PLACES);
        let student = STUDENTS[place / TITLES.len()];
        let title = TITLES[place % TITLES.len()];
        let score = self.next_number();
        self.change(format!("grade set \"{student}\" {title} {score}"));
        self.model.places[place].set_by_hand(score);
    }

    fn export(&mut self) {
        self.run("export grades -o ours.csv --force".into());
        let scores = self.model.scores();
        let source = Source::Sheet(self.next_number());
        self.holders
            .retain(|holder| !matches!(holder.source, Source::Sheet(_)));
        self.holders.push(Holder {
            source,
            scores,
            first_scores: scores,
        });
    }

    fn revert(&mut self) {
        let Some(&import) = self.model.imports.last() else {
            return;
        };
        let imports = self.desk.rows("grade imports");
        let latest = imports
            .iter()
            .filter_map(|row| row["change"].as_i64())
            .max()
            .unwrap();
        self.change(format!("grade revert {latest}"));
        self.model.imports.pop();
        for place in &mut self.model.places {
            place.revert(import);
        }
    }

    fn resolve(&mut self) {
        if self.model.conflict_count() == 0 {
            return;
        }
        let side = *["mine", "file"].choose(&mut self.random).unwrap();
        self.change(format!("grade resolve --keep {side}"));
        for place in &mut self.model.places {
            for open in std::mem::take(&mut place.conflicts) {
                if side == "file" {
                    place.set_by_hand(open.theirs);
                }
            }
        }
    }

    fn undo(&mut self) {
        if let Some(earlier) = self.earlier.pop() {
            self.run("undo".into());
            self.model = earlier;
        }
    }

    fn check(&self) {
        let story = self.commands.join("\n");
        let scores = self.desk.column("grade list", "score");
        assert_eq!(scores, json!(self.model.scores()), "after\n{story}");
        let conflicts = self.desk.rows("grade conflicts").len();
        assert_eq!(conflicts, self.model.conflict_count(), "after\n{story}");
    }
}

#[test]
fn scores_and_conflicts_follow_the_model() {
    for seed in 0..4 {
        let mut trial = Trial::start(seed);
        for _ in 0..40 {
            match trial.random.random_range(0..13) {
                0..6 => trial.import(),
                6 | 7 => trial.edit(),
                8 => trial.export(),
                9 => trial.revert(),
                10 => trial.resolve(),
                _ => trial.undo(),
            }
            trial.check();
        }
    }
}
