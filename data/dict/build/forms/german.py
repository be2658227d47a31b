"""German verbs, nouns and adjectives. The lists are model-written.

What is not at a word's end is left to src/subjects/dict/rules/forms: the `ge` of a participle, the
`zu` within an infinitive, and the umlaut of a plural or a comparative.
"""

from .paradigm import WORD_START, Forms, Paradigms, Slot, anchored, persons

# The infinitive, the third person if its vowel changes, the past, and the participle less its `ge`.
# Each also serves the verbs that add a prefix to it.
STRONG_VERBS = """
    backen bäckt backte backen, befehlen befiehlt befahl befohlen, beginnen begann begonnen,
    beißen biss bissen, bergen birgt barg borgen, biegen bog bogen, bieten bot boten,
    binden band bunden, bitten bat beten, blasen bläst blies blasen, bleiben blieb blieben,
    braten brät briet braten, brechen bricht brach brochen, brennen brannte brannt,
    bringen brachte bracht, denken dachte dacht, dringen drang drungen,
    empfehlen empfiehlt empfahl empfohlen, fahren fährt fuhr fahren, fallen fällt fiel fallen,
    fangen fängt fing fangen, finden fand funden, fliegen flog flogen, fliehen floh flohen,
    fließen floss flossen, fressen frisst fraß fressen, frieren fror froren, geben gibt gab geben,
    gehen ging gangen, gelingen gelang gelungen, gelten gilt galt golten,
    genießen genoss genossen, geschehen geschieht geschah geschehen, gewinnen gewann gewonnen,
    gießen goss gossen, gleichen glich glichen, gleiten glitt glitten, graben gräbt grub graben,
    greifen griff griffen, halten hält hielt halten, hängen hing hangen, heben hob hoben,
    heißen hieß heißen, helfen hilft half holfen, kennen kannte kannt, klingen klang klungen,
    kommen kam kommen, kriechen kroch krochen, laden lädt lud laden, lassen lässt ließ lassen,
    laufen läuft lief laufen, leiden litt litten, leihen lieh liehen, lesen liest las lesen,
    liegen lag legen, lügen log logen, meiden mied mieden, messen misst maß messen,
    nehmen nimmt nahm nommen, nennen nannte nannt, pfeifen pfiff pfiffen, raten rät riet raten,
    reiben rieb rieben, reißen riss rissen, reiten ritt ritten, rennen rannte rannt,
    riechen roch rochen, rufen rief rufen, schaffen schuf schaffen, scheiden schied schieden,
    scheinen schien schienen, schieben schob schoben, schießen schoss schossen,
    schlafen schläft schlief schlafen, schlagen schlägt schlug schlagen,
    schleichen schlich schlichen, schließen schloss schlossen, schmelzen schmilzt schmolz schmolzen,
    schneiden schnitt schnitten, schrecken schrickt schrak schrocken, schreiben schrieb schrieben,
    schreien schrie schrien, schreiten schritt schritten, schweigen schwieg schwiegen,
    schwimmen schwamm schwommen, schwinden schwand schwunden, schwören schwor schworen,
    sehen sieht sah sehen, senden sandte sandt, singen sang sungen, sinken sank sunken,
    sitzen saß sessen, sprechen spricht sprach sprochen, springen sprang sprungen,
    stechen sticht stach stochen, stehen stand standen, stehlen stiehlt stahl stohlen,
    steigen stieg stiegen, sterben stirbt starb storben, stoßen stößt stieß stoßen,
    streichen strich strichen, streiten stritt stritten, tragen trägt trug tragen,
    treffen trifft traf troffen, treiben trieb trieben, treten tritt trat treten,
    trinken trank trunken, trügen trog trogen, verderben verdirbt verdarb verdorben,
    vergessen vergisst vergaß vergessen, verlieren verlor verloren, verzeihen verzieh verziehen,
    wachsen wächst wuchs wachsen, waschen wäscht wusch waschen, weichen wich wichen,
    weisen wies wiesen, wenden wandte wandt, werben wirbt warb worben, werfen wirft warf worfen,
    wiegen wog wogen, ziehen zog zogen, zwingen zwang zwungen, ^essen ^isst ^aß ^gessen"""

