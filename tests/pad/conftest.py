import threading
from contextlib import closing

import pytest

from albion.play.practice import Practice
from albion.play.server import PlayServer


@pytest.fixture
def server(tmp_path):
    with closing(Practice(tmp_path / "home")) as practice, PlayServer(practice) as serving:
        threading.Thread(target=serving.serve_forever, args=[0.01], daemon=True).start()
        yield serving
        serving.shutdown()
