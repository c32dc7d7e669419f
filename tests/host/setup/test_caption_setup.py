"""The installer and the doctor, for a table with a caption and for one without."""

import json
from dataclasses import replace

import pytest

from tests.rigs.roots import CONFIG, FRESH_CONFIG, Disk
from tests.rigs.trio import ROOT
from tracetable.device.profiles import find_profile
from tracetable.setup.doctor.checkup import checkup
from tracetable.setup.doctor.findings import Verdict
from tracetable.setup.install.places import DATA, I2C_DEVICE, I2C_MODULE, PROFILE, UNIT
from tracetable_hardware.profile import BUILT_IN, Driver, OledChip, Profile

CAPTIONED = Profile(driver=Driver.SPI, caption=OledChip.SSD1309)


@pytest.fixture
def disk(tmp_path):
    return Disk(tmp_path / "pi")


@pytest.fixture
def installed(disk):
    disk.install(CAPTIONED)
    disk.reboot()
    return disk


def mentions_i2c(disk):
    texts = [disk.read(CONFIG), disk.read(UNIT), *disk.commands]
    return disk.path(I2C_MODULE).exists() or any("i2c" in text for text in texts)


def found(disk, verdict):
    findings = checkup(disk.root, CAPTIONED, disk.path(DATA))
    return [str(finding) for finding in findings if finding.verdict is verdict]


@pytest.mark.parametrize("profile", [None, replace(BUILT_IN["pico"], caption=OledChip.SSD1309)])
def test_the_bus_stays_off_with_no_caption_on_the_header(disk, profile):
    disk.install(profile)
    assert not mentions_i2c(disk)


def test_the_bus_follows_the_profile_that_is_kept(disk):
    disk.install()
    disk.reboot()
    plain = disk.read(PROFILE)
    disk.write(PROFILE, plain.replace("caption = false", 'caption = "sh1106"'))
    assert "Restart the Pi" in disk.install()
    assert "\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n" in disk.read(CONFIG)
    assert "SupplementaryGroups=gpio spi dialout i2c\n" in disk.read(UNIT)
    assert "usermod --append --groups gpio,spi,dialout,i2c tracetable" in disk.commands
    assert "Restart the Pi" in disk.install()
    disk.reboot()
    assert "starts now" in disk.install()
    disk.write(PROFILE, plain)
    disk.install()
    assert not mentions_i2c(disk)


def test_uninstalling_turns_the_bus_off(installed):
    installed.uninstall()
    assert installed.read(CONFIG) == FRESH_CONFIG and not installed.path(I2C_MODULE).exists()


def test_the_profile_that_the_released_installer_wrote_can_be_replaced(disk):
    written = json.loads((ROOT / "tests/released/7a25d81/installed.json").read_bytes())
    for place, text in written.items():
        disk.write(place, text)
    assert find_profile(str(disk.path(PROFILE))).caption != CAPTIONED.caption
    disk.install(CAPTIONED)
    assert find_profile(str(disk.path(PROFILE))) == CAPTIONED


def test_the_doctor_passes_a_sound_caption(pi, installed):
    assert found(installed, Verdict.FAULT) + found(installed, Verdict.NOTE) == []
    assert "The caption answers." in found(installed, Verdict.SOUND)[-1]


def without(disk, place, text):
    disk.write(place, disk.read(place).replace(text, ""))


def no_device(disk):
    disk.path(I2C_DEVICE).unlink()


@pytest.mark.parametrize(
    ("harm", "cause", "mend"),
    [
        (lambda pi, _: pi.caption_is("missing"), "does not answer", "SDA to GPIO2"),
        (lambda pi, _: pi.caption_is("stuck"), "is stuck", "short"),
        (lambda _, disk: no_device(disk), "i2c-dev is not loaded", "scripts/install"),
        (
            lambda _, disk: (no_device(disk), without(disk, CONFIG, "dtparam=i2c_arm=on")),
            "I²C is off",
            "scripts/install",
        ),
        (
            lambda _, disk: without(disk, "/etc/group", "i2c:x:900:tracetable"),
            "not in i2c",
            "usermod -aG i2c",
        ),
        (
            lambda _, disk: disk.add(CONFIG, "dtoverlay=gpio-shutdown\n"),
            "GPIO3 (the caption)",
            "Remove that line",
        ),
    ],
)
def test_the_doctor_names_each_fault_once_with_its_mend(pi, installed, harm, cause, mend):
    harm(pi, installed)
    [fault] = found(installed, Verdict.FAULT)
    assert cause in fault and mend in fault


def test_a_slow_bus_is_only_a_note(pi, installed):
    without(installed, CONFIG, "dtparam=i2c_arm_baudrate=400000")
    [note] = found(installed, Verdict.NOTE)
    assert "400 kHz" in note and found(installed, Verdict.FAULT) == []
