"""Word lists for deciding whether a dot belongs to the word before it. All are in lower case."""

from spacy.lang.hu.tokenizer_exceptions import TOKENIZER_EXCEPTIONS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SPACY_ABBREVIATIONS = frozenset(
    form[:-1].lower() for form in TOKENIZER_EXCEPTIONS if form[-1] == "." and form[:-1].isalpha()
)

# spaCy lists these, but they are far more often words that end a sentence.
_ORDINARY = _words(
    "all be cia cső elv eu fam folyt group hm iá ir kong közt ma má mé ut vas ék ész út"
)

# Units take no dot by the rules, but people write one. They often end a sentence.
UNITS = _words("cl cm db dkg dl dm ft g gb h kg km l m mb mg ml mm mp s t")

# Also words, names or acronyms: the dot is theirs only where the sentence clearly goes on.
AMBIGUOUS = UNITS | _words(
    """
    adj ag an ang art at azon bat biz bo cal colo de dj ea ed ek em eng et ev fb fej fil fm ford gk
    gm gör hiv ho ind int io ip jan kat ket köt kül lat mass mat max med mell met mh min miss mo mob
    máj nat no nu old op ort oszt pg phil pol pu rad red ref sa sel spa stud szül tb ti tip tv unit
    vb vegy vol vál ép összeáll üdv
    """
)

# Names that end in "tv" need no listing.
_LAWS = _words(
    """
    abtv bszt btk eüak flt grt gyvt hpt jat kbt kjt kp mt nkt otrt pp ptk ptké szja tbj tny tpt tvt
    vbt vht áht ákr ávr
    """
)

_GENERAL = _words(
    """
    adósz ajt alp cégj elh elnökh feb felp fig fsz habil ibid kapcs kiad lj lph magy md megj mill
    mrd mtsa mtsai ném ogy pént sp spp ssp szep szomb tképp un univ vez vezérig vhova vki vkinek
    vkit vkivel vmely vmi vmikor vmilyen vminek vmit vmivel ügyint ügyv
    """
)

# The dot is always theirs, at the end of a sentence too.
ABBREVIATIONS = (_SPACY_ABBREVIATIONS | _LAWS | _GENERAL) - _ORDINARY - AMBIGUOUS

COMPANY_FORMS = _words("bt kft kht kkt nyrt rt zrt")
# Other abbreviations, when in capitals, are more often acronyms: HP, KB, BSC.
WRITTEN_IN_CAPITALS = COMPANY_FORMS | _words("dr ifj mr mrs prof stb szt ún özv")

MONTHS = _words(
    """
    január február március április május június július augusztus szeptember október november
    december jan. feb. febr. márc. ápr. máj. jún. júl. aug. szep. szept. okt. nov. dec.
    """
)

# A house or door number after one of these is written with a dot.
STREETS = _words("em. fsz. köz krt. körút sugárút sétány tere tér u. utca út útja")

# Words that often open a sentence and hardly ever follow an ordinal or an initial.
SENTENCE_OPENERS = _words(
    """
    a az egy ez ezt ezek ezeket ezért ezzel ezen ennek ebben ebből erre erről ehhez ekkor ezután azt
    azok azóta azonban aztán azután akkor annak abban arra de és s is ha hogy mert mivel bár így úgy
    itt ott innen onnan most ma már még majd nem sem se igen én te ő mi ti ők ön ki mit miért hol
    hogyan mikor amikor aki ami amit ahogy mint csak minden mindez mindenki sok sokan több néhány
    van volt nincs lesz kell lehet tavaly idén jövőre tegnap holnap később korábban utána végül
    persze sajnos talán vagy vagyis tehát pedig ugyanakkor viszont sőt szerintem nagyon közben
    """
)

# What a capitalised word after an ordinal begins with, in titles and names of events.
ORDINAL_HEADS = tuple(
    _words(
        """
        század évi évad évfolyam fejezet cikk melléklet kötet szakasz számú törvény kerület
        nemzetközi országos kongresszus konferenci világháború hadsereg hadosztály
        jubileumi évfordul születésnap alkalom
        """
    )
)
