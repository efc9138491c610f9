"""A Hugging Face encoder as a PyTorch module that gives each word a vector, and its Thinc shim."""

import json
from typing import Any

import numpy
import safetensors.torch
import srsly
import torch
from numpy import ndarray
from thinc.api import Optimizer, PyTorchShim, get_torch_default_device
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel, AutoTokenizer

from .windows import Window, count_places, cut_windows, group_rows, pack_windows

_LONGEST_WINDOW = 384
_PIECES_PER_WORD = 16
_PADDED_PIECES = 8192
_MOST_PADDING = 160
_ROW = 128
# The kinds of encoder that are known to read several windows in one row.
_FIRST_POSITIONS = {"bert": 0, "roberta": 2, "xlm-roberta": 2}
_LAYERS_READ = 4
# Elsewhere PyTorch emulates it, many times slower than float32.
_CPU_HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()

# cuDNN plans its attention anew for each shape of batch, and our shapes seldom repeat.
torch.backends.cuda.enable_cudnn_sdp(False)


class WordTransformer(torch.nn.Module):
    """Projects a word's first and last piece, as the encoder's top layers see them, to `width`.

    It is empty until it is filled from the model hub or from bytes.
    """

    def __init__(self, width: int, bfloat16: bool, frozen_layers: int, dropout: bool) -> None:
        super().__init__()
        self.has_dropout = dropout
        self.width, self.uses_bfloat16, self.frozen_layers = width, bfloat16, frozen_layers

    def download(self, name: str) -> None:
        tokenizer: Any = AutoTokenizer.from_pretrained(name)
        special = [tokenizer.cls_token_id, tokenizer.sep_token_id]
        special += [tokenizer.pad_token_id, tokenizer.unk_token_id]
        encoder = AutoModel.from_pretrained(name).float()
        self._assemble(encoder, tokenizer.backend_tokenizer, special)

    def _assemble(self, encoder: Any, tokenizer: Tokenizer, special: list[int]) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        encoder.get_input_embeddings().requires_grad_(False)
        if self.frozen_layers:
            encoder.embeddings.requires_grad_(False)
            encoder.encoder.layer[: self.frozen_layers].requires_grad_(False)
        for layer in encoder.modules():
            if isinstance(layer, torch.nn.Dropout) and not self.has_dropout:
                layer.p = 0.0
        self.encoder, self.tokenizer, self.special = encoder, tokenizer, special
        self.project = torch.nn.Linear(2 * encoder.config.hidden_size, self.width)
        self.to(get_torch_default_device())

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps(
            {
                "config": self.encoder.config.to_json_string(use_diff=False),
                "tokenizer": self.tokenizer.to_str(),
                "special": self.special,
                "weights": safetensors.torch.save(self.state_dict()),
            }
        )

    def from_bytes(self, data: bytes) -> None:
        saved: Any = srsly.msgpack_loads(data)
        config = AutoConfig.for_model(**json.loads(saved["config"]))
        encoder = AutoModel.from_config(config, trust_remote_code=False).float()
        self._assemble(encoder, Tokenizer.from_str(saved["tokenizer"]), saved["special"])
        self.load_state_dict(safetensors.torch.load(saved["weights"]))

    def forward(self, words: list[str], starts: ndarray) -> torch.Tensor:
        types = list(dict.fromkeys(words))
        # The space tells a byte-level tokenizer that a word begins. The others ignore it.
        encodings = self.tokenizer.encode_batch([f" {word}" for word in types], False, False)
        half = _PIECES_PER_WORD // 2
        by_type = {
            word: encoding.ids[:half] + encoding.ids[half:][-half:] or self.special[3:]
            for word, encoding in zip(types, encodings, strict=True)
        }
        pieces = numpy.array([piece for word in words for piece in by_type[word]])
        offsets = numpy.cumsum([0, *(len(by_type[word]) for word in words)])
        size = min(_LONGEST_WINDOW, self.encoder.config.max_position_embeddings - 4)
        packs = self.encoder.config.model_type in _FIRST_POSITIONS
        rows = pack_windows(cut_windows(offsets, starts, size), _ROW if packs else 1)
        groups = list(group_rows(rows, _PADDED_PIECES, _MOST_PADDING))
        outputs = [self._encode(group, pieces, offsets) for group in groups]
        order = [word for row in rows for window in row for word in window.words]
        vectors = self.project(torch.cat(outputs)[numpy.argsort(order)])
        return torch.nn.functional.layer_norm(vectors, (self.width,))

    def _encode(self, rows: list[list[Window]], pieces: ndarray, offsets: ndarray) -> torch.Tensor:
        """rows: the fullest first."""
        opener, closer, padding, _ = self.special
        ids = numpy.full((len(rows), count_places(rows[0])), padding)
        owners, positions, ends = numpy.zeros_like(ids), numpy.zeros_like(ids), []
        for number, row in enumerate(rows):
            start = 0
            for first, end, words in row:
                own = numpy.s_[number, start : start + end - first + 2]
                ids[own], owners[own] = [opener, *pieces[first:end], closer], start + 1
                positions[own] = range(end - first + 2)
                bounds = offsets[words.start : words.stop + 1] - first + 1
                bounds += number * ids.shape[1] + start
                ends.append(numpy.stack([bounds[:-1], bounds[1:] - 1], axis=1))
                start += end - first + 2
        inputs = {"input_ids": ids, "attention_mask": owners}
        if (first_position := _FIRST_POSITIONS.get(self.encoder.config.model_type)) is not None:
            # Each window sees itself alone, and counts its positions anew.
            inputs["attention_mask"] = owners[:, None, :, None] == owners[:, None, None, :]
            inputs["position_ids"] = positions + first_position
        device = self.project.weight.device
        halves = self.uses_bfloat16 and (device.type != "cpu" or _CPU_HAS_BFLOAT16)
        with torch.autocast(device.type, torch.bfloat16, enabled=halves):
            tensors = {name: torch.from_numpy(array).to(device) for name, array in inputs.items()}
            layers = self.encoder(**tensors, output_hidden_states=True).hidden_states
        states = torch.stack(layers[-_LAYERS_READ:]).float().mean(0).flatten(0, 1)
        return states[torch.from_numpy(numpy.concatenate(ends)).to(device)].flatten(1)


class TransformerShim(PyTorchShim):
    """Saves through safetensors, and gives the pretrained weights a lower learning rate."""

    def __init__(self, module: WordTransformer, learn_rate_scale: float) -> None:
        super().__init__(module)
        self.module, self.learn_rate_scale = module, learn_rate_scale
        self._adam: torch.optim.AdamW | None = None

    def finish_update(self, optimizer: Optimizer) -> None:
        if self._adam is None:
            parts = (self.module.encoder, self.module.project)
            self._adam = torch.optim.AdamW(
                [{"params": part.parameters()} for part in parts],
                betas=(optimizer.b1, optimizer.b2),
                weight_decay=optimizer.L2,
                fused=True,
            )
        for group, scale in zip(self._adam.param_groups, (self.learn_rate_scale, 1), strict=True):
            group["lr"] = optimizer.learn_rate * scale
        if optimizer.grad_clip:
            torch.nn.utils.clip_grad_norm_(self.module.parameters(), optimizer.grad_clip)
        self._adam.step()
        self._adam.zero_grad()

    def to_bytes(self) -> bytes:
        return self.module.to_bytes() if hasattr(self.module, "encoder") else b""

    def from_bytes(self, bytes_data: bytes) -> "TransformerShim":
        self._adam = None
        if bytes_data:
            self.module.from_bytes(bytes_data)
        return self
