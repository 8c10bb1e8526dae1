"""A boot partition as Imager leaves it, and the smallest file that passes for the Pi's."""

import hashlib
from importlib.metadata import version

CMDLINE = "console=tty1 root=PARTUUID=1234abcd-02 rootfstype=ext4 fsck.repair=yes rootwait resize"
ISSUE = "Raspberry Pi reference 2026-10-06\nGenerated using pi-gen, its address, 0a1b2c, stage2\n"
USER_DATA = "#cloud-config\nhostname: pi\ntimezone: Europe/Moscow\nusers:\n- name: master\n"
PROGRAM_NAME = f"larp-terminal-{version('larp-terminal')}-trixie.run"


def write_card(folder, changes=()):
    """`changes` gives files other contents, or None to leave them out."""
    files = {
        "cmdline.txt": f"{CMDLINE} ds=nocloud;i=rpi-imager-1\n",
        "config.txt": "arm_64bit=1\n",
        "issue.txt": ISSUE,
        "kernel8.img": "",
        "meta-data": "instance-id: rpi-imager-1\n",
        "user-data": USER_DATA,
    } | dict(changes)
    folder.mkdir(parents=True)
    for name, content in files.items():
        if content is not None:
            (folder / name).write_text(content)
    return folder


def write_program(path, archive=b"an archive", release="trixie", of=None):
    digest = hashlib.sha256(archive).hexdigest()
    start = (
        f"LARP_BUNDLE_VERSION={of or version('larp-terminal')} LARP_BUNDLE_FOR={release} \n"
        f"digest={digest} lines=2\n"
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(start.encode() + archive)
    return path
