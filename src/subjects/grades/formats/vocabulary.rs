//! The words that gradebooks use for things other than students and scores.
//!
//! A heading is compared by its letters and digits alone, so `Last Name`, `last_name` and `LASTNAME` are one.

use crate::base::names;

#[derive(Clone, Copy)]
pub struct Words(&'static str);

impl Words {
    pub fn has(self, text: &str) -> bool {
        text.len() <= 80 && self.has_plain(&plain(text))
    }

    pub fn has_plain(self, plain: &str) -> bool {
        // The first test is much the quicker, and most words fail it.
        self.0.contains(plain) && self.0.split_ascii_whitespace().any(|word| word == plain)
    }

    /// Whether any one word of the text is among them.
    pub fn is_in(self, text: &str) -> bool {
        words_of(text).iter().any(|word| self.has_plain(word))
    }
}

/// In plain form, and without any digits. `StudentID` is two words.
pub fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for c in text.chars() {
        if c.is_uppercase() && last.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c } else { ' ' });
        last = c;
    }
    spaced.split_whitespace().map(plain).collect()
}

pub fn has_word(text: &str, word: &str) -> bool {
    words_of(text).iter().any(|other| other == word)
}

/// The text before an ending, whatever the case of either.
pub fn before<'a>(text: &'a str, ending: &str) -> Option<&'a str> {
    let (start, end) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then(|| start.trim_end())
}

pub fn plain(text: &str) -> String {
    let lower = text.to_lowercase();
    let mut plain = if lower.is_ascii() {
        lower
    } else {
        names::without_accents(&lower)
    };
    plain.retain(char::is_alphanumeric);
    plain
}

pub const NAME: Words = Words(
    "name names student students studentname studentsname studentnames nameofstudent fullname pupil pupils pupilname learner \
     child lastfirst lastnamefirstname displayname nombre nombrecompleto alumno alumna estudiante nom eleve etudiant schuler \
     schulerin naam leerling nome aluno",
);
pub const FIRST_NAME: Words =
    Words("first firstname givenname givennames forename fname vorname prenom voornaam");
pub const LAST_NAME: Words = Words(
    "last lastname surname familyname lname nachname familienname nomdefamille apellido apellidos achternaam cognome sobrenome",
);
pub const SCHOOL_ID: Words = Words(
    "id sid studentid studentnumber studentno studentnum idnumber idno sisid sisuserid schoolid userid uid pid orgdefinedid \
     rollno rollnumber matricula matrikelnummer idnummer numerodeid numerodidentification",
);
pub const LOGIN: Words =
    Words("login loginid sisloginid username user netid anmeldename nombredeusuario");
pub const EMAIL: Words = Words(
    "email emailaddress studentemail mail emailadresse correo correoelectronico direcciondecorreo \
     direcciondecorreoelectronico courriel adressedecourriel adresseemail",
);
pub const SECTION: Words =
    Words("section sections sectionname class period group klasse gruppe classe grupo seccion");

/// In a file with a row for each score.
pub const TITLE: Words = Words(
    "assignment assignmentname assignmenttitle assessment item gradeitem task activity title subject work aufgabe tarea",
);
pub const SCORE: Words = Words(
    "score scores grade grades mark marks result results pointsearned earned nota notas noten punkte calificacion cijfer",
);
pub const POINTS: Words = Words(
    "pointspossible possiblepoints possible maxpoints maxpts maximumpoints maxscore maximumscore maxmarks maxmark maximummarks \
     outof fullmarks maxpunkte",
);
pub const WEIGHT: Words = Words("weight weights weighting gewicht gewichtung peso");
pub const CATEGORY: Words = Words("category categories kategorie categoria");
pub const DUE: Words = Words("due duedate deadline");
pub const STATUS: Words = Words("status state");
pub const LATE: Words = Words("late lateness latenesshms lateseconds");
pub const COMMENT: Words = Words("comment comments feedback remark remarks notes");

