#!/bin/sh
# Installs swtracker for you alone, with a menu entry. It needs no password.
#
#   sh install.sh             install, or upgrade
#   sh install.sh --remove    uninstall
#
# Only the files that it put there are ever removed, so campaigns are safe wherever they are.
set -eu

here=$(dirname "$(readlink -f "$0")")
program=$HOME/.local/lib/swtracker
link=$HOME/.local/bin/swtracker
shared=${XDG_DATA_HOME:-$HOME/.local/share}

stop() {
    echo "$1" >&2
    exit 1
}

# Removes from the folder $1 the files that are listed in $2, then those folders that are empty.
remove_listed() (
    [ -f "$2" ] && cd "$1" || exit 0
    while IFS= read -r name; do
        case $name in
        */) rmdir "$name" 2>/dev/null || true ;;
        *) rm -f "$name" ;;
        esac
    done <"$2"
    rm "$2"
)

remove() {
    if find -L /proc/[0-9]*/exe -maxdepth 0 -samefile "$program/swtracker" 2>/dev/null |
        grep -q .; then
        stop "swtracker is running. Quit it, then try again."
    fi
    remove_listed "$shared" "$program/shared.list"
    remove_listed "$program" "$program/program.list"
    [ "$(readlink "$link")" != "$program/swtracker" ] || rm "$link"
    rmdir "$program" 2>/dev/null || true
}

install() {
    [ "$here" != "$(readlink -f "$program")" ] || stop "This is the installed copy."
    remove
    mkdir -p "$program" "$shared" "$(dirname "$link")"
    cp "$here/program.list" "$here/shared.list" "$program"
    tar -cC "$here" --no-recursion -T "$here/program.list" | tar -xoC "$program"
    cp -R "$here/share/." "$shared"
    ln -sf "$program/swtracker" "$link"
    # A desktop entry has its own way to quote, and ~/.local/bin may not be on the menu's PATH.
    quoted=$(printf %s "$program/swtracker" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
    {
        grep -v '^Exec=' "$here/share/applications/swtracker.desktop"
        printf 'Exec="%s" %%f\n' "$quoted"
    } >"$shared/applications/swtracker.desktop"
}

case ${1:-} in
"")
    install
    outcome="swtracker is in your applications menu."
    ;;
--remove)
    remove
    outcome="swtracker is removed. Your campaigns are where they were."
    ;;
*) stop "Usage: sh install.sh [--remove]" ;;
esac
update-mime-database "$shared/mime" 2>/dev/null || true
update-desktop-database "$shared/applications" 2>/dev/null || true
touch -c "$shared/icons/hicolor"
echo "$outcome"
