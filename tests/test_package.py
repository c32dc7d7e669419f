import subprocess
import sys
import zipfile

from tests.rigs.trio import ROOT


def test_the_wheel_has_every_file_and_works_from_another_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
        packed = set(wheel.namelist())
    for package in ROOT.glob("*/tracetable*/"):
        files = [p for p in package.rglob("*") if p.is_file() and "__pycache__" not in p.parts]
        assert {p.relative_to(package.parent).as_posix() for p in files} <= packed
    code = "import tracetable.cli as c; print(c.__file__); c.main(['trace', 'ant'])"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert str(tmp_path) in done.stdout and "It ends on D4" in done.stdout
