use proptest::prelude::*;

use super::*;
use crate::base::seeded;

/// Takes `form:base` items. Each base must be among the form's.
#[track_caller]
fn assert_bases(language: Language, cases: &str) {
    let mut missed = Vec::new();
    for case in cases.split_whitespace() {
        let (form, base) = case.split_once(':').unwrap();
        if !base_forms(language, form).iter().any(|found| found == base) {
            missed.push(case);
        }
    }
    assert_eq!(missed, [""; 0]);
}

#[test]
fn spanish_forms_lead_to_their_bases() {
    assert_bases(
        Language::SPANISH,
        "ojos:ojo luces:luz canciones:canción jóvenes:joven bonitas:bonito inglesa:inglés
         hablábamos:hablar comieron:comer viviré:vivir busqué:buscar empiece:empezar puedo:poder
         durmió:dormir sigo:seguir elijo:elegir conozco:conocer construyó:construir leyendo:leer
         fue:ser fue:ir mantuvo:mantener propuesto:proponer dijeron:decir haría:hacer oyó:oír
         sonríe:sonreír envía:enviar perrito:perro poquito:poco altísimas:alto lentamente:lento
         decirle:decir dámelo:dar mirándola:mirar acercóse:acercar oírlo:oír levanto:levantarse",
    );
}

#[test]
fn a_spanish_verb_has_only_its_own_stems() {
    for (form, base) in [
        ("puedo", "podar"),
        ("podo", "poder"),
        ("vena", "venir"),
        ("dios", "dar"),
        ("pelo", "pe"),
    ] {
        let bases = base_forms(Language::SPANISH, form);
        assert!(!bases.iter().any(|found| found == base), "{form}");
    }
}

#[test]
fn french_forms_lead_to_their_bases() {
    assert_bases(
        Language::FRENCH,
        "chevaux:cheval yeux:œil heureuses:heureux belle:beau parlaient:parler mangeons:manger
         commença:commencer mangèrent:manger finissent:finir vendu:vendre achète:acheter
         appellera:appeler préfère:préférer sont:être étaient:être eu:avoir ira:aller font:faire
         reviendra:revenir comprennent:comprendre ouverte:ouvrir reçoit:recevoir peint:peindre
         écrivait:écrire l':le qu':que doucement:doux",
    );
}

#[test]
fn german_forms_lead_to_their_bases() {
    assert_bases(
        Language::GERMAN,
        "Hunde:hund Häusern:haus Väter:vater Lehrerinnen:lehrerin kleinen:klein älter:alt
         dunkle:dunkel macht:machen arbeitete:arbeiten gemacht:machen aufgemacht:aufmachen
         aufzustehen:aufstehen ging:gehen gegangen:gehen verstanden:verstehen spricht:sprechen
         nimmst:nehmen gesehen:sehen angekommen:ankommen muß:müssen gegessen:essen ist:sein konnte:können wandert:wandern dem:der",
    );
}

#[test]
fn a_gloss_takes_the_form_that_is_asked_for() {
    use Inflection::{Adverb, Gerund, Participle, Past, Plural, Present};
    for (language, base, inflection, form) in [
        (Language::ENGLISH, "city", Plural, Some("cities")),
        (Language::ENGLISH, "fireman", Plural, Some("firemen")),
        (Language::ENGLISH, "sheep", Plural, None),
        (Language::ENGLISH, "stop", Past, Some("stopped")),
        (Language::ENGLISH, "take", Participle, Some("taken")),
        (Language::ENGLISH, "die", Gerund, Some("dying")),
        (Language::ENGLISH, "happy", Adverb, Some("happily")),
        (Language::SPANISH, "lección", Plural, Some("lecciones")),
        (Language::SPANISH, "volver", Present, Some("vuelve")),
        (Language::SPANISH, "detener", Past, Some("detuvo")),
        (Language::SPANISH, "pedir", Gerund, Some("pidiendo")),
    ] {
        assert_eq!(inflected(language, base, inflection).as_deref(), form);
    }
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn any_word_can_be_analysed(word in "[a-zñáéóäüß^'中]{0,12}") {
        for language in Language::all() {
            for analysis in analyses(language, &word) {
                prop_assert!(!analysis.base.is_empty());
            }
        }
    }
}
