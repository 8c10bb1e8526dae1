# shellcheck shell=bash
# Sets up whatever is missing. Sourced by the scripts beside it, which set $checkout.

: "${checkout:?}"
venv=$checkout/.venv

complain() { printf '%s\n' "$*" >&2; }

missing_packages() {
    local package states
    for package; do
        # Trixie added "t64" to the names of many libraries.
        states=$(dpkg-query -W -f ' ${db:Status-Status}' "$package" "${package}t64" 2>/dev/null) || :
        [[ $states == *' installed'* ]] || echo "$package"
    done
}

# Installs Debian packages if that needs no password. Otherwise it names them and fails.
need_packages() {
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    # shellcheck disable=SC2207  # package names have no spaces
    missing=($(missing_packages "$@"))
    ((${#missing[@]})) || return 0
    [[ $(id -u) == 0 ]] || apt=(sudo -n "${apt[@]}")
    if "${apt[@]}" --version &>/dev/null; then
        complain "Installing ${missing[*]}..."
        "${apt[@]}" update >&2 </dev/null || true # one dead source must not stop the others
        "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null && return
    fi
    complain "Please install: sudo apt install ${missing[*]} (or your system's equivalents)"
    return 1
}

# Prints the interpreter's real path, so that a system upgrade breaks the venv visibly.
find_python() {
    local name
    for name in ${PYTHON:+"$PYTHON"} python3 python3.13 python3.12 python3.11; do
        "$name" -c 'import os, sys
if sys.version_info < (3, 11): sys.exit(1)
print(os.path.realpath(sys.executable))' 2>/dev/null && return
        [[ -z ${PYTHON:-} ]] || break
    done
    return 1
}

make_venv() {
    local python
    if ! python=$(find_python || { need_packages python3 python3-venv && find_python; }); then
        complain "Python 3.11 or newer is needed. Install it, or name it: PYTHON=python3.12 $0"
        return 1
    fi
    "$python" -c 'import ensurepip' 2>/dev/null || need_packages python3-venv || return
    "$python" -m venv --clear "$venv"
}

# Installs a list of pins, then this checkout, which is built offline with the pinned backend.
install_pins() {
    local pip=("$venv/bin/python" -I -m pip install --quiet --disable-pip-version-check)
    "${pip[@]}" -r "$checkout/deploy/pins/build.txt" -r "$checkout/deploy/pins/$1.txt" &&
        "${pip[@]}" --no-index --no-deps --no-build-isolation --editable "$checkout"
}

# Sets $recipe to all that a set-up depends on. It runs at every start, so it starts no program.
read_recipe() {
    local pins=$checkout/deploy/pins
    recipe=$checkout$(<"$checkout/pyproject.toml")$(<"$pins/build.txt")$(<"$pins/$1.txt")
}

is_set_up() {
    read_recipe "$1"
    [[ -x $venv/bin/python && ! -e $venv/unfinished && -f $venv/$1.done ]] &&
        [[ $(<"$venv/$1.done") == "$recipe" ]]
}

# set_up runtime|test. Standard input and output are left for the command that follows.
set_up() {
    is_set_up "$1" || (
        # Two first runs at once take turns.
        if command -v flock >/dev/null; then flock 9; fi
        is_set_up "$1" && exit
        complain "Setting up $venv ($1). Only new packages need the network."
        if [[ -e $venv/unfinished ]] || ! "$venv/bin/python" -I -c 'import pip' 2>/dev/null; then
            make_venv || exit
            need_packages libzbar0 || complain "Going on without libzbar, the second QR decoder."
        fi
        # An interrupted pip can leave half a package that looks whole: then start afresh.
        trap 'exit 130' INT
        : >"$venv/unfinished" || exit
        install_pins "$1" && printf '%s' "$recipe" >"$venv/$1.done"
        status=$?
        ((status > 128)) || rm "$venv/unfinished"
        ((status == 0)) || complain "The set-up failed. Check the network, then run this again."
        exit "$status"
    ) >&2 </dev/null 9<"$checkout/deploy/setup.sh"
}