/// Worked out from the scores, whether down a column or along a row.
pub const COMPUTED: Words = Words(
    "average averages avg mean median total totals sum subtotal overall percent percentage pct letter lettergrade \
     finalgrade coursegrade currentgrade currentscore finalpercent currentletter finalletter gpa rank highest lowest minimum \
     stdev stddev standarddeviation durchschnitt schnitt summe gesamt promedio media moyenne gemiddelde",
);
/// Any one of these makes a longer heading computed too, as in `Quiz average`.
pub const SUMMING: Words =
    Words("average avg mean median total subtotal overall weighted durchschnitt promedio moyenne");
const HEAD_COUNT: Words =
    Words("totalstudents numberofstudents noofstudents studentcount classsize headcount");
/// How a heading says that its column holds no numbers.
pub const LETTERED: Words = Words("letter letters lettergrade text");
/// Numbers that are not scores.
pub const OTHER_FACTS: Words = Words(
    "no nr num number row index age year yeargroup gradelevel level phone phonenumber telephone mobile dob birthday birthdate \
     dateofbirth zip zipcode postcode room seat absences tardies credits crn term date timestamp withdrawn joinedon",
);
/// What an assignment is called, and a student is not.
pub const WORK: Words = Words(
    "quiz quizzes test tests exam exams final finals midterm hw homework assignment lab labs project essay paper \
     participation attendance presentation math maths science history reading writing spelling biology chemistry physics",
);
/// What a title line holds, and a student's name does not.
pub const HEADLINE: Words = Words(
    "gradebook grades marks scores results roster class course section period room term semester quarter \
     year week unit chapter grade teacher instructor date updated noten klasse",
);
/// What a heading or a footer puts before a number or a date. Words that are also names, such as `Page`, are left out.
pub const LABEL: Words = Words(
    "period section room classroom class course term semester quarter year week unit chapter cohort homeroom updated \
     revised printed modified exported klasse gruppe raum grupo periodo seccion classe groupe salle",
);
/// In a heading such as `Reg No`.
pub const NUMBERING: Words = Words("id no nr num number code roll");
/// Whose name or address a column may hold, if not the student's.
pub const OTHER_PEOPLE: Words =
    Words("teacher instructor tutor parent guardian father mother school grader");
/// A label for the points possible is made of these alone.
const ABOUT_POINTS: Words = Words(
    "max maximum points pts possible total marks mark out of full score scores grade available",
);
/// The label of a row of class figures, which could also be a name.
const BRIEF_STATISTICS: Words = Words("max maximum min count mode high low range std sd");
/// A name that goes on with a number: `Student 7`.
pub const COUNTED_NOUN: Words = Words("student pupil learner kid team group player");
/// Lines that start so belong to a drawing.
pub const TURTLE: Words = Words(
    "fd forward bk back backward rt right lt left pu pd penup pendown repeat goto setpos setxy circle square triangle \
     rectangle pentagon hexagon octagon star polygon move turn f b l r",
);

/// Whether text is wholly the title of some work: `Quiz 2`, `hw3`, `Final exam`.
pub fn is_work(text: &str) -> bool {
    let mut words = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .peekable();
    words.peek().is_some() && words.all(|word| WORK.has(word))
}

pub fn is_computed(heading: &str) -> bool {
    COMPUTED.has(heading) || SUMMING.is_in(heading) || heading == "%"
}

/// The label of a row of class statistics. `Sum` and `Mean` may be part of a name, so all its words
/// must fit.
pub fn is_summary_label(label: &str) -> bool {
    if label.len() > 40 {
        return false;
    }
    let bare = plain(label);
    COMPUTED.has_plain(bare.trim_start_matches("class").trim_end_matches("score"))
        || HEAD_COUNT.has_plain(&bare)
}

