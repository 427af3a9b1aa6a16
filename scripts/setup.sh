# shellcheck shell=bash
# Sourced by the other scripts: everything that the project needs, and how to get it.
# Messages go to standard error, so that a script's own output stays clean.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=$PATH:$root/.tools/bin

declare -A debian_packages=(
  [build]="g++ cmake ninja-build ccache mold pkg-config python3 libabsl-dev libhwy-dev libicu-dev
           libprotobuf-dev protobuf-compiler libgrpc++-dev protobuf-compiler-grpc
           prometheus-cpp-dev libssl-dev zlib1g-dev libcli11-dev nlohmann-json3-dev libgtest-dev
           libgmock-dev libbenchmark-dev libre2-dev libvterm-dev libboost1.81-dev"
  [python]="python3-venv python3-dev"
  [test]="curl jq openssl"
  [browser]="chromium chromium-driver fonts-dejavu-core"
  [package]="dpkg-dev file"
  [lint]="clang-format clang-tidy-22 clang-tools-22 git shellcheck"
  [fuzz]="clang libclang-rt-dev"
  [arm64]="g++-aarch64-linux-gnu"
)

# On any other system these stand in for the groups build, python and test, each at its newest.
conda_packages=(cxx-compiler c-compiler cmake ninja ccache pkg-config "python>=3.11,<3.13" libabseil
  libhwy icu libprotobuf libgrpc prometheus-cpp openssl zlib cli11 nlohmann_json gtest gmock
  benchmark re2 libvterm libboost-devel curl jq)

# Debian 12 has none of these.
declare -A conda_versions=([biome]=2.4 [buf]=1.66 [grpcurl]=1.9 [mypy]=2.3 [ruff]=0.16)

# What scripts/wheel needs from PyPI, besides pyproject.toml's build requirements.
# shellcheck disable=SC2034
wheel_tools=("auditwheel>=6" "patchelf>=0.17" "wheel>=0.43")

say() { echo "polyrules: $*" >&2; }

is_debian_12() { grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; }

# Where the libraries come from.
if [[ -z ${LIBRARIES:-} ]]; then
  LIBRARIES=system
  if ! is_debian_12 && command -v micromamba >/dev/null; then LIBRARIES=conda-forge; fi
fi
case $LIBRARIES in
  system) build_root=$root/build ;;
  conda-forge)
    build_root=$root/build-conda
    export PATH=$root/.conda/bin:$PATH CMAKE_PREFIX_PATH=$root/.conda
    ;;
  *) say "LIBRARIES: \"$LIBRARIES\" is neither system nor conda-forge" && exit 2 ;;
esac
export LIBRARIES
# So that another checkout finds what this one has compiled.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

# conda_install FOLDER PACKAGE...
conda_install() {
  local folder=$1 verb=create
  shift
  if ! command -v micromamba >/dev/null; then
    say "missing: $*. Install those, or micromamba to have them fetched."
    return 1
  fi
  say "installing $* from conda-forge into $folder/"
  [[ ! -d $root/$folder/conda-meta ]] || verb=install
  micromamba "$verb" -y -q -p "$root/$folder" --override-channels -c conda-forge "$@" </dev/null >&2
}

need_conda_packages() {
  local installed=$root/.conda/installed.txt
  [[ $(cat "$installed" 2>/dev/null) != "${conda_packages[*]}" ]] || return 0
  conda_install .conda "${conda_packages[@]}" && echo "${conda_packages[*]}" >"$installed"
}

# need_packages GROUP...: installs what is missing. If it has nowhere to get a package from, it names
# the package and carries on, because the same software may be there under another name.
need_packages() {
  local group package missing=() as_root=()
  for group; do
    if [[ $LIBRARIES == conda-forge && $group =~ ^(build|python|test|package)$ ]]; then
      need_conda_packages || return
      continue
    fi
    for package in ${debian_packages[$group]}; do
      [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
        missing+=("$package")
    done
  done
  ((${#missing[@]})) || return 0
  if ! is_debian_12; then
    say "this isn't Debian 12; install these packages, or their equivalents: ${missing[*]}"
    [[ $LIBRARIES == conda-forge ]] || say "with micromamba, the libraries come from conda-forge"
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
  local tool missing=()
  for tool; do
    command -v "$tool" >/dev/null || missing+=("$tool=${conda_versions[$tool]}")
  done
  ((${#missing[@]} == 0)) || conda_install .tools "${missing[@]}"
}

# install_python FILE [FLAG...]: puts what the file asks for into .venv/, unless that has been done.
install_python() {
  local venv=$root/.venv file=$root/$1 note
  note=$venv/installed$(IFS=- && echo "-${*//"$venv/"/}")
  if cmp -s "$file" "$note"; then return 0; fi
  need_packages python || return
  say "installing ${*//"$root/"/} from PyPI into .venv/"
  if [[ ! -x $venv/bin/uv ]]; then
    # pip would take minutes over what uv installs in seconds.
    python3 -m venv "$venv" </dev/null >&2 &&
      "$venv/bin/python" -m pip install --quiet --disable-pip-version-check uv </dev/null >&2 &&
      echo "$root/python" >"$("$venv/bin/python" -c \
        'import sysconfig; print(sysconfig.get_path("purelib"))')/polyrules.pth" || return
  fi
  "$venv/bin/uv" pip install --quiet --python "$venv/bin/python" --requirement "$file" \
    --constraint "$root/requirements.txt" "${@:2}" </dev/null >&2 || return
  # Last, so that an install that was cut short is tried again.
  cp "$file" "$note"
}

# .venv/, which sees the checkout's package.
need_python() { install_python requirements.txt; }

# The same, with PyTorch, Minari and the newest Ray. The oldest Ray is in a folder of its own, which
# python/CMakeLists.txt puts first on the path for a second run of Ray's tests.
need_training() {
  need_python && install_python requirements-training.txt &&
    install_python requirements-oldest-ray.txt --no-deps --target "$root/.venv/oldest-ray"
}

# folder_of PRESET
folder_of() { if [[ $1 == release ]]; then echo "$build_root"; else echo "$build_root-$1"; fi; }

# build PRESET [TARGET...]: silent if there is nothing to do.
build() {
  local preset=$1 folder python=OFF
  folder=$(folder_of "$preset")
  shift
  # The module is built into python/, so only one folder can have it.
  if [[ $folder == "$root/build" && -f $root/.venv/installed-requirements.txt ]]; then python=ON; fi
  [[ -f $folder/build.ninja ]] || say "building in ${folder#"$root"/}/; the first time takes some minutes"
  if [[ ! -f $folder/build.ninja ]] || ! grep -qx "POLYRULES_PYTHON:BOOL=$python" "$folder/CMakeCache.txt"; then
    cmake -S "$root" -B "$folder" --preset "$preset" -DPOLYRULES_PYTHON=$python \
      --log-level=WARNING </dev/null >&2
  fi
  cmake --build "$folder" --parallel "$(nproc)" --target "${@:-all}" </dev/null |
    sed -u '/^ninja: no work to do/d; /Re-checking globbed directories/d' >&2
}
