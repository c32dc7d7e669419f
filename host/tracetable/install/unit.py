"""The systemd unit that starts the table at boot and keeps it going."""

from tracetable.install.places import DATA, GROUPS, PROGRAM, USER


def unit_text(*flags: str) -> str:
    """`flags` are more arguments for `tracetable run`."""
    arguments = " ".join(["--share", "--no-browser", "--data", str(DATA), *flags])
    return f"""\
# The installer rewrites this file. Make changes with `sudo systemctl edit tracetable`.
[Unit]
Description=TraceTable
# Pupils need only lights and buttons, so the table waits for no network and never gives up.
StartLimitIntervalSec=0

[Service]
Type=notify
ExecStart={PROGRAM}/bin/tracetable run {arguments}
User={USER}
SupplementaryGroups={" ".join(GROUPS)}
# lgpio keeps a file in the working folder.
WorkingDirectory={DATA}
Restart=on-failure
RestartSec=5
WatchdogSec=30
TimeoutStartSec=180
UMask=0077
NoNewPrivileges=yes
PrivateTmp=yes
ProtectHome=yes
ProtectSystem=strict
ReadWritePaths={DATA}

[Install]
WantedBy=multi-user.target
"""
