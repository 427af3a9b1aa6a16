# shellcheck shell=bash
# Sourced by the other scripts: everything that the project needs, and how to get it.
# Messages go to standard error, so that a script's own output stays clean.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=$PATH:$root/.tools/bin

declare -A debian_packages=(
  [build]="g++ cmake ninja-build pkg-config python3 libabsl-dev libhwy-dev libprotobuf-dev
           protobuf-compiler libgrpc++-dev protobuf-compiler-grpc grpc-proto prometheus-cpp-dev
           libssl-dev zlib1g-dev libcli11-dev nlohmann-json3-dev libgtest-dev libgmock-dev
           libbenchmark-dev"
  [python]="python3-venv python3-dev"
  [test]="openssl"
  [package]="dpkg-dev file"
  [lint]="clang-format clang-tidy git shellcheck"
  [fuzz]="clang libclang-rt-dev"
)

# Debian 12 has none of these.
declare -A conda_versions=([buf]=1.66 [grpcurl]=1.9 [mypy]=2.3 [ruff]=0.16)

# What scripts/wheel needs from PyPI, besides pyproject.toml's build requirements.
# shellcheck disable=SC2034
wheel_tools=("auditwheel>=6" "patchelf>=0.17" "wheel>=0.43")

say() { echo "polyrules: $*" >&2; }

is_debian_12() { grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; }

# need_packages GROUP...: installs what is missing on Debian 12. Elsewhere it names what is missing
# and carries on, because the same software may be there under another name.
need_packages() {
  local group package missing=() as_root=()
  for group; do
    for package in ${debian_packages[$group]}; do
      [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
        missing+=("$package")
    done
  done
  ((${#missing[@]})) || return 0
  if ! is_debian_12; then
    say "this isn't Debian 12; install these packages, or their equivalents: ${missing[*]}"
    return 0
  fi
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "packages are missing; as root, run: apt-get install ${missing[*]}"
      return 1
    fi
    as_root=(sudo)
  fi
  say "installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq </dev/null >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# need_tools NAME...: puts those that aren't on the PATH into .tools/.
need_tools() {
  local tool missing=() verb=create
  for tool; do
    command -v "$tool" >/dev/null || missing+=("$tool=${conda_versions[$tool]}")
  done
  ((${#missing[@]})) || return 0
  if ! command -v micromamba >/dev/null; then
    say "missing: ${missing[*]}. Put them on the PATH, or install micromamba to have them fetched."
    return 1
  fi
  say "installing ${missing[*]} from conda-forge into .tools/"
  [[ ! -d $root/.tools/conda-meta ]] || verb=install
  micromamba "$verb" -y -q -p "$root/.tools" -c conda-forge "${missing[@]}" </dev/null >&2
}

# need_python: makes .venv/ hold what requirements.txt asks for, and see the checkout's package.
need_python() {
  local venv=$root/.venv
  if [[ -x $venv/bin/python ]] && cmp -s "$root/requirements.txt" "$venv/requirements.txt"; then
    return 0
  fi
  need_packages python || return
  say "installing requirements.txt from PyPI into .venv/"
  [[ -x $venv/bin/pip ]] || python3 -m venv "$venv" </dev/null >&2 || return
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
    --requirement "$root/requirements.txt" </dev/null >&2 || return
  echo "$root/python" >"$("$venv/bin/python" -c \
    'import sysconfig; print(sysconfig.get_path("purelib"))')/polyrules.pth" || return
  # Last, so that an install that was cut short is tried again.
  cp "$root/requirements.txt" "$venv/requirements.txt"
}

# build PRESET [TARGET...]: silent if there is nothing to do.
build() {
  local preset=$1 folder=$root/build
  shift
  [[ $preset == release ]] || folder+=-$preset
  if [[ ! -f $folder/build.ninja && ! -f $folder/Makefile ]]; then
    say "building in ${folder#"$root"/}/; the first time takes some minutes"
    cmake -S "$root" --preset "$preset" --log-level=WARNING </dev/null >&2
  elif [[ $preset == release && -f $root/.venv/requirements.txt ]] &&
    ! grep -qs '^nanobind_DIR:PATH=/' "$folder/CMakeCache.txt"; then
    # It was configured before there was a .venv, and so without the Python module.
    cmake -S "$root" -B "$folder" -DPOLYRULES_PYTHON=ON --log-level=WARNING </dev/null >&2
  fi
  cmake --build "$folder" --parallel "$(nproc)" --target "${@:-all}" </dev/null |
    sed -u '/^ninja: no work to do/d; /Re-checking globbed directories/d' >&2
}
