# shellcheck shell=bash
# What the trials of the two laptop packages share. They set $checkout.

: "${checkout:?}"
# shellcheck source=deploy/setup.sh
. "$checkout/deploy/setup.sh"

export LC_ALL=C.UTF-8
set -E
scratch=$(mktemp -d)
said=$scratch/said
: >"$said"
trap 'rm -rf "$scratch"' EXIT
trap '((BASH_SUBSHELL)) || complain "$(<"$said")" "The trial failed at line $LINENO."' ERR

step() { echo "== $*"; }

# package GIVEN ENDING: the given file, or the newest of that kind in dist/.
package() {
    local file=${1:-$(printf '%s\n' "$checkout"/dist/larp-terminal-*-"$2" | sort -V | tail -1)}
    readlink -e "$file" || { complain "There is no $file. Run: python3 deploy/build" && exit 1; }
}

expect() {
    local words
    for words; do
        grep -qF -- "$words" "$said" || { complain "Expected: $words" && return 1; }
    done
}
