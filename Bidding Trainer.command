#!/bin/sh
# On a Mac, double-click this file. It does what `python3 run.py` does.
cd "$(dirname "$0")" || exit

# Only numbered names are tried: a Mac's own python3 is too old, and offers to install Xcode.
frameworks=/Library/Frameworks/Python.framework/Versions
for version in 3.13 3.12 3.11; do
    for folder in "" "$frameworks/$version/bin/" /opt/homebrew/bin/ /usr/local/bin/; do
        if "${folder}python$version" -c "" 2>/dev/null; then
            exec "${folder}python$version" run.py "$@"
        fi
    done
done
echo "The trainer needs Python 3.11, 3.12 or 3.13: get Python 3.13 from python.org, and open this again." >&2
exit 1
