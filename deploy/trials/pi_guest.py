"""A QEMU guest that stands in for a Pi: x86 Debian Trixie, laid out as Raspberry Pi OS Lite is."""

import re
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PACKAGES = (
    "systemd-sysv,udev,dbus,linux-image-amd64,cloud-init,network-manager,netplan.io,console-setup,"
    "keyboard-configuration,kbd,sudo,locales,tzdata,python3-venv,polkitd,libpam-systemd,e2fsprogs,"
    "dosfstools,procps,udisks2,alsa-utils"
)
SYSTEM = {
    "etc/fstab": "/dev/vda / ext4 defaults,noatime 0 1\n"
    "/dev/vdb /boot/firmware vfat defaults,iocharset=ascii,utf8=0 0 2\n",
    "etc/machine-id": "",
    "etc/initramfs-tools/conf.d/small": "MODULES=list\n",
    "etc/initramfs-tools/modules": "virtio_pci\nvirtio_blk\next4\ncrc32c_generic\n",
    "etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg": "datasource_list: [NoCloud, None]\n"
    "datasource: {NoCloud: {seedfrom: 'file:///boot/firmware/'}}\nssh_genkeytypes: []\n",
    "etc/systemd/system/cloud-init-main.service.d/card.conf": "[Unit]\n"
    "RequiresMountsFor=/boot/firmware\n",
    # Pi OS's dialog for making a user takes the screen, and holds the boot up for ever.
    "usr/lib/systemd/system/userconfig.service": "[Unit]\nAfter=systemd-user-sessions.service\n"
    "[Service]\nType=oneshot\nExecStart=sh -c 'chvt 8; sleep infinity'\n"
    "[Install]\nWantedBy=multi-user.target\n",
}
# Pi OS has its own build of Mesa, whose parts insist on each other's exact version.
OWN_MESA = {
    "mesa-libgallium": "",
    "mesa-va-drivers": "Depends: mesa-libgallium (= 25.0.7-2+rpt4)\n",
}
# A root shell on the serial line, less work for the emulator, and more patience with it
EMULATED = (
    "systemd.debug_shell=ttyS0 net.ifnames=0 mitigations=off init_on_alloc=0 tsc=reliable "
    "cryptomgr.notests modprobe.blacklist=floppy,ata_piix,ata_generic,ppdev,parport_pc "
    "systemd.default_timeout_start_sec=900 systemd.default_device_timeout_sec=900"
)
BOOT = {
    "cmdline.txt": "root=/dev/vda console=tty1 fsck.repair=yes rootwait resize "
    "ds=nocloud;i=rpi-imager-1\n",
    "config.txt": "",
    "issue.txt": "Raspberry Pi reference 2026-10-06\nA stand-in for pi-gen's, stage2\n",
    "meta-data": "instance-id: rpi-imager-1\n",
    "network-config": "network: {version: 2, renderer: NetworkManager, "
    "ethernets: {eth0: {dhcp4: true, optional: true}}}\n",
    "user-data": """#cloud-config
hostname: pi
manage_etc_hosts: true
packages:
- avahi-daemon
timezone: Europe/Moscow
keyboard:
  model: pc105
  layout: "ru"
users:
- name: master
  groups: sudo
  shell: /bin/bash
  lock_passwd: false
  plain_text_passwd: trial
runcmd:
- [sh, -c, "true"]
""",
}


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def build_system(work: Path, mirror: str) -> None:
    """Make system.img, unless it is there."""
    tree, image = work / "tree", work / "system.img"
    if image.exists():
        return
    if not (tree / "vmlinuz").exists():
        run("debootstrap", "--variant=minbase", f"--include={PACKAGES}", "trixie", tree, mirror)
    (tree / "boot/firmware").mkdir(exist_ok=True)
    for name, content in SYSTEM.items():
        (tree / name).parent.mkdir(exist_ok=True)
        (tree / name).write_text(content)
    for name, depends in OWN_MESA.items():
        (control := tree / "tmp" / name / "DEBIAN/control").parent.mkdir(
            parents=True, exist_ok=True
        )
        control.write_text(
            f"Package: {name}\nVersion: 25.0.7-2+rpt4\nArchitecture: amd64\n{depends}"
            "Maintainer: none\nDescription: empty\n"
        )
        run("chroot", tree, "sh", "-c", f"dpkg-deb -b /tmp/{name} && dpkg -i /tmp/{name}.deb")
    run("chroot", tree, "systemctl", "enable", "userconfig.service")
    run("chroot", tree, "update-initramfs", "-u")
    run("chroot", tree, "/usr/lib/systemd/systemd-update-done")
    run("chroot", tree, "apt-get", "clean")
    run("mke2fs", "-qF", "-t", "ext4", "-d", tree, work / "system.draft", "6G")
    (work / "system.draft").rename(image)


