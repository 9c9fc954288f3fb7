# shellcheck shell=bash
# Helpers for CI steps.

# Installs the Debian packages that are missing.
apt_install() {
    local missing=() sudo=()
    for package in "$@"; do
        dpkg-query --show --showformat='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ "${#missing[@]}" -gt 0 ] || return 0
    [ "$(id -u)" -eq 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Installs Python packages into a virtual environment under target/, and puts it first on PATH.
pip_install() {
    [ -x target/ci/python/bin/pip ] || python3 -m venv target/ci/python
    PATH="$PWD/target/ci/python/bin:$PATH"
    pip install --quiet --disable-pip-version-check "$@"
}

# Installs npm packages under target/, and puts their programs first on PATH.
npm_install() {
    npm install --prefix target/ci/node --ignore-scripts --no-audit --no-fund --silent "$@"
    PATH="$PWD/target/ci/node/node_modules/.bin:$PATH"
}

# Installs a conda-forge package in a folder of its own under target/, and prints the folder of its programs.
conda_install() {
    local prefix="$PWD/target/ci/conda/${1//[^[:alnum:].]/-}"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$1" >&2 || return
    echo "$prefix/bin"
}
