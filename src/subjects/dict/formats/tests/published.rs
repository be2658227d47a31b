//! The formats of published dictionaries and of Anki.

use super::*;

#[test]
fn anki_notes_lose_their_markup_and_bookkeeping() {
    let text = "#separator:Comma,,,\n#html:true,,,\n#guid column:1,,,\n#deck column:2,,,\n\
                #x1,Deck,<b>fox</b>,\"zorro[sound:z.mp3]\n<div>raposa&nbsp;</div>\"\n\
                x2,Deck,{{c1::el}} zorro,\n\
                x3,Deck,tree<img src=t.png>,&aacute;rbol\n";
    assert_eq!(pairs(text), "fox=zorro|fox=raposa|tree=árbol");
    assert_eq!(
        pairs("#separator:tab\n#html:false\nless\ta <b &amp\n"),
        "less=a <b &amp"
    );
}

#[test]
fn ding_aligns_forms_crosses_synonyms_and_keeps_notes_apart() {
    let text = "# Version :: 1\nHund {m}; Köter {m} [ugs.] | | Hunde {pl} :: dog | a gap | dogs\n\
                etw. essen | er/sie isst :: to eat sth. {ate; eaten} <> | he/she eats\n\
                Herr {m} /Hr./ :: Mister /Mr; Mr./\nein/aus (a (b) c) :: on / off [Br.]\n";
    assert_eq!(
        pairs(text),
        "Hund=dog|Köter=dog|Hunde=dogs|essen=to eat|isst=eats|Herr=Mister|ein/aus=on / off"
    );
    let pairs = read_with(text, &ReadOptions::default()).unwrap();
    assert_eq!(notes_of(&pairs[1]), ["{m} [ugs.]", ""]);
    assert_eq!(notes_of(&pairs[3]), ["(etw.)", "{ate; eaten} (sth.)"]);
    assert_eq!(notes_of(&pairs[5]), ["{m} <Hr.>", "<Mr; Mr.>"]);
    assert!(
        refusal("a {m} :: b\nc | d :: e\n", &ReadOptions::default())
            .starts_with("list.txt, line 2")
    );
}

/// Reads entries through an index made for them, in which each has two keys.
pub(super) fn dictd_pairs(title: &str, entries: &[impl AsRef<[u8]>]) -> Result<Vec<Pair>> {
    let mut body = title.as_bytes().to_vec();
    let mut index = dictd_index_line("00databaseshort", 0, title.len());
    for entry in entries {
        let entry = entry.as_ref();
        index += &dictd_index_line("key", body.len(), entry.len());
        index += &dictd_index_line("other key", body.len(), entry.len());
        body.extend(entry);
    }
    read_dictd(&index, &body)
}

fn dictd_index_line(key: &str, start: usize, length: usize) -> String {
    format!("{key}\t{}\t{}\n", two_digits(start), two_digits(length))
}

fn two_digits(number: usize) -> String {
    let digits = [dictd::DIGITS[number / 64], dictd::DIGITS[number % 64]];
    digits.into_iter().map(char::from).collect()
}

pub(super) fn read_dictd(index: &str, body: &[u8]) -> Result<Vec<Pair>> {
    let source = Source::from_bytes("x.index", index);
    let mut notices = Notices::default();
    let mut intake = Intake::new(&source, &mut notices, BadLines::default());
    dictd::read_entries(&mut intake, &source, body, &Reading::default())?;
    let collection = intake.finish(Direction::Forward)?;
    Ok(collection.pairs().map(Pair::owned).collect())
}

#[test]
fn dictd_entries_give_clean_headwords_and_translations() {
    let entries = [
        "X-rays /eks reiz/ <pl>\n1. rayos x <m, pl>, radiografía\n2. placa\n",
        "dollar /dolə/\n [Am.] Dollar <masc>$,  /d/ , Taler\n   Note: money\n   \
         \"a dollar\"  - ein Dollar\n   Synonym: {buck}\n\n see: {dollars}\n",
    ];
    let pairs = dictd_pairs("Test\n", &entries).unwrap();
    assert_eq!(
        written_out(&pairs),
        "X-rays=rayos x|X-rays=radiografía|X-rays=placa|dollar=Dollar|dollar=Taler"
    );
    assert_eq!(pairs[0].word.note, "<pl>");
    assert_eq!(pairs[3].word.note, "(money)");
}

#[test]
fn wikdicts_definitions_are_not_translations() {
    let entry = "Haus /haus/\n1. casa 2.\nein Bau\n 3.\nein Heim\n2. cámara\nein Parlament\n";
    let pairs = dictd_pairs("WikDict\n", &[entry]).unwrap();
    assert_eq!(written_out(&pairs), "Haus=casa|Haus=cámara");
}

#[test]
fn a_dictd_body_need_not_be_utf8() {
    let entries: [&[u8]; 2] = [b"tree\n\xe1rbol\n", b"year\na\xf1o\n"];
    let pairs = dictd_pairs("Test\n", &entries).unwrap();
    assert_eq!(written_out(&pairs), "tree=árbol|year=año");
}

#[test]
fn a_dictd_index_that_points_beyond_its_body_is_refused() {
    let refusal = read_dictd("a\tA\tZZ\n", b"a\nb\n").unwrap_err().to_string();
    assert!(refusal.contains("line 1: this entry lies beyond"));
}