class Guest:
    """Its two partitions are two disks. Its network card has no cable."""

    def __init__(self, work: Path) -> None:
        self.work = work
        self.root, self.boot = work / "root.qcow2", work / "boot.img"

    def write_card(self) -> None:
        """What Imager does."""
        run("qemu-img", "create", "-qf", "qcow2", "-F", "raw", "-b", "system.img", self.root)
        self.boot.unlink(missing_ok=True)
        run("mkfs.vfat", "-C", "-F", "32", "-n", "bootfs", self.boot, str(512 * 1024))
        with self.card_in_laptop() as card:
            for name, content in BOOT.items():
                (card / name).write_text(content)

    @contextmanager
    def card_in_laptop(self) -> Iterator[Path]:
        """The boot partition as a folder. Mounting it would need a kernel with FAT."""
        card, mtools = self.work / "bootfs", ("-i", self.boot)
        shutil.rmtree(card, ignore_errors=True)
        card.mkdir()
        run("mcopy", "-sn", *mtools, "::", card)
        before = {it: it.stat().st_mtime_ns for it in card.rglob("*") if it.is_file()}
        yield card
        for path in before:
            if not path.exists():
                run("mdel", *mtools, f"::{path.relative_to(card)}")
        for path in sorted(card.rglob("*")):
            if path.is_dir() and not any(it.parent == path for it in before):
                run("mmd", *mtools, f"::{path.relative_to(card)}")
            elif path.is_file() and before.get(path) != path.stat().st_mtime_ns:
                run("mcopy", "-o", *mtools, path, f"::{path.relative_to(card)}")

    @contextmanager
    def powered(self) -> Iterator[None]:
        """The block always ends in a power cut."""
        with self.card_in_laptop() as card:
            cmdline = (card / "cmdline.txt").read_text().strip()
            if " resize" in cmdline:  # as Pi OS's initramfs does
                (card / "cmdline.txt").write_text(cmdline.replace(" resize", ""))
        tree = self.work / "tree"
        self.monitor, monitor = socket.socketpair()
        self.serial, serial = socket.socketpair()
        ends = monitor.fileno(), serial.fileno()
        qemu = subprocess.Popen(
            [
                *("qemu-system-x86_64", "-nodefaults", "-cpu", "Nehalem", "-m", "2G"),
                *("-kernel", tree / "vmlinuz", "-initrd", tree / "initrd.img"),
                *("-append", f"{cmdline} {EMULATED}"),
                *("-drive", f"file={self.root},if=virtio"),
                *("-drive", f"file={self.boot},if=virtio,format=raw"),
                *("-nic", "none", "-device", "virtio-net-pci"),
                *("-display", "none", "-device", "VGA,xres=800,yres=480"),
                *("-chardev", f"socket,id=monitor,fd={ends[0]}", "-mon", "monitor"),
                *("-chardev", f"socket,id=serial,fd={ends[1]}", "-serial", "chardev:serial"),
            ],
            pass_fds=ends,
            start_new_session=True,
        )
        try:
            self._hear(self.monitor, r"\(qemu\)", 60)
            yield
        finally:
            qemu.kill()
            qemu.wait()
            for end in (self.monitor, monitor, self.serial, serial):
                end.close()

    def shell(self, command: str, patience: float = 300) -> str | None:
        """What the command prints in a root shell, or None if it fails or no shell answers."""
        mark = time.monotonic_ns()
        line = f'\necho "<"{mark}; {{ {command}; }} </dev/null 2>&1 | cat; '
        self.serial.sendall(f'{line}echo "$PIPESTATUS>"{mark}\n'.encode())
        heard = self._hear(self.serial, rf"(?s)<{mark}\r?\n(.*?)(\d+)>{mark}", patience)
        return heard[1].replace("\r", "").strip() if heard and heard[2] == "0" else None

    def wait_until(self, condition: str, minutes: float = 45) -> None:
        end = time.monotonic() + 60 * minutes
        while self.shell(condition, 15) is None:
            if time.monotonic() > end:
                self.photograph("gave-up")
                raise TimeoutError(condition)
            time.sleep(3)

    def type(self, text: str) -> None:
        for key in text:
            self._tell_qemu("sendkey " + {"\n": "ret", " ": "spc"}.get(key, key))
            time.sleep(0.25)

    def photograph(self, name: str) -> None:
        self._tell_qemu(f'screendump "{self.work / name}.png" -f png')

    def _tell_qemu(self, command: str) -> None:
        self.monitor.sendall(f"{command}\n".encode())
        self._hear(self.monitor, r"\(qemu\)", 60)

    @staticmethod
    def _hear(line: socket.socket, pattern: str, patience: float) -> re.Match[str] | None:
        heard, end = b"", time.monotonic() + patience
        while not (found := re.search(pattern, heard.decode(errors="replace"))):
            line.settimeout(max(end - time.monotonic(), 0.01))
            try:
                heard += line.recv(65536)
            except TimeoutError:
                return None
        return found
