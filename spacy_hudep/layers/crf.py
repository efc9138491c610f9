"""A linear-chain conditional random field (Lafferty et al. 2001): decoding and loss.

scores: (n_words, n_tags).
transitions: (n_tags, n_tags), from row to column, below `FORBIDDEN` where a pair cannot occur.
starts: (n_sentences + 1,) offsets. Tag 0 stands before and after every sentence.
given: (n_words,), the tag that a word must have, or -1.
"""

import numpy
from numpy import float32, ndarray

from ..compiled import kernel

FORBIDDEN = -100.0


@kernel
def viterbi(scores: ndarray, transitions: ndarray, starts: ndarray, given: ndarray) -> ndarray:
    """The best tag for each word."""
    n_tags = len(transitions)
    tags = numpy.zeros(len(scores), numpy.int64)
    best = numpy.empty(scores.shape, float32)
    for sentence in range(len(starts) - 1):
        first, end = starts[sentence], starts[sentence + 1]
        for t in range(first, end):
            for tag in range(n_tags):
                top = transitions[0, tag]
                if t > first:
                    top += best[t - 1, 0]
                    for before in range(1, n_tags):
                        if transitions[before, tag] > FORBIDDEN:
                            top = max(top, best[t - 1, before] + transitions[before, tag])
                ruled_out = given[t] >= 0 and given[t] != tag
                best[t, tag] = -numpy.inf if ruled_out else top + scores[t, tag]
        following = 0
        for t in range(end - 1, first - 1, -1):
            top, choice = float32(-numpy.inf), -1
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
    odds = numpy.exp((scores - scores.max(axis=1, keepdims=True)).clip(-30), dtype="float64")
    links = numpy.exp(transitions.clip(-60), dtype="float64")
    agrees = (given[:, None] < 0) | (given[:, None] == numpy.arange(len(links)))
    log_all, all_tags, all_pairs = _expect(odds, links, starts)
    log_right, right_tags, right_pairs = _expect(odds * agrees, links, starts)
    tags, pairs = all_tags - right_tags, (all_pairs - right_pairs) * links
    tags[numpy.abs(tags) < 1e-12] = 0
    return log_all - log_right, tags.astype(scores.dtype), pairs.astype(scores.dtype)


@kernel
def _expect(odds: ndarray, links: ndarray, starts: ndarray) -> tuple[float, ndarray, ndarray]:
    """The log of the paths' total odds, each tag's probability, and pair counts over `links`."""
    n_tags = len(links)
    forward, totals = numpy.zeros_like(odds), numpy.empty(len(odds))
    pairs = numpy.zeros_like(links)
    backward, message = numpy.empty(n_tags), numpy.empty(n_tags)
    log_total = 0.0
    for sentence in range(len(starts) - 1):
        first, end = starts[sentence], starts[sentence + 1]
        for t in range(first, end):
            for before in range(n_tags):
                weight = forward[t - 1, before] if t > first else 1.0 * (before == 0)
                if weight:
                    for tag in range(n_tags):
                        forward[t, tag] += weight * links[before, tag]
            total = 0.0
            for tag in range(n_tags):
                forward[t, tag] *= odds[t, tag]
                total += forward[t, tag]
            for tag in range(n_tags):
                forward[t, tag] /= total
            totals[t] = total
            log_total += numpy.log(total)
        closing = 0.0
        for tag in range(n_tags):
            closing += forward[end - 1, tag] * links[tag, 0]
        log_total += numpy.log(closing)
        for tag in range(n_tags):
            backward[tag] = links[tag, 0] / closing
            pairs[tag, 0] += forward[end - 1, tag] / closing
        for t in range(end - 1, first - 1, -1):
            for tag in range(n_tags):
                message[tag] = backward[tag] * odds[t, tag] / totals[t]
                forward[t, tag] *= backward[tag]
            for before in range(n_tags):
                weight = forward[t - 1, before] if t > first else 1.0 * (before == 0)
                total = 0.0
                for tag in range(n_tags):
                    pairs[before, tag] += weight * message[tag]
                    total += links[before, tag] * message[tag]
                backward[before] = total
    return log_total, forward, pairs