# Every form that the rules would miss.
WRITTEN_OUT = """
    sein:bin,bist,ist,sind,seid,war,warst,waren,wart,gewesen,sei,seien,wäre,wärst,wären
    haben:hast,hat,hatte,hattest,hatten,hattet,hätte,hättest,hätten
    werden:wirst,wird,wurde,wurdest,wurden,ward,geworden,worden,würde,würdest,würden
    wissen:weiß,weißt,wusste,wusstest,wussten,gewusst,wüsste
    können:kann,kannst,konnte,konntest,konnten,gekonnt
    müssen:muss,musst,musste,musstest,mussten,gemusst
    dürfen:darf,darfst,durfte,durftest,durften,gedurft
    mögen:mag,magst,mochte,mochten,gemocht,möchte,möchtest,möchten,möchtet
    wollen:will,willst tun:tue,tust,tut,tat,tatst,taten,getan
    gut:besser,bessere,besseren,besserer,besseres,beste,besten,bester,bestes
    viel:mehr,meiste,meisten gern:lieber,liebsten hoch:hohe,hohen,hoher,hohes,hohem,höher,höchste,höchsten
    nah:nächste,nächsten groß:größte,größten der:die,das,den,dem,des das:dem,des die:der,den
    in:im,ins an:am,ans zu:zum,zur von:vom bei:beim euer:eure,euren,eurem,eurer,eures
    dieser:diese,dieses,diesen,diesem jeder:jede,jedes,jeden,jedem
    welcher:welche,welches,welchen,welchem ich:mich,mir du:dich,dir er:ihn,ihm wir:uns"""

DECLENSION = ["e", "en", "er", "es", "em"]
NOUN_ENDINGS = {
    "": "e en er ern n s es",
    "in": "innen",
    "is": "isse issen",
    "um": "en",
    "us": "en usse",
    "a": "en",
}


def numbered(inflection: str, forms: list[str], variant: str = "") -> Forms:
    return {Slot(inflection, 0, variant + str(place)): form for place, form in enumerate(forms)}


def declined(stem: str) -> list[str]:
    return [stem] + [stem + ending for ending in DECLENSION]


def weak_verb(stem: str, link: str) -> Forms:
    """`link` is the `e` of `arbeitet`."""
    return {
        **persons("present", f"e {link}st {link}t - - -", stem=stem),
        **persons("past", "te test te ten tet ten", stem=stem + link),
        **numbered("participle", declined(stem + link + "t")),
        **numbered("gerund", declined(stem + "end")),
        Slot("command"): stem,
    }


def strong_verb(third: list[str], past: str, participle: str) -> Forms:
    plural = past.removesuffix("e") + "en"
    forms = numbered("past", [past, past + "st", past + "t", plural], "strong")
    forms |= numbered("participle", declined(participle), "strong")
    for form in third:
        stem = form.removesuffix("t")
        forms |= numbered("present", [form, stem + "st", form + "st", stem], "strong")
    return forms


def paradigms() -> Paradigms:
    found: Paradigms = {("v", "en"): weak_verb("", "")}
    for stem in ("t", "d", "gn", "chn", "ffn", "tm"):
        found["v", stem + "en"] = weak_verb(stem, "e")
    for stem in ("el", "er"):
        found["v", stem + "n"] = weak_verb(stem, "") | numbered("gerund", declined(stem + "nd"))
    found["v", "eln"][Slot("present", 1)] = "le"
    for parts in STRONG_VERBS.split(","):
        infinitive, *third, past, participle = parts.split()
        found["v", infinitive] = strong_verb(third, past, participle)

    for ending, forms in NOUN_ENDINGS.items():
        found["n", ending] = numbered("plural", forms.split(), ending)
    for ending, stem in (("", ""), ("e", ""), ("el", "l"), ("er", "r")):
        found["a", ending] = {
            **numbered("other", declined(stem)[1:], ending),
            **numbered("comparative", declined(stem + "er")[1:], ending),
            **numbered("superlative", declined(ending + "st")[1:], ending),
        }
    found["a", ""] |= numbered("superlative", declined("est")[1:], "linked")
    for entry in WRITTEN_OUT.split():
        base, forms = entry.split(":")
        found["x", WORD_START + base] = anchored(numbered("other", forms.split(","), base))
    return found
