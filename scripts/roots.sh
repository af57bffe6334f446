# shellcheck shell=bash
# Debian 13 root file systems, in which scripts/package builds and from which scripts/boot-test boots.
# Source it after common.sh.

# Outside the checkout, because the roots hold files that only root can remove.
cache=${PARISIANS_ROOTS:-/var/cache/parisians}
suite=trixie

# Runs the calling script again as root, in a mount namespace of its own, so that no mount outlives it.
become_root() {
  if [[ -n ${PARISIANS_OWNER:-} ]]; then return; fi
  local command=(env "PARISIANS_OWNER=$(id -u):$(id -g)" "PARISIANS_ROOTS=$cache"
    "CMAKE_BUILD_PARALLEL_LEVEL=$(job_count)" unshare --mount "$0" "$@")
  if ((EUID == 0)); then exec "${command[@]}"; fi
  say "A Debian 13 root is entered with chroot, which needs sudo."
  exec sudo --preserve-env=http_proxy,https_proxy,no_proxy "${command[@]}"
}

# Makes a folder in the checkout as the user who called the script.
make_owned_folder() {
  setpriv --reuid="${PARISIANS_OWNER%:*}" --regid="${PARISIANS_OWNER#*:}" --clear-groups mkdir -p "$1"
}

# The host's Debian mirrors, as sources for Debian 13. With none, mmdebstrap takes Debian's default mirror.
host_sources() {
  # shellcheck disable=SC2016  # apt expands these fields
  apt-get indextargets --format '$(LABEL) $(REPO_URI)' 'Origin: Debian' 'Identifier: Packages' | sort -u |
    awk -v suite=$suite '$1 == "Debian" && !main++ { print "deb", $2, suite, "main" }
                         $1 == "Debian-Security" && !security++ { print "deb", $2, suite "-security", "main" }'
}

# The host's proxies and checks of dates, without which its mirrors may be out of reach.
host_apt_options() {
  apt-config dump | grep -E '^Acquire::(https?::|Check-|Retries)' || true
  echo 'Acquire::Languages "none";'
}

# short_hash WORD...
short_hash() { printf '%s\n' "$@" | sort | sha256sum | cut -c 1-10; }

# make_root NAME ARCHITECTURE[,FOREIGN] PACKAGE...
# Prints the folder of a root with these packages. It is made only if the cache has none.
make_root() {
  local folder sources options
  folder=$cache/$1-$(short_hash $suite "${@:2}")
  if [[ ! -d $folder ]]; then
    say "Making a Debian 13 root in $folder"
    mkdir -p "$cache"
    rm -rf --one-file-system "$folder.part"
    if [[ -z $(host_sources) ]]; then apt-get -qq update >&2 || true; fi
    mapfile -t sources < <(host_sources)
    mapfile -t options < <(host_apt_options)
    mmdebstrap --mode=root --variant=apt --architectures="$2" --include="${*:3}" --skip=cleanup/apt/lists \
      --keyring=/usr/share/keyrings/debian-archive-keyring.gpg "${options[@]/#/--aptopt=}" \
      $suite "$folder.part" "${sources[@]}" >&2 || return
    mv "$folder.part" "$folder"
  fi
  echo "$folder"
}

# in_root FOLDER COMMAND...
in_root() {
  # shellcheck disable=SC2016  # the inner shell expands these
  unshare --mount sh -ec 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"; exec chroot "$0" "$@"' "$1" \
    env -u TMPDIR -u CCACHE_DIR HOME=/root LC_ALL=C.UTF-8 PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
    "${@:2}"
}

# The name that the kernel, GCC and QEMU have for a Debian architecture.
processor_of() { if [[ $1 == arm64 ]]; then echo aarch64; else echo x86_64; fi; }
