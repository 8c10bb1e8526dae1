"""How each system lists, mounts and unmounts USB sticks."""

import sys

from terminal.upkeep.sticks.usb.stick import Ports, Stick

if sys.platform == "win32":
    from terminal.upkeep.sticks.usb import windows as _system
elif sys.platform == "darwin":
    from terminal.upkeep.sticks.usb import macos as _system
else:
    from terminal.upkeep.sticks.usb import linux as _system

ports: Ports = _system

__all__ = ["Stick", "ports"]
