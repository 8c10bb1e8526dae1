# shellcheck shell=bash disable=SC2034  # read by the scripts that source this one
# Where the appliance keeps things, and the options that deploy/install was given.

root=${here:?}
root=${root%/opt/larp-terminal/kiosk} # empty, except in a scratch root
python=$root/opt/larp-terminal/venv/bin/python
state=$root/var/lib/larp-terminal
game=$state/game

name='' camera=auto speaker=all turn=0 font_size=''
# shellcheck source=/dev/null
[[ ! -f $root/etc/larp-terminal.conf ]] || . "$root/etc/larp-terminal.conf"
