"""How each system lists, mounts and unmounts USB sticks."""

import sys

from terminal.upkeep.usb.stick import Ports, Stick

if sys.platform == "win32":
    from terminal.upkeep.usb import windows as _system
elif sys.platform == "darwin":
    from terminal.upkeep.usb import macos as _system
else:
    from terminal.upkeep.usb import linux as _system

ports: Ports = _system

__all__ = ["Stick", "ports"]
