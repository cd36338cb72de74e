#!/usr/bin/env bash
# Installs the arena into source/venv. Gradescope itself needs the system's Python as it is,
# so uv fetches a newer one for this folder alone.
set -euo pipefail
umask 022 # Plugins run as an ordinary user, who must be able to read Python.
cd "${AUTOGRADER:-/autograder}/source"

if ! python3 -m pip --version || ! ldconfig -p | grep libseccomp; then
    apt-get update
    apt-get install -y python3-pip libseccomp2
fi
python3 -m pip install --target tools uv
export UV_PYTHON_INSTALL_DIR="$PWD/python"
tools/bin/uv venv --no-project --python "$(cat python-version)" venv
base="$(venv/bin/python -c 'import sys; print(sys.base_prefix)')"
if [ "$(id -u)" = 0 ] && [[ "$base" != "$PWD"/* ]] && ! runuser -u nobody -- test -r "$base/lib"; then
    # uv found a Python in a private folder, such as /root, where plugins could import nothing.
    mkdir -p python
    cp -R "$base/." python/copy
    rm -r venv
    tools/bin/uv venv --no-project --python "python/copy/bin/python$(cat python-version)" venv
fi
tools/bin/uv pip install --python venv --no-cache --compile-bytecode \
    --constraint constraints.txt ./regret_arena-*.whl
venv/bin/arena --version
