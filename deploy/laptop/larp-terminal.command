#!/bin/sh
# Opens the home screen, on macOS or Linux. With arguments, it is the larp-terminal command.
# The first start fetches Python and the libraries. Later ones need no network.

# Unlike Finder, a Linux file manager may run a script with no window.
if [ $# = 0 ] && [ ! -t 0 ] && [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for window in xdg-terminal-exec 'x-terminal-emulator -e' 'konsole -e' 'gnome-terminal --' \
        'xfce4-terminal -x' 'xterm -e'; do
        # shellcheck disable=SC2086  # a command and its option
        command -v "${window% *}" >/dev/null && exec $window sh "$0"
    done
fi

tell() { printf '%s\n' "$@" >&2; }

# The window of a double click closes with the script, so it waits to be read.
fail() {
    tell "$@"
    if [ "$arguments" = 0 ]; then
        tell "Press Enter to close this window." "Нажмите Enter, чтобы закрыть это окно."
        read -r _
    fi
    exit 1
}

# Works in a folder of its own and links it as $ready last, so a start that is cut short, or two
# at once, never leave half a Python in use.
set_up() (
    set -e
    unset PYTHONHOME PYTHONPATH
    export PIP_USER=0 PIP_REQUIRE_VIRTUALENV=0
    for draft in "$ready".*; do
        kill -0 "${draft##*.}" 2>/dev/null || rm -rf "$draft"
    done
    draft=$ready.$$
    rm -rf "$draft"
    mkdir -p "$draft/mamba"
    # Through a pipe, or macOS would mark it as downloaded and refuse to run it.
    gzip -dc "$micromamba" | tar -xof - -C "$draft/mamba"
    CONDA_PKGS_DIRS=$draft/mamba/pkgs MAMBA_REGISTER_ENVS=false "$draft/mamba/bin/micromamba" \
        create --quiet --yes --root-prefix "$draft/mamba" --prefix "$draft/python" \
        --override-channels --channel conda-forge --file "$setup/python.txt"
    "$draft/python/bin/python" -I -m pip install --no-cache-dir --only-binary :all: \
        --disable-pip-version-check --no-warn-script-location --root-user-action ignore \
        --requirement "$setup/requirements.txt"
    # The program stays in the package, which can then be moved or replaced.
    for site in "$draft"/python/lib/python*/site-packages; do
        echo 'import os, sys; sys.path.append(os.environ["LARP_PACKAGE"] + "/program")' \
            >"$site/larp-terminal.pth"
    done
    rm -rf "$draft/mamba"
    sync
    ln -sfn "${draft##*/}" "$ready"
)

arguments=$#
self=$0
[ ! -L "$self" ] || self=$(readlink -f "$self")
LARP_PACKAGE=$(CDPATH='' cd -P -- "$(dirname -- "$self")" && pwd)
export LARP_PACKAGE
setup=$LARP_PACKAGE/setup
[ -f "$setup/requirements.txt" ] || fail \
    "Unpack the whole archive, and leave this file in its folder." \
    "Распакуйте весь архив и оставьте этот файл в его папке."
system=$(uname -s)-$(uname -m)
micromamba=$setup/$system.tar.gz
[ -f "$micromamba" ] || fail \
    "This package is for 64-bit macOS and Linux, and this computer is $system." \
    "Этот пакет рассчитан на 64-битные macOS и Linux, а на этом компьютере $system."

# Releases with the same libraries share one Python.
recipe=$(cat "$setup/python.txt" "$setup/requirements.txt" | cksum)
ready=${XDG_DATA_HOME:-$HOME/.local/share}/larp-terminal-python/$system-${recipe%% *}
if [ ! -x "$ready/python/bin/python" ]; then
    tell "Fetching Python and its libraries. This takes a few minutes, the first time only." \
        "Скачиваем Python и библиотеки. Это займёт несколько минут, только в первый раз."
    set_up >&2 </dev/null
    # shellcheck disable=SC2181  # inside a condition, set -e would do nothing
    [ $? = 0 ] || fail \
        "That failed, as it says above. Check the network and the free space, then start again." \
        "Не получилось, причина выше. Проверьте интернет и место на диске и запустите снова."
fi

[ $# = 0 ] || exec "$ready/python/bin/python" -I -m terminal "$@"
"$ready/python/bin/python" -I -m terminal home || fail
