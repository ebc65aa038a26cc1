#!/bin/sh
# Double-click this on a Mac. It finds Python, starts the club and opens the browser.

wait_for_reader() {
    printf '\nPress Enter to close this window.'
    read -r _
    exit 1
}

find_python() {
    # A plain `python3` is left out: on a new Mac it only offers to install developers' tools.
    # The newest that Django and Twisted list comes first, and one that they do not list last.
    for version in 3.14 3.13 3.12 3.11 3.15; do
        for folder in "" "/Library/Frameworks/Python.framework/Versions/$version/bin/" \
            /opt/homebrew/bin/ /usr/local/bin/; do
            python="${folder}python$version"
            "$python" -c "" 2>/dev/null && return
        done
    done
    return 1
}

run="${0%/*}/run.py"
[ "${0%/*}" != "$0" ] || run=run.py
if [ ! -f "$run" ]; then
    echo "This file was moved away from Pepan Durak's folder. Put it back, and start it there."
    wait_for_reader
fi
if ! find_python; then
    echo "Pepan Durak needs Python, which is free: 3.14 is best, and 3.11 to 3.15 work."
    echo "Install it from https://www.python.org/downloads/ and then start this file again."
    wait_for_reader
fi
trap : INT # Ctrl-C is for the server, which stops in good order.
"$python" "$run" serve --open "$@" || wait_for_reader
