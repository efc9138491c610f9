"""Adds to the wheel the two files that spaCy's commands look for."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SpacyFiles(BuildHookInterface):
    def initialize(self, version, build_data):
        # `spacy package` finds a pipeline's requirements by top_level.txt, which Hatch leaves out.
        self.folder = TemporaryDirectory()
        top_level = Path(self.folder.name, "top_level.txt")
        top_level.write_text("spacy_hudep\n")
        files = {str(top_level): f"spacy_hudep-{self.metadata.version}.dist-info/top_level.txt"}
        build_data["force_include_editable"].update(files)
        # For `spacy info` and `spacy validate`. The clone has a link, which Windows may not follow.
        meta = shutil.copy(Path(self.root, "spacy_hudep/trained/meta.json"), self.folder.name)
        files[meta] = "spacy_hudep/meta.json"
        build_data["force_include"].update(files)

    def finalize(self, version, build_data, artifact_path):
        self.folder.cleanup()