/// `Max`, `Std. dev.` or `Section A mean`. Only its numbers can show that it is not a name.
pub fn could_be_summary_label(label: &str) -> bool {
    let words = words_of(label);
    let is_brief = |word: &String| BRIEF_STATISTICS.has_plain(word);
    let is_plain = |word: &String| is_brief(word) || ["score", "grade", "class"].contains(&&**word);
    // `Dev Low` is a name.
    let briefs = words.iter().filter(|word| is_brief(word)).count();
    (briefs == 1 && words.iter().all(is_plain))
        || ["stddev", "stdev", "stdevp"].contains(&&*plain(label))
        || words.iter().any(|word| SUMMING.has_plain(word))
        || is_summary_label(label)
}

/// `Points`, `Out of` or `Max marks`, but not a pupil called Max or Mark.
pub fn is_points_label(label: &str) -> bool {
    match &words_of(label)[..] {
        [] => false,
        [only] => POINTS.has_plain(only) || only == "points" || only == "pts",
        words => {
            POINTS.has(label)
                || words
                    .iter()
                    .all(|word| ABOUT_POINTS.has_plain(word) || WEIGHT.has_plain(word))
        }
    }
}

/// `Perfect score`, `Answer key` or `% passing`, which nobody is called.
pub fn is_about_marking(label: &str) -> bool {
    label.starts_with(['%', '#']) && label.contains(' ')
        || Words("score scores points possible answer").is_in(label)
}

/// Whether a label for points could not also be that of the best score, or of the scores' sum.
pub fn says_possible(label: &str) -> bool {
    ["possible", "out", "full", "available"]
        .iter()
        .any(|word| has_word(label, word))
}

/// The heading of a column that gives the points possible for another.
pub fn is_points_heading(heading: &str) -> bool {
    let says_most = has_word(heading, "max") || has_word(heading, "maximum");
    POINTS.has(heading) || says_most || says_possible(heading) || plain(heading) == "totalpoints"
}

/// One word of a longer heading. `Letter` and `Rank` are computed only by themselves.
pub fn is_summing_word(plain_word: &str) -> bool {
    let others = Words("totals sum percent percentage pct summe gesamt schnitt");
    SUMMING.has_plain(plain_word) || others.has_plain(plain_word)
}

/// The words beside `total` or `grade` in a heading that is about the whole course or a term.
pub fn is_about_totals(plain_word: &str) -> bool {
    [ABOUT_POINTS, SCORE, LABEL]
        .iter()
        .any(|words| words.has_plain(plain_word))
        || ["final", "grand", "current"].contains(&plain_word)
}

/// The heading of numbers or remarks that are not scores: `Age`, `Days absent`, `Class No`.
pub fn is_fact(heading: &str) -> bool {
    let words = words_of(heading);
    if words
        .iter()
        .any(|word| WORK.has_plain(word) || SCORE.has_plain(word))
    {
        return OTHER_FACTS.has(heading);
    }
    let is_numbered_work = heading.contains(char::is_numeric);
    let is_so = |word: &String| {
        [OTHER_FACTS, NUMBERING, LATE, Words("missing absent")]
            .iter()
            .any(|it| it.has_plain(word))
    };
    OTHER_FACTS.has(heading)
        || (!is_numbered_work && (words.last().is_some_and(is_so) || LABEL.has(heading)))
}

/// Whether a column of words or numbers with this heading is surely not about who the student is.
pub fn is_about_other_things(heading: &str) -> bool {
    let kinds = [
        TITLE,
        COMMENT,
        STATUS,
        CATEGORY,
        SECTION,
        LABEL,
        OTHER_PEOPLE,
    ];
    let is_fact = OTHER_FACTS.has(heading) && !NUMBERING.has(heading);
    is_fact || kinds.iter().any(|kind| kind.is_in(heading))
}

pub fn is_identity(heading: &str) -> bool {
    [NAME, FIRST_NAME, LAST_NAME, SCHOOL_ID, LOGIN, EMAIL]
        .iter()
        .any(|words| words.has(heading))
}
