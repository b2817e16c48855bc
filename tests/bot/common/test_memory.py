import psutil
import pytest

from bot.common.memory import allowed_mb


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/\n", {"memory.max": "300000000\n"}),
        ("0::/system/bot\n", {"system/bot/memory.max": "max\n", "system/memory.max": "300000000\n"}),
        ("4:memory:/docker/1\n1:cpu:/\n", {"memory/memory.limit_in_bytes": "300000000\n"}),
    ],
    ids=["a container", "a slice of systemd", "an older container"],
)
def test_a_limit_is_found_wherever_linux_keeps_it(tmp_path, membership, files):
    everything = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (everything | {"proc/self/cgroup": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert allowed_mb(tmp_path) == 300


def test_with_no_limit_it_is_the_machines_memory(tmp_path):
    assert allowed_mb(tmp_path) == psutil.virtual_memory().total // 10**6
