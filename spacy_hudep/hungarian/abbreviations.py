"""Word lists for deciding whether a dot belongs to the word before it. All are in lower case."""

from spacy.lang.hu.tokenizer_exceptions import TOKENIZER_EXCEPTIONS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# spaCy lists these as abbreviations, but they are far more often words that end a sentence.
_ORDINARY = _words("út ma vas cső be ész elv eu group kong cia fam all má mé iá ut")

# Units take no dot by the rules, but people write one. They often end a sentence.
UNITS = _words("ft db km m cm mm dm kg dkg g mg t l dl cl ml h s mp mb gb")

# Also words, names or acronyms: the dot is theirs only where the sentence clearly goes on.
AMBIGUOUS = UNITS | _words(
    """
    adj ag an ang art at bat biz bo cal colo de dj ea ed ek em et fej fil fm ford gk gm gör ho int
    io ip jan kat ket köt lat mass mat max med met mh min miss mo nat no nu old op ort pg phil pol
    pu rad red ref sa sel spa stud tb ti tip tv unit vb vegy vol vál
    """
)

_LAWS = _words(
    """
    abtv bszt btk civiltv cnytv cstv ctv ebtv evt eüak eütv fgytv flt grt gyvt hpt htv infotv inytv
    itv jat kbt kjt kkt kp kttv ktv ltv mt mttv mötv nftv nkt nvtv ogytv otrt pp ptk ptké rtv smtv
    szabstv szja szmtv sztv tbj tny tpt tvt vbt vht vtv áfatv áht ákr ávr étv ötv
    """
)

_GENERAL = _words(
    """
    adósz ajt alp ang aug bt ca cca csüt cégj dec dr elh elnökh etc ev feb febr felp fig fr fsz fszt
    gör habil hiv hrsz ibid id ifj ill jan jegyz júl jún kapcs kb ker kft kht kiad korm krt köv kül
    lj lph ltp magy md megj mill mrd mtsa mtsai máj márc nov ny nyrt nyug ném ogy okt oszt pl prof
    pént rkp röv sgt sp spp ssp stb sz szep szept szerk szla szomb szöv szül tel tkp tképp tvr ua un
    univ uo vez vezérig vhol vhova vki vkinek vkit vkivel vmely vmi vmikor vmilyen vminek vmit
    vmivel vs vö zrt ált ápr évf összeáll özv ún ügyint ügyv
    """
)

# The dot is always theirs, at the end of a sentence too.
ABBREVIATIONS = (
    frozenset(
        form[:-1].lower()
        for form, tokens in TOKENIZER_EXCEPTIONS.items()
        if len(tokens) == 1 and form.endswith(".") and form[:-1].isalpha() and len(form) > 2
    )
    | _LAWS
    | _GENERAL
) - (_ORDINARY | AMBIGUOUS)

MONTHS = _words(
    """
    január február március április május június július augusztus szeptember október november
    december jan. feb. febr. márc. ápr. máj. jún. júl. aug. szep. szept. okt. nov. dec.
    """
)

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
    """
    század évi évad évfolyam fejezet cikk melléklet kötet rész szakasz számú törvény kerület
    nemzetközi országos kongresszus konferenci világ hadsereg hadosztály ezred
    """.split()
)
