import gc
import os
import shutil

import pytest

# The tests keep many compiled sets, which the collector would search again and again.
gc.set_threshold(100_000, 20, 100)


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    """Keep the tests out of the user's own cache folder. Workers share one, to parse a set once."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(shared / "cache"))
        yield


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def browser():
    program, driver = (shutil.which(name) for name in ("chromium", "chromedriver"))
    if not (program and driver):
        assert not os.environ.get("CI"), "CI needs chromium and chromedriver"
        pytest.skip("needs chromium and chromedriver on the PATH")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = program
    quiet = "no-first-run disable-background-networking disable-component-update disable-sync"
    as_root = ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    for flag in ("headless", "disable-gpu", "disable-quic", *quiet.split(), *as_root):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as started:
        yield started
