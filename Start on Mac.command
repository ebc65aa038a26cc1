#!/bin/sh
# Double-click this on a Mac. It starts the club and opens the browser.
# A download has a Python of its own. A checkout uses the laptop's.

wait_for_reader() {
    printf '%s\n\n' "$@"
    printf 'Enter: close this window / zavřít okno / Fenster schließen'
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

here="${0%/*}"
[ "$here" != "$0" ] || here=.
trap : INT # Ctrl-C is for the server, which stops in good order.

if [ -d "$here/program" ]; then
    # This file was let through. macOS would otherwise ask again for each library.
    /usr/bin/xattr -dr com.apple.quarantine "$here/program" 2>/dev/null
    python="$here/program/bin/python3.13"
    "$python" -c "import club.cli" 2>/dev/null || wait_for_reader \
        "Pepan Durak cannot start on this Mac. The guide in its folder says what to do." \
        "Pepan Durak se na tomto Macu nedá spustit. Poradí vám návod v jeho složce." \
        "Pepan Durak startet auf diesem Mac nicht. Die Anleitung in seinem Ordner hilft weiter."
    "$python" -m club.cli serve --open "$@" || wait_for_reader
    exit
fi
[ -f "$here/run.py" ] || wait_for_reader \
    "This file was moved away from Pepan Durak's folder. Put it back, and start it there." \
    "Tento soubor není ve složce programu Pepan Durak. Vraťte ho tam a spusťte ho odtamtud." \
    "Diese Datei liegt nicht im Ordner von Pepan Durak. Leg sie zurück und starte sie dort."
find_python || wait_for_reader \
    "This copy needs Python 3.14, which is free. Install it, and start this file again." \
    "Tato kopie potřebuje Python 3.14, který je zdarma. Nainstalujte ho a spusťte soubor znovu." \
    "Diese Kopie braucht das kostenlose Python 3.14. Installiere es und starte die Datei neu." \
    "https://www.python.org/downloads/"
"$python" "$here/run.py" serve --open "$@" || wait_for_reader
