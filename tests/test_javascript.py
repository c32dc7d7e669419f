"""`scripts/test` runs the type check itself. This holds that it has teeth."""

import shutil
import subprocess

from tests.rigs.trio import ROOT


def test_the_type_check_finds_a_slip_in_any_script(tmp_path):
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    scripts = [path.relative_to(ROOT) for path in ROOT.glob("host/**/*.js")]
    for script in scripts:
        (tmp_path / script).parent.mkdir(parents=True, exist_ok=True)
        slip = b'document.querySelector("p").remove();\n'  # only a strict check minds the null
        (tmp_path / script).write_bytes((ROOT / script).read_bytes() + slip)
    tsc = ROOT / "node_modules" / ".bin" / "tsc"
    done = subprocess.run([tsc], cwd=tmp_path, capture_output=True, text=True)
    blamed = [line.partition("(")[0] for line in done.stdout.splitlines()]
    assert done.returncode != 0
    assert sorted(blamed) == sorted(script.as_posix() for script in scripts)
