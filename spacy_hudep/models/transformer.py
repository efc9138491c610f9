"""A pretrained transformer as an encoder. It needs the `transformer` extra."""

from collections.abc import Callable
from typing import Any

from numpy import ndarray
from spacy.util import registry
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v2

from ..annotations.batch import Batch
from ..hungarian.language import Spelling, default_spelling
from .adapters import Tok2Vec, as_tok2vec


@registry.architectures("spacy_hudep.Transformer.v1")
def build_transformer_v1(
    name: str,
    width: int,
    learn_rate_scale: float = 0.03,
    bfloat16: bool = True,
    frozen_layers: int = 0,
    inner_dropout: bool = True,
    spelling: Spelling | None = None,
) -> Tok2Vec:
    """name: a Hugging Face model or a folder. It is read at initialization, and then saved along.

    width: the size of the word vectors, whatever the transformer's own.
    learn_rate_scale: the pretrained weights' learning rate, as a share of the optimizer's.
    bfloat16: multiply in bfloat16, on a GPU or a processor that has it.
    frozen_layers: this many of the lowest layers are not trained, which makes them a third as dear.
    inner_dropout: keep the pretrained dropout layers, which cost a processor a fifth of its time.
    spelling: the form in which words are read. By default the pipeline's language decides.
    """
    try:
        from ..layers.transformer import TransformerShim, WordTransformer
    except ImportError as error:
        message = f"Install spacy_hudep with its 'transformer' extra for this pipeline: {error}"
        raise ImportError(message) from error

    module = WordTransformer(width, bfloat16, frozen_layers, inner_dropout)
    wrapper = PyTorchWrapper_v2(module, convert_inputs=_to_words, convert_outputs=_to_array)
    wrapper.shims[0] = TransformerShim(module, learn_rate_scale)
    wrapper.set_dim("nO", width)
    wrapper.attrs.update(source=name, spelling=spelling)
    wrapper.init = _download
    return as_tok2vec(wrapper, reads_sentences=True)


def _download(model: Any, X: Any = None, Y: Any = None) -> None:
    model.shims[0].module.download(model.attrs["source"])


def _to_words(model: Model, batch: Batch, is_train: bool) -> tuple[ArgsKwargs, Callable]:
    vocab = batch[0].vocab
    spelling = model.attrs["spelling"] or default_spelling(vocab)
    words = [spelling(vocab.strings[key]) for key in batch.hashes.tolist()]
    return ArgsKwargs((words, batch.starts), {}), lambda d_inputs: None


def _to_array(model: Model, input_and_output: Any, is_train: bool) -> tuple[ndarray, Callable]:
    _, vectors = input_and_output

    def backprop(d_vectors: ndarray) -> ArgsKwargs:
        return ArgsKwargs((vectors,), {"grad_tensors": vectors.new_tensor(d_vectors)})

    return vectors.detach().cpu().numpy(), backprop
