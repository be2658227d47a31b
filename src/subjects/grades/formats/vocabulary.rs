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
        self.0.split_ascii_whitespace().any(|word| word == plain)
    }

    /// Whether any one word of the text is among them.
    pub fn is_in(self, text: &str) -> bool {
        text.split(|c: char| !c.is_alphabetic())
            .any(|word| self.has(word))
    }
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

/// The label of a row of class statistics. `Sum` and `Mean` may be part of a name, so all its words must fit.
pub fn is_summary_label(label: &str) -> bool {
    let bare = plain(label);
    label.len() <= 40
        && (COMPUTED.has_plain(bare.trim_start_matches("class").trim_end_matches("score"))
            || HEAD_COUNT.has_plain(&bare))
}

pub fn is_identity(heading: &str) -> bool {
    [NAME, FIRST_NAME, LAST_NAME, SCHOOL_ID, LOGIN, EMAIL]
        .iter()
        .any(|words| words.has(heading))
}