#[test]
fn anki_fields_lose_comments_and_readings_and_can_be_chosen() {
    let deck = "#html:true\n1\tbird\t<!--Start-->ave<!--End-->\n\
                2\ttree\t<ruby>木<rt>き</rt></ruby>\n3\ttable\t<td>mesa</td><td>tabla</td>\n\
                4\tgate\t1. puerta<br>2. verja\n";
    assert_eq!(
        pairs(deck),
        "bird=ave|tree=木|table=mesa|table=tabla|gate=puerta|gate=verja"
    );
    let options = ReadOptions {
        columns: Some(BySide {
            word: 1,
            translation: 0,
        }),
        ..ReadOptions::default()
    };
    assert!(pairs_with(deck, &options).starts_with("bird=1|"));
}

#[test]
fn a_dictd_phrase_under_its_first_word_ranks_below_the_word() {
    for entries in [
        [
            "and /andsoon/\netc\n",
            "and /and/\ny\n",
            "and /andsoforth/\netc\n",
        ],
        ["and\ny\n", "and\netc\n", "and\netc\n"],
    ] {
        let read = dictd_pairs("", &entries).unwrap();
        let best = read.iter().max_by_key(|pair| pair.translation.priority);
        assert_eq!(best.unwrap().translation.text, "y");
    }
}

#[test]
fn a_dictd_headwords_feminine_is_a_note() {
    let entries = ["hermoso, hermosa /ermoso/\nschön\n", "sí, señor\nja\n"];
    let read = dictd_pairs("", &entries).unwrap();
    assert_eq!(written_out(&read), "hermoso=schön|sí, señor=ja");
}

#[test]
fn roman_numerals_are_no_part_of_a_dictd_translation() {
    let entry = "paint\nI.  <N> 1.  pintura\n 2.  color\nII.  <V>  pintar\n";
    let read = dictd_pairs("", &[entry]).unwrap();
    assert_eq!(written_out(&read), "paint=pintura|paint=color|paint=pintar");
}

#[test]
fn cedict_gives_both_scripts_with_their_pinyin() {
    let text = "# CC-CEDICT\n貓 猫 [mao1] /cat/CL:隻|只[zhi1]/\n人 人 [ren2] /person; people/\n";
    let read = read_with(text, &ReadOptions::default()).unwrap();
    assert_eq!(written_out(&read), "猫=cat|貓=cat|人=person|人=people");
    assert_eq!(read[0].word.note, "<mao1>");
}

/// A line of kaikki's, for a noun with one sense.
pub(super) fn kaikki_line(word: &str, language: &str, sense: serde_json::Value) -> String {
    let entry =
        serde_json::json!({"word": word, "pos": "noun", "lang_code": language, "senses": [sense]});
    format!("{entry}\n")
}

#[test]
fn kaikki_gives_glosses_and_genders_but_no_forms_or_other_languages() {
    use serde_json::json;
    let text = [
        kaikki_line(
            "gato",
            "es",
            json!({"glosses": ["cat, tomcat (animal)"], "tags": ["masculine"]}),
        ),
        kaikki_line(
            "gatos",
            "es",
            json!({"glosses": ["plural"], "form_of": [{"word": "gato"}]}),
        ),
        kaikki_line("chat", "fr", json!({"glosses": ["cat"]})),
        kaikki_line("sol", "es", json!({"glosses": ["Sun; day."]})),
    ]
    .concat();
    let read = read_with(&text, &ReadOptions::default()).unwrap();
    assert_eq!(written_out(&read), "gato=cat|gato=tomcat|sol=sun|sol=day");
    assert_eq!(notes_of(&read[1]), ["{m}", "(animal)"]);
    let cut_short = refusal(&text[..text.len() - 9], &ReadOptions::default());
    assert!(cut_short.contains("line 4"), "{cut_short}");
}

pub(super) fn read_stardict(settings: &str, index: &[u8], body: &[u8]) -> Result<Vec<Pair>> {
    let source = Source::from_bytes("x.ifo", settings);
    let mut notices = Notices::default();
    let mut intake = Intake::new(&source, &mut notices, BadLines::default());
    stardict::read_entries(&mut intake, settings, index, body)?;
    let collection = intake.finish(Direction::Forward)?;
    Ok(collection.pairs().map(Pair::owned).collect())
}

/// The one entry of a dictionary is for `fox`.
pub(super) fn stardict_pairs(types: &str, article: &[u8]) -> Result<Vec<Pair>> {
    let index = [&b"fox\0\0\0\0\0"[..], &(article.len() as u32).to_be_bytes()].concat();
    read_stardict(&format!("sametypesequence={types}"), &index, article)
}

#[test]
fn a_stardict_article_gives_the_text_of_any_type_of_field() {
    for (types, article) in [
        ("m", &b"zorro, raposa"[..]),
        ("tm", b"foks\0 1. zorro 2. raposa"),
        (
            "h",
            b"<b>fox</b> /foks/<br><i>noun</i><ol><li>zorro<li>raposa</ol>",
        ),
        (
            "x",
            b"<k>fox</k><dtrn>zorro</dtrn><ex>a fox</ex><dtrn>raposa</dtrn>",
        ),
        ("", b"W\0\0\0\x02\xff\0mzorro\0mraposa\0"),
    ] {
        let read = stardict_pairs(types, article).unwrap();
        assert_eq!(written_out(&read), "fox=zorro|fox=raposa", "{types}");
    }
    let wide_index = b"a\0\0\0\0\0\0\0\0\x01\0\0\0\x01";
    let read = read_stardict("idxoffsetbits=64\nsametypesequence=m", wide_index, b"xy").unwrap();
    assert_eq!(written_out(&read), "a=y");
    assert!(read_stardict("", b"a\0\0\0\0\0\0\0\0\x09", b"mx").is_err());
}
