use super::TileSet;

fn faces(set: &str, word: &str) -> Option<String> {
    let set: TileSet = set.parse().unwrap();
    let letters = set.letters_of(&set.playable(word)?)?;
    let faces: Vec<&str> = letters.iter().map(|&letter| set.face(letter)).collect();
    Some(faces.join(" "))
}

#[test]
fn each_set_has_its_published_number_of_tiles() {
    let sizes: Vec<(&str, u8)> = TileSet::all()
        .map(|set| (set.name(), set.counts().iter().sum()))
        .collect();
    let expected = [
        ("english", 100),
        ("spanish", 100),
        ("spanish-na", 103),
        ("french", 102),
        ("german", 102),
        ("catalan", 100),
    ];
    assert_eq!(sizes, expected);
}

#[test]
fn a_word_takes_the_tiles_of_several_letters_and_keeps_only_accents_that_have_tiles() {
    for (set, word, expected) in [
        ("english", "Año", "A N O"),
        ("spanish", "Churro", "CH U RR O"),
        ("spanish", "an\u{303}o", "A Ñ O"),
        ("spanish", "CIGÜEÑA", "C I G U E Ñ A"),
        ("spanish-na", "chilló", "C H I LL O"),
        ("french", "cœur", "C O E U R"),
        ("french", "garçon", "G A R C O N"),
        ("german", "Größe", "G R Ö S S E"),
        ("german", "Café", "C A F E"),
        ("catalan", "col·loqui", "C O L·L O QU I"),
        ("catalan", "coŀlegí", "C O L·L E G I"),
        ("catalan", "llenyaça", "L L E NY A Ç A"),
    ] {
        assert_eq!(faces(set, word).unwrap(), expected);
    }
}

#[test]
fn a_word_with_a_letter_that_the_set_lacks_cannot_be_played() {
    for (set, word) in [("spanish", "kiwi"), ("catalan", "iraq"), ("german", "")] {
        assert_eq!(faces(set, word), None, "{word}");
    }
}
