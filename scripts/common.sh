# shellcheck shell=bash
# What the scripts share: installing packages and building. Source it; it sets $root to the checkout.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { printf '%s\n' "$*" >&2; }

# Without this, ccache passes over every file that uses a precompiled header.
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime

# Installs those of the Debian packages that are missing, so that a second run needs neither root nor a network.
install_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    say "This system has no apt-get. If anything is missing, install what Debian calls: $*"
    return
  fi
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120)
  for package in "$@"; do
    # A library can be listed once for each architecture.
    [[ $(dpkg-query -W -f '<${db:Status-Status}>' "$package" 2>/dev/null) == *'<installed>'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}"
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi
  say "Installing ${missing[*]}"
  # One dead source in the list fails the update, though the packages may still be within reach.
  "${apt[@]}" -qq update >&2 || say "apt-get update failed; trying with the lists as they are."
  "${apt[@]}" -qq --yes --no-install-recommends install "${missing[@]}" >&2
}

# build_libraries are for the architecture that will run the program. build_tools, which include the libraries that are
# only headers, serve any.
build_tools=(build-essential cmake ninja-build pkg-config python3 ca-certificates fonts-ebgaramond tzdata dpkg-dev file
  nlohmann-json3-dev libeigen3-dev libosmium2-dev libprotozero-dev libcli11-dev)
build_libraries=(libsdl2-dev libsdl2-image-dev libexpat1-dev libbz2-dev zlib1g-dev libcairo2-dev libpango1.0-dev
  libhwy-dev libfmt-dev libdeflate-dev libpolyclipping-dev libsystemd-dev libcurl4-openssl-dev libpng-dev libstb-dev
  libglib2.0-dev libpugixml-dev libmicrohttpd-dev libmosquitto-dev libqrencode-dev libgettextpo-dev)

install_build_packages() { install_packages "${build_tools[@]}" "${build_libraries[@]}"; }

# Debian 12 has Catch2 2 as catch2. Later releases have version 3 as libcatch2-dev.
install_catch2() {
  if [[ $(apt-cache policy libcatch2-dev 2>/dev/null) == *3.[0-9]* ]]; then
    install_packages libcatch2-dev
  else
    install_packages catch2
  fi
}

# One compiler to a core, as far as memory goes: the heaviest files take nearly 1 GB each, and a Pi may have only 2.
job_count() {
  if [[ -n ${CMAKE_BUILD_PARALLEL_LEVEL:-} ]]; then
    echo "$CMAKE_BUILD_PARALLEL_LEVEL"
    return
  fi
  local cores free_gb
  cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
  free_gb=$(awk '/^MemAvailable:/ { print int($2 / 1048576) }' /proc/meminfo 2>/dev/null || true)
  free_gb=${free_gb:-$cores}
  echo $((free_gb < 1 ? 1 : free_gb < cores ? free_gb : cores))
}

# configure FOLDER [CMAKE ARGUMENT]...
configure() {
  local folder=$1 first_time=()
  shift
  # A folder that someone has configured keeps their generator and build type.
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    first_time=(-G Ninja -DCMAKE_BUILD_TYPE=Release)
    if command -v ccache >/dev/null; then first_time+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  elif (($# == 0)) && [[ -f $folder/build.ninja ]]; then
    return
  fi
  cmake -S "$root" -B "$folder" --log-level=WARNING "${first_time[@]}" "$@" >&2
}

# compile FOLDER TARGET...
compile() {
  cmake --build "$1" --parallel "$(job_count)" --target "${@:2}" >&2
}
