# shellcheck shell=bash disable=SC2154
# A second LLVM for the tests. Installed, it would become the one that Hotloop picks, and its OpenMP
# would displace the first one's.

# Unpacks Debian's packages of one version, unless that is done, and makes Hotloop use them.
use_other_llvm() {
  local major=$1 folder=$root/target/llvm-$1 package multiarch
  multiarch=$(uname -m)-linux-gnu
  if [[ ! $major =~ ^[0-9]+$ ]]; then
    say "usage: ./check --llvm 22"
    exit "$EXIT_BAD_INPUT"
  fi
  if [[ ! -d $folder ]]; then
    say "fetching LLVM $major."
    rm -rf "$folder.part"
    mkdir -p "$folder.part"
    (
      cd "$folder.part" || exit
      local -a packages=({clang,llvm,lld,bolt,libclang1}-"$major" llvm-"$major"-{runtime,linker-tools}
        lib{llvm,clang-cpp}"$major" lib{polly,omp,bolt,clang-common}-"$major"-dev)
      # Lists that are missing or stale name files that the archive no longer has.
      apt-get download -q "${packages[@]}" || { apt-get update -q && apt-get download -q "${packages[@]}"; } || exit
      for package in *.deb; do
        dpkg-deb --extract "$package" . && rm "$package"
      done
      # Installed, these two would be found among the system's libraries. All versions share one OpenMP.
      ln -sf "../../$multiarch/libLLVM-$major.so" "usr/lib/llvm-$major/lib"
      ln -sf "/usr/lib/llvm-$llvm_major/lib/libomp.so.5" "usr/lib/$multiarch"
    ) >&2 || {
      say "apt could not fetch LLVM $major."
      exit "$EXIT_TOOL_MISSING"
    }
    mv "$folder.part" "$folder"
  fi
  export HOTLOOP_LLVM=$folder/usr/lib/llvm-$major
  export LD_LIBRARY_PATH=$folder/usr/lib/$multiarch${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}
