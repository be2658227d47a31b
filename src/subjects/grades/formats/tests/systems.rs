//! Each system's files, beyond the samples that the program's own tests import.

use super::{assert_warns, points, read_well, scores, sheet};
use crate::subjects::grades::formats::System;
use crate::subjects::grades::model::Within;

#[test]
fn a_systems_own_words_are_understood() {
    let blackboard = "Username,A [b] [Total Pts: 20 Percentage] |1,B [Total Pts: 5 Complete/Incomplete] |2,C [Total Pts: 9 Score] |3\n";
    assert_eq!(
        scores(&format!("{blackboard}moe,50,Complete,Needs Grading(9.00)")),
        "moe 10 5"
    );
    let canvas =
        "Student;ID;SIS Login ID;Section;Notes;A (1001);B (1002)\nPoints Possible;;;;;10,00;4,00\n";
    assert_eq!(
        scores(&format!("{canvas}\"Howard, Moe\";7;moe;1;12;N/A;3,50")),
        "Moe Howard excused 3.5"
    );
    let brightspace = "Username,A Points Grade <Numeric MaxPoints:10 Weight:50 Category:Lab Work CategoryWeight:30>,\
                       B Points Grade <Numeric MaxPoints:20 Weight:50 Category:Lab Work CategoryWeight:30>,End-of-Line Indicator\n";
    let category = &sheet(&format!("{brightspace}#moe,Exempt,7,#"))
        .unwrap()
        .categories[0];
    assert_eq!(
        (&*category.name, category.weight, category.within),
        ("Lab Work", "30".parse().ok(), Within::Equal)
    );
}

#[test]
fn a_column_added_to_a_canvas_export_is_read_and_pointed_out_while_it_is_empty() {
    let text =
        "Student,ID,SIS Login ID,Section,HW (51),Lab 1\nPoints Possible,,,,10,\nMoe,1,moe,A,9,7";
    assert_eq!(scores(text), "Moe 9 7");
    assert_warns(text.trim_end_matches('7'), "--column \"Lab 1=score\"");
}

#[test]
fn scores_that_a_teacher_has_added_to_a_systems_export_are_read() {
    for text in [
        "First name,Last name,Email address,Quiz: Cells (Real),Course total (Real),Oral\nIda,Oak,ida@example.org,9,9,7",
        "Last Name,First Name,Username,Quiz [Total Pts: 10 Score] |881,Oral\nOak,Ida,ioak,9,7",
        "First Name,Last Name,SID,Quiz,Quiz - Max Points,Oral\nIda,Oak,901,9,10,7",
    ] {
        assert_eq!(scores(text), "Ida Oak 9 7", "{text}");
    }
}

#[test]
fn moodles_files_for_one_activity_are_known_without_decimals_or_addresses() {
    let quiz = "Surname,First name,Department,Email address,State,Started on,Time taken,Grade/10,Q. 1 /4,Q. 2 /6\n\
                Oak,Ida,,ida@example.org,Finished,1 May 2026 9:00 AM,9 mins,7,3,4";
    assert_eq!(scores(quiz), "Ida Oak 7");
    let worksheet = "Identifiant,Nom complet,Matricule,Statut,Note,Note maximale,Modifiable,Remis le,Noté le\n\
                     Participant41,Ida Oak,901,Remis,\"7,50\",\"32,00\",Oui,-,-\n\
                     Participant42,Tom Elm,902,Remis,,\"32,00\",Oui,-,-";
    assert_eq!(scores(worksheet), "Ida Oak 7.5; Tom Elm");
    assert_eq!(points(worksheet), "class 32");
}

#[test]
fn a_translated_blackboard_file_wholly_on_a_schools_scale_is_not_read_as_points() {
    let text = "Apellidos,Nombre,Usuario,ID,Oral [Puntos totales: 100 Escala] |881\n\
                Oak,Ida,a,1,\"6,5\"\nElm,Tom,b,2,\"4,0\"\nAsh,Una,c,3,\"5,5\"";
    assert_eq!(scores(text), "Ida Oak; Tom Elm; Una Ash");
    assert_warns(text, "Escala");
}

#[test]
fn only_canvass_own_test_student_is_passed_over() {
    let login = "4f2a9c0d11e84b7aa3c5d6e7f8091a2b";
    let text = format!(
        "Student,ID,SIS Login ID,Section,HW (5101)\nPoints Possible,,,,10\n\
         Moe,1,{login},A,9\n\"Student, Test\",2,{login}0,A,3"
    );
    assert_eq!(scores(&text), "Moe 9");
}

#[test]
fn an_override_of_the_final_grade_is_pointed_out_only_if_somebody_has_one() {
    let canvas =
        "Student,ID,SIS Login ID,Section,HW (5101),Override Score\nPoints Possible,,,,10,\n";
    assert_warns(
        &format!("{canvas}Moe,1,moe,A,9,\nBo,2,bo,A,5,71"),
        "final grade of Bo;",
    );
    assert_eq!(
        read_well(&format!("{canvas}Moe,1,moe,A,9,")).warnings,
        [""; 0]
    );
    assert_warns(
        "Username,A Points Grade <Numeric MaxPoints:10>,Adjusted Final Grade Numerator,End-of-Line Indicator\n#moe,7,80,#",
        "final grade of moe;",
    );
}

