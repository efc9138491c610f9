import multiprocessing
import threading

import numpy
import pytest
from numba.core.compiler_lock import global_compiler_lock
from thinc.api import Linear

from spacy_hudep.layers.derived import Derived
from spacy_hudep.layers.word_cache import WordCache
from spacy_hudep.locking import locked_cached_property


def fill_a_word_cache():
    cache = WordCache(1)

    def use(work):
        cache.lookup(numpy.ones(1, "uint64"), lambda new: work() or numpy.ones((1, 1), "float32"))

    return use


def derive_a_value():
    derived, model = Derived(), Linear()
    return lambda work: derived.get(model, work)


def compute_a_property():
    class Table:
        def __init__(self, work):
            self.work = work

        @locked_cached_property
        def index(self):
            return self.work()

    return lambda work: Table(work).index


def compile_a_kernel():
    return global_compiler_lock(lambda work: work())


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.parametrize(
    "make", [fill_a_word_cache, derive_a_value, compute_a_property, compile_a_kernel]
)
def test_a_fork_while_another_thread_is_busy_leaves_the_child_free(make):
    use, is_busy, has_forked = make(), threading.Event(), threading.Event()

    def work():
        is_busy.set()
        has_forked.wait(0.1)

    thread = threading.Thread(target=use, args=[work])
    thread.start()
    is_busy.wait()
    child = multiprocessing.get_context("fork").Process(target=use, args=[lambda: None])
    child.start()
    has_forked.set()
    child.join(30)
    exit_code = child.exitcode
    child.kill()
    thread.join()
    assert exit_code == 0
