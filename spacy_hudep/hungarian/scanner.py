"""The regular expression that cuts cleanly spelled text into tokens, in one pass.

A dot at the end of a word or number is always cut off here: `final_dots` joins it back where the
context asks for that. The time is linear because every alternative either consumes what it
has read or gives up within a bounded distance.
"""

import re

from .broken_words import BREAKING_HYPHEN, LINE_BREAK, LOWER, UPPER
from .spelling import EMOJI

_SUPERSCRIPTS = "¹²³⁰⁴-⁹"
_ALNUM = rf"[^\W_{_SUPERSCRIPTS}]"
_LETTER = rf"[^\W\d_{_SUPERSCRIPTS}]"
_LOWER = f"[{LOWER}]"
_UPPER = f"[{UPPER}]"
_END = f"(?!{_ALNUM})"

# The question particle: tudod-e, TUDOD-E, but not Wall-E or május 1-e.
_PARTICLE = rf"(?:(?<=\D)-(?:{LINE_BREAK})?e|(?<={_UPPER}{_UPPER})-E)(?!-?{_ALNUM})"
# What follows a symbol in §-a, 12%-kal or index.hu-n.
_ENDING = rf"(?:(?:-|{BREAKING_HYPHEN}){_ALNUM}+)?"

_IN_PATH = r"""[^\s<>"„“”«»…–—()\[\]\u2600-\u27bf\U0001f000-\U0001faff]"""
_PATH = rf"""(?:{_IN_PATH}|\({_IN_PATH}{{0,99}}\))*(?<![.,;:!?'’*])"""
# Other text after a dot is the next word, typed without its space.
_DOMAINS = """
    hu com org net edu gov int info biz io ai app dev eu at au ca ch cn co cz de es fi fm fr hr it
    br dk gr in jp kz ly me nl pl ro rs ru si sk tv ua uk us blog shop online xyz example
"""
_EXTENSIONS = """
    7z apk asice avi bak bat bmp cfg conf cpp css csv dll doc docx dwg eml env epub es3 exe flac gif
    gz heic htm html ini iso jar java jpeg jpg js json log md mkv mov mp3 mp4 msg msi odp ods odt
    pdf php png ppt pptx psd py rar rtf sh sql svg tar tif tiff tmp toml tsv txt wav webp xls xlsm
    xlsx xml yaml yml zip
"""
_DOMAIN = "|".join(_DOMAINS.split())
_EXTENSION = "|".join([*_EXTENSIONS.split(), "PDF", "JPG", "DOCX?", "XLSX?", "TXT", "EXE", "PNG"])
_ADDRESS = rf"""
    (?:[A-Za-z]{{2,12}}://|[wW]{{3}}\.|mailto:)(?=[\w/]){_PATH}
  | {_ALNUM}[\w.+%-]{{0,63}}@(?:[\w-]{{1,63}}\.){{1,8}}
    (?:[a-z]{{2,24}}|[A-Z]{{2,24}}){_END}{_ENDING}
  | {_ALNUM}[\w/-]{{0,62}}\.(?:[\w-]{{1,63}}\.){{0,4}}
    (?:(?:{_DOMAIN}|{_EXTENSION}|HU|COM){_END}|[a-z]{{2,6}}(?=/[a-z]{{3}}))
    (?::\d{{2,5}})?(?:(?=/|\?\w+=){_PATH}|{_ENDING})
"""
# Slashes also serve as brackets, so one at the start does not make a path: /lásd fent/.
_FILE = rf"""
    (?:[A-Za-z]:[\\/](?![/\s])|[A-Z]:(?=\\)|\\\\(?=\w)|[\w%.-]{{2,64}}\\(?=\w)){_PATH}
  | (?<![^\s(\["„'=:])
    (?:
        (?:(?:~|\.\.?)/(?=[\w.])|/[A-Za-z][\w.-]{{0,63}}/(?=\.?\w)|/(?:etc|tmp|usr|var)\b){_PATH}
      | \*?\.(?:{_EXTENSION}|hu|com|org|eu|net|NET){_END}{_ENDING}
    )
"""

_UNITS = """
    Ft FT ft HUF EUR USD CHF GBP eFt mFt MFt db fő év ó h mp ms mm cm dm m km ha mg g dkg kg t ml cl
    dl l hl W kW MW kWh mAh Hz kHz MHz GHz LE kB KB MB GB TB kb Mb Gb Mbps kcal M Mrd mrd
"""
_UNIT = "|".join(_UNITS.split())
# Endings typed without their hyphen (2019ben, 100szor) stay on the number.
_NUMBER_ENDING = "(?:b[aeóő]|[rt][óő]l|n[aáeé][kl]|h[oeö]z|sz[oeö]r|ért|[aeoö]?dik|.[ae]l|[aeoö]s)"
_NUMBER_BEFORE_UNIT = rf"""
    [-+]?\d{{1,12}}(?:[-–,.]\d{{1,12}}){{0,4}}
    (?=(?:(?:{_UNIT})[23]?|(?!{_NUMBER_ENDING}){_LOWER}{{3,30}}|°[CF]){_END})
"""

