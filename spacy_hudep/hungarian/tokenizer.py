"""The Hungarian tokenizer."""

from collections.abc import Callable
from typing import Any

from spacy.attrs import NORM, ORTH, intify_attrs
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from .final_dots import attach_final_dots
from .language import equip
from .lexical import install_lexical_attributes
from .scanner import scan
from .visible_text import Tokens, needs_cleaning, split_as_if_clean

# A user's special case or `token_match` joins at most so many tokens, which keeps the time linear.
_MOST_JOINED = 16


@registry.tokenizers("spacy_hudep.Tokenizer.v1")
def create_tokenizer() -> Callable[[Language], Tokenizer]:
    """Return the factory of the Hungarian tokenizer, for `[nlp.tokenizer]` in a config."""
    return _make_tokenizer


def _make_tokenizer(nlp: Language) -> Tokenizer:
    install_lexical_attributes(nlp.vocab)
    return HungarianTokenizer(nlp.vocab)


class HungarianTokenizer(Tokenizer):
    """spaCy's tokenizer with Hungarian rules that see across spaces.

    spaCy's affix loop looks at one chunk at a time, takes quadratic time on runs of marks, and has
    no cache in a memory zone, so the built-in rules are one scan of the whole text instead. The
    inherited settings start empty and hold the user's own rules, which apply on top.
    """

    def __init__(self, vocab: Vocab, *args: Any, **kwargs: Any) -> None:
        super().__init__(vocab, *args, **kwargs)
        equip(vocab)  # here, so that unpickling in a new process does it too

    def __call__(self, text: str) -> Doc:
        words, spaces = split_as_if_clean(text, _split) if needs_cleaning(text) else _split(text)
        if self.rules or self.token_match or self.url_match or self._has_affix_rules():
            return self._apply_user_rules(words, spaces)
        return Doc(self.vocab, words, spaces)  # type: ignore[arg-type]  # " " is true, "" false

    def explain(self, text: str) -> list[tuple[str, str]]:
        """List the tokens other than whitespace. The single scan has no rule names to give."""
        return [("TOKEN", token.text) for token in self(text) if not token.is_space]

    def _has_affix_rules(self) -> bool:
        return bool(self.prefix_search or self.suffix_search or self.infix_finditer)

    def _apply_user_rules(self, words: list[str], spaces: list[str]) -> Doc:
        rules = self.rules
        matchers = [match for match in (self.token_match, self.url_match) if match]
        splits_further = self._has_affix_rules()
        longest_rule = max(map(len, rules), default=0)
        first_letters = {rule[0] for rule in rules}
        new_words: list[str] = []
        new_spaces: list[bool] = []
        norms = {}
        start = 0
        while start < len(words):
            # The longest run of tokens from here that a rule names or a matcher accepts.
            end, found, text = start + 1, "", ""
            if matchers or words[start][0] in first_letters:
                for index in range(start, min(start + _MOST_JOINED, len(words))):
                    text += words[index]
                    if text in rules or (" " not in text and any(m(text) for m in matchers)):
                        end, found = index + 1, text
                    text += spaces[index]
                    if len(text) > longest_rule and (spaces[index] or not matchers):
                        break
            if found in rules:
                for piece in map(intify_attrs, rules[found]):
                    if NORM in piece:
                        norms[len(new_words)] = piece[NORM]
                    new_words.append(piece[ORTH])
            elif found or not splits_further or words[start].endswith("."):
                new_words.append(found or words[start])
            else:
                new_words += [token.text for token in super().__call__(words[start])]
            new_spaces += [False] * (len(new_words) - len(new_spaces))
            new_spaces[-1] = bool(spaces[end - 1])
            start = end
        doc = Doc(self.vocab, new_words, new_spaces)
        for index, norm in norms.items():
            doc[index].norm_ = norm
        return doc


def _split(text: str) -> Tokens:
    words, spaces = scan(text)
    attach_final_dots(words, spaces)
    return words, spaces
