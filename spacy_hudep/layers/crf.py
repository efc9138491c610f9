"""A linear-chain conditional random field (Lafferty et al. 2001): decoding and loss.

scores: (n_words, n_tags).
transitions: (n_tags, n_tags), from row to column, below `FORBIDDEN` where a pair cannot occur.
starts: (n_sentences + 1,) offsets. Tag 0 stands before and after every sentence.
given: (n_words,), the tag that a word must have, or -1.
"""

import numpy
from numpy import float32, ndarray

from ..allocation import empty, zeros
from ..compiled import inline_kernel, kernel
from .lanes import at_least, load, store

FORBIDDEN = -100.0
_LANES = 32


@kernel
def viterbi(scores: ndarray, transitions: ndarray, starts: ndarray, given: ndarray) -> ndarray:
    """The best tag for each word."""
    n_tags = len(transitions)
    tags = zeros(len(scores), numpy.int64)
    never, width = float32(-numpy.inf), -(-n_tags // _LANES) * _LANES
    best, links = empty((len(scores), width), float32), empty((n_tags, width), float32)
    for before in range(n_tags):
        for tag in range(width):
            is_legal = tag < n_tags and transitions[before, tag] > FORBIDDEN
            links[before, tag] = transitions[before, tag] if is_legal else never
    for sentence in range(len(starts) - 1):
        first, end = starts[sentence], starts[sentence + 1]
        for t in range(first, end):
            for column in range(0, width, _LANES):
                tops = load(links, column, _LANES)
                if t > first:
                    tops = tops + best[t - 1, 0]
                    for before in range(1, n_tags):
                        steps = load(links, before * width + column, _LANES)
                        tops = at_least(tops, steps + best[t - 1, before])
                store(best, t * width + column, tops)
            for tag in range(n_tags):
                ruled_out = given[t] >= 0 and given[t] != tag
                best[t, tag] = never if ruled_out else best[t, tag] + scores[t, tag]
        following = 0
        for t in range(end - 1, first - 1, -1):
            top, choice = never, -1
            for tag in range(n_tags):
                total = best[t, tag] + transitions[tag, following]
                if transitions[tag, following] > FORBIDDEN and (choice < 0 or total > top):
                    top, choice = total, tag
            following = tags[t] = choice
    return tags


def crf_loss(
    scores: ndarray, transitions: ndarray, starts: ndarray, given: ndarray
) -> tuple[float, ndarray, ndarray]:
    """Minus the log probability of all paths that agree with `given`, and its two gradients."""
    lengths = numpy.diff(starts)
    is_known = numpy.maximum.reduceat(given, starts[:-1]) >= 0
    # A sentence without a known tag adds nothing, and mixed corpora have many.
    words, d_scores = numpy.repeat(is_known, lengths), numpy.zeros_like(scores)
    scores, given, starts = scores[words], given[words], numpy.r_[0, lengths[is_known].cumsum()]
    odds = numpy.exp((scores - scores.max(axis=1, keepdims=True)).clip(-30), dtype="float64")
    links = numpy.exp(transitions.clip(-60), dtype="float64")
    agrees = (given[:, None] < 0) | (given[:, None] == numpy.arange(len(links)))
    log_all, all_tags, all_pairs = _expect(odds, links, starts)
    log_right, right_tags, right_pairs = _expect(odds * agrees, links, starts)
    tags, pairs = all_tags - right_tags, (all_pairs - right_pairs) * links
    tags[numpy.abs(tags) < 1e-12] = 0
    d_scores[words] = tags
    return log_all - log_right, d_scores, pairs.astype(scores.dtype)


@kernel
def _expect(odds: ndarray, links: ndarray, starts: ndarray) -> tuple[float, ndarray, ndarray]:
    """The forward-backward algorithm, on the exponentials of the scores and of the transitions.

    Returns the log of the paths' total odds, the probability of each tag at each word, and the
    expected count of each pair of tags, divided by its link.
    """
    tags, pairs = numpy.zeros_like(odds), numpy.zeros_like(links)
    log_total = 0.0
    for sentence in range(len(starts) - 1):
        words = slice(starts[sentence], starts[sentence + 1])
        scales = _sum_forward(odds[words], links, tags[words])
        _sum_backward(odds[words], links, scales, tags[words], pairs)
        for scale in scales:
            log_total += numpy.log(scale)
    return log_total, tags, pairs


@kernel
def _sum_forward(odds: ndarray, links: ndarray, forward: ndarray) -> ndarray:
    """Fill `forward`, all zeros, with the odds of the paths from the start to each word and tag.

    Each row is scaled to sum to 1, against underflow. Returns the (n_words + 1,) scales, of which
    the last is for the step to the sentence's end. Their product is the odds of all paths.
    """
    n_words, n_tags = odds.shape
    scales = numpy.zeros(n_words + 1)
    for word in range(n_words):
        for before in range(n_tags):
            arriving = _arriving(forward, word, before)
            if arriving > 0:
                for tag in range(n_tags):
                    forward[word, tag] += arriving * links[before, tag]
        for tag in range(n_tags):
            forward[word, tag] *= odds[word, tag]
            scales[word] += forward[word, tag]
        for tag in range(n_tags):
            forward[word, tag] /= scales[word]
    for before in range(n_tags):
        scales[n_words] += _arriving(forward, n_words, before) * links[before, 0]
    return scales


@kernel
def _sum_backward(
    odds: ndarray, links: ndarray, scales: ndarray, forward: ndarray, pairs: ndarray
) -> None:
    """Turn `forward` into the tags' probabilities, and add to the counts in `pairs`."""
    n_words, n_tags = odds.shape
    # For each tag of the word at hand, the scaled odds of the paths from there to the end:
    # `onward` with the word's own odds, and `backward` without.
    onward, backward = numpy.zeros(n_tags), numpy.empty(n_tags)
    onward[0] = 1 / scales[n_words]
    for word in range(n_words, -1, -1):
        if word < n_words:
            for tag in range(n_tags):
                onward[tag] = backward[tag] * odds[word, tag] / scales[word]
                forward[word, tag] *= backward[tag]
        for before in range(n_tags):
            arriving, total = _arriving(forward, word, before), 0.0
            for tag in range(n_tags):
                pairs[before, tag] += arriving * onward[tag]
                total += links[before, tag] * onward[tag]
            backward[before] = total


@inline_kernel
def _arriving(forward: ndarray, word: int, before: int) -> float:
    """The scaled odds of the paths that have the tag `before` just before the word."""
    return forward[word - 1, before] if word else 1.0 * (before == 0)