_INITIAL = f"(?:[CcZz]s|[GgLlNnTt]y|[Ss]z|Kr|[Pp]h|Sc|{_LETTER})"
# The articles are here for endings that are quoted: a -ban rag.
_AFTER_CONJUNCTION = "|".join(
    rf"(?<=\b{word}\s{{{width}}})"
    for word in ("és", "vagy", "illetve", "[aA]", "[aA]z")
    for width in (1, 2)
)
# szülő(k), tanuló(ka)t, a(z), gyermek(einek), but not a unit or a whole word without its space.
_PLURAL_ENDING = "j?[aeoö]?[ik]k?[aeoöé]?(?:t|n|[nvrbth]?[aáeéoóöő][klnz]?|ért)"
_OPTIONAL_PART = rf"""
    (?:(?<={_LETTER}{{2}})|(?<=\b[aA]))
    \(-?(?!(?:{_UNIT}|[xy])\))
    (?:{_LOWER}{{1,3}}|{_PLURAL_ENDING}|{_LOWER}{{1,8}}(?=\){_LOWER})|[AEOÖ]?[KIZ])\)
"""
_WORD = rf"""
    (?:
        (?<![\w.)%])[-+−±](?=\d)                    # -5, +36
      | (?<!\w)(?:['’](?=\d\d(?![\d'’]))|[@\#](?={_LETTER}))   # '90-es, @név, #címke
      | (?=-{_LOWER})(?:{_AFTER_CONJUNCTION}|(?<=\w,[\ \xa0]))-   # gépgyártás és -javítás
      | (?<=\w[)\]"“”'’»«])-(?={_LOWER})            # „Nyugat”-ban
      | (?<![\w)])\({_LOWER}{{2,8}}\)(?={_LOWER}{{2}})   # (köz)pénz
    )?
    {_ALNUM}+
    (?:
        (?:
            (?=-)(?!{_PARTICLE})(?:{BREAKING_HYPHEN}|-)
          | [–/&+@'’] | _{{1,2}} | -/
          | (?<=\d)(?:[,.:×*^=÷—‒]|[%‰°][-–])(?=\d)
          | (?<=\d)[%‰°](?:{BREAKING_HYPHEN}|[-/]) | (?<=[\dm])[²³][-/]
          | (?<=\d)\.(?=[IVX]{{1,4}}\.\d) | (?<=\b[IVX])\.(?=\d) | (?<=[IVX][IVX])\.(?=\d)
        )
        {_ALNUM}+
      | (?=\(){_OPTIONAL_PART}{_ALNUM}*
    )*
    (?:
        (?<=\d)(?:[%‰]|°(?![CF])) | (?<=[\dm])[²³]
      | (?!{_PARTICLE})-(?=[\s,]|$)                 # bel- és külföldi
      | (?<=\bC)(?:\+\+|\#){_ENDING}
    )?
"""

_EMOTICON = r"""
    (?:[:;=]['-]?(?:\)+|\(+(?!\S)|D+|[PpO]|(?<!\S.)[/*|])|</?3+|\^_+\^|-_+-)(?![\w/])
"""

_split = re.compile(
    rf"""
    (
        [a-záéíóöőúüűA-ZÁÉÍÓÖŐÚÜŰ]+(?=\ |[,.](?:\s|$))   # nearly all tokens end here
      | [,.](?=\s)
      | \s+
      | (?=[\w+%/-]{{1,64}}(?:[.@]\w|:[/\w]))(?:{_ADDRESS})
      | (?=[\w%~.:*-]{{0,64}}[\\/]|\*?\.)(?:{_FILE})
      | {_NUMBER_BEFORE_UNIT}
      | {_INITIAL}(?:\.-?{_INITIAL}(?=\.)|\.{_LETTER}(?![\w-])(?<![aAső]))+   # i.e, U.S.A, Ph.D
      | {_UPPER}\.{_UPPER}{{2,3}}(?![.\w]){_ENDING}         # E.ON
      | {_PARTICLE} | (?<!\S)-e{_END}
      | {_WORD}
      | {_EMOTICON}
      | (?:°[CF]{_END}|[§%$€£])(?:-{_LETTER}+)?(?![§%$€£])
      | (?<=\d),-(?!\d)                             # 500,- Ft
      | [!?]+
      | [{_SUPERSCRIPTS}]+
      | [{EMOJI}]
      | ([()\[\]{{}}"„”«»])(?!\2\2)                 # two of these close two things
      | (.)\3*
    )
    (\ ?)
    """,
    re.VERBOSE,
).split


def scan(text: str) -> tuple[list[str], list[str]]:
    """Return the tokens, and for each the space after it or "". Other whitespace makes tokens."""
    # Each match gives the empty gap before it and four groups. A flat list is much cheaper than
    # the tuples of `findall`.
    parts = _split(text)
    return parts[1::5], parts[4::5]
