#!/usr/bin/env bash
# Installs or upgrades larp-terminal with no network: sudo bash THIS-FILE [OPTIONS]. Try --help.
# An archive follows this script. deploy/build/pi.py joins the two, and fills in these values.
set -euo pipefail
export LARP_BUNDLE_VERSION=@VERSION@ LARP_BUNDLE_FOR=@RELEASE@ LARP_BUNDLE_ARCH=@ARCH@
digest=@DIGEST@ lines=@LINES@

archive() { tail -n "+$((lines + 1))" "$0"; }

if [[ $(archive | sha256sum) != "$digest "* ]]; then
    echo "$0 is damaged or cut short. Copy it again. Nothing has changed." >&2
    exit 1
fi
# Trixie keeps /tmp in memory, and a small Pi has too little.
folder=$(mktemp -d "${TMPDIR:-/var/tmp}/larp-terminal.XXXXXX")
trap 'rm -rf "$folder"' EXIT
chmod 755 "$folder" # apt reads it as a user of its own
archive | tar -x --touch -C "$folder"
bash "$folder/deploy/install" "$@"
exit