#[test]
fn blackboard_is_known_in_any_language_and_a_schools_schema_holds_no_points() {
    let german = "Nachname,Vorname,Benutzername,Teilnehmer-ID,Gesamt [Gesamtpunktzahl: bis zu 50 Ergebnis] |1,\
                  Test [Gesamtpunktzahl: 20 Ergebnis] |2,Labor [Gesamtpunktzahl: 30 Prozentsatz] |3\n\
                  Oak,Ida,ioak,901,\"33,5\",\"18,5\",50";
    assert_eq!(scores(german), "Ida Oak 18.5 15");
    assert_eq!(
        read_well(german).people[0].person.school_id.as_deref(),
        Some("901")
    );

    let schemas = "Username,Quiz [Total Pts: 10 Score] |1,Oral [Total Pts: 100 Scale 0-10] |2,Art [Total Pts: 40 Letter] |3\n\
                   moe,8,3.7,B+";
    assert_eq!(scores(schemas), "moe 8 B+");
    assert_warns(schemas, "Scale 0-10");
}

#[test]
fn moodle_is_known_in_any_language_and_its_totals_are_passed_over() {
    for text in [
        "Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Test: Zellen (Punkte),Test: Zellen (Prozent),Kurs gesamt (Punkte),Zuletzt geladen\n\
         Ida,Oak,901,ida@example.org,8.00,80.00 %,8.00,1797000000",
        "Etunimi,Sukunimi,Tunnistenumero,Osoite,Tentti: Solut (Pisteet),Kurssin yhteispisteet (Pisteet),Ladattu\n\
         Ida,Oak,901,ida@example.org,8.00,8.00,1797000000",
        "First name,Last name,Email address,Quiz: Running total (Real),Unit 1: Cells total (Real),Course total (Real)\n\
         Ida,Oak,ida@example.org,8.00,8.00,8.00",
    ] {
        assert_eq!(scores(text), "Ida Oak 8", "{text}");
        assert_eq!(read_well(text).system, System::Moodle);
    }
}

#[test]
fn moodles_worksheet_gives_the_grade_out_of_the_maximum_in_any_language() {
    let rows = "P 11,Ida Oak,ida@example.org,ok,17.00,20.00,Ja,-,-,\nP 12,Tom Elm,tom@example.org,ok,,20.00,Ja,-,-,";
    for header in [
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,A,B,Feedback comments",
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,A,B,Kommentar",
    ] {
        let text = format!("{header}\n{rows}");
        assert_eq!(scores(&text), "Ida Oak 17; Tom Elm");
        assert_eq!(points(&text), "class 20");
    }
}

#[test]
fn moodles_quiz_report_gives_each_students_best_attempt() {
    let text = "Last name,First name,Email address,State,Started on,Time taken,Grade/10.00,Q. 1 /5.00,Q. 2 /5.00\n\
                Oak,Ida,ida@example.org,Finished,9:12,8 mins,5.00,5.00,0.00\n\
                Oak,Ida,ida@example.org,Finished,9:30,8 mins,7.50,5.00,2.50\n\
                Elm,Tom,tom@example.org,Finished,9:12,8 mins,Not yet graded,5.00,Requires grading\n\
                Gesamtdurchschnitt,,,,,,6.25,5.00,1.25";
    assert_eq!(scores(text), "Ida Oak 7.5; Tom Elm");
    assert_eq!(points(text), "class 10");
}

#[test]
fn powerschools_template_gives_its_assignment_in_the_lines_above_the_header() {
    let text = "Teacher Name:,Pat Sample,\nAssignment Name:,Slopes,\nDue Date:,2026-10-02,\nPoints Possible:,25.0,\n\
                Extra Points:,0.0,\nScore Type:,POINTS,\nStudent Num,Student Name,Score\n70412,\"Oak, Ida\",21";
    assert_eq!(scores(text), "Ida Oak 21");
    assert_eq!(points(text), "Slopes 25");
    assert_eq!(read_well(text).system, System::PowerSchool);
    assert_eq!(
        scores(&text.replace("POINTS", "PERCENT").replace(",21", ",80")),
        "Ida Oak 20"
    );
}

#[test]
fn schoology_is_read_with_a_row_for_each_score_or_for_each_student() {
    for text in [
        "First Name,Last Name,Unique User ID,Assignment Title,Assignment Due Date,Grading Category,Max Points,Grade\n\
         Ida,Oak,901,Lab,2026-10-02,Labs,20,18",
        "First Name,Last Name,Unique User ID,Overall,\"Lab (Max Points: 20, Grading Category: Labs)\"\nIda,Oak,901,90,18",
    ] {
        assert_eq!(scores(text), "Ida Oak 18");
        assert_eq!(points(text), "Lab 20");
        assert_eq!(read_well(text).columns[0].category.as_deref(), Some("Labs"));
    }
}
