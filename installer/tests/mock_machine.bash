# shellcheck shell=bash
# A copy of the scripts on a mock machine. Its PATH holds the basic utilities and scripts that
# stand in for apt, sudo, conda, Maven and Java; each adds its command line to $CALLS.

bats_require_minimum_version 1.5.0

setup() {
  local real=$BATS_TEST_DIRNAME/../.. tool
  SANDBOX=$(readlink -f "$BATS_TEST_TMPDIR")
  export SANDBOX CALLS=$SANDBOX/calls SYSTEM=$SANDBOX/system CHECKOUT="$SANDBOX/check out é"
  mkdir -p "$SYSTEM/usr/bin" "$SANDBOX"/{home,basic,repository,dpkg} "$CHECKOUT"/{.mvn,app/shell/src/main}
  : >"$CALLS"
  cp -r "$real"/{hotloop,check,installer,.ci} "$CHECKOUT"
  touch "$CHECKOUT"/{pom.xml,app/jvm.options,app/shell/pom.xml,app/shell/src/main/Main.java}
  for tool in bash cat cksum cp dirname env find flock grep head ln locale mkdir mv nice readlink rm sed sort timeout touch true uname; do
    ln -s "$(type -P "$tool")" "$SANDBOX/basic"
  done

  put etc/os-release ID=debian
  put var/lib/apt/lists/main_Packages
  be_user 0
  mock_apt
}

# Runs a command as the mock machine's user would. Leading NAME=VALUE words set variables.
on_machine() {
  env -i HOME="$SANDBOX/home" PATH="$SYSTEM/usr/bin:$SANDBOX/basic" HOTLOOP_TEST_SYSTEM="$SYSTEM" \
    SANDBOX="$SANDBOX" SYSTEM="$SYSTEM" CALLS="$CALLS" LANG=C.UTF-8 "$@"
}

hotloop() {
  run --separate-stderr on_machine "$CHECKOUT/hotloop" "$@" </dev/null
}

# Runs `hotloop demo` on a terminal, and types an answer.
demo_answering() {
  # shellcheck disable=SC2016 # expanded on the mock machine
  run on_machine CHECKOUT="$CHECKOUT" SHELL="$SANDBOX/basic/bash" "$(command -v script)" --quiet --return \
    --command '"$CHECKOUT/hotloop" demo' /dev/null <<<"$1"
}

called() {
  grep -qE -- "$1" "$CALLS" || { cat "$CALLS" && return 1; }
}

not_called() {
  ! grep -E -- "$1" "$CALLS"
}

times_called() {
  grep -cE -- "$1" "$CALLS"
}

# put PATH [TEXT] [FOLDER]
put() {
  local file=${3:-$SYSTEM}/$1
  mkdir -p "${file%/*}"
  printf '%s\n' "${2-}" >"$file"
}

# program PATH [SCRIPT] [FOLDER]
program() {
  put "$1" "#!/bin/bash"$'\n'"echo \"${1##*/} \$*\" >>\"\$CALLS\""$'\n'"${2-}" "${3-}"
  chmod +x "${3:-$SYSTEM}/$1"
}

be_user() {
  program usr/bin/id "echo $1"
}

# shellcheck disable=SC2016 # the mocks' text is expanded when they run
mock_apt() {
  program usr/bin/sudo '[[ $1 == -n ]] && shift; exec "$@"'
  program usr/bin/dpkg-query '[[ -e $SANDBOX/dpkg/${*: -1} ]] && printf installed'
  program usr/bin/apt-cache '
    [[ -e $SYSTEM/var/lib/apt/lists/main_Packages && -d $SANDBOX/repository/$2 ]] && echo "  Candidate: 1.0"'
  program usr/bin/apt-get '
    echo "apt chatters on standard output"
    [[ $1 == update ]] && exec touch "$SYSTEM/var/lib/apt/lists/main_Packages"
    for word; do [[ -e $SANDBOX/repository/$word.conflicts ]] && exit 100; done
    for word; do
      [[ -d $SANDBOX/repository/$word ]] && cp -r "$SANDBOX/repository/$word/." "$SYSTEM" && touch "$SANDBOX/dpkg/$word"
    done
    exit 0'
}

# shellcheck disable=SC2016
mock_conda() {
  jdk_at lib/jvm 25 "$SANDBOX/conda-forge"
  put lib/jvm/lib/security/cacerts "conda-forge's" "$SANDBOX/conda-forge"
  unpack maven "$SANDBOX/conda-maven"
  program "usr/bin/$1" '
    [[ $* == *maven* ]] && maven=yes
    while [[ $1 != --prefix ]]; do shift; done
    mkdir -p "$2/conda-meta" && cp -r "$SANDBOX/conda-forge/." "$2"
    [[ -z $maven ]] || cp -r "$SANDBOX/conda-maven/usr/." "$2"'
}

# jdk_at PATH MAJOR [FOLDER]. As the product, its java reports what it was given.
# shellcheck disable=SC2016
jdk_at() {
  put "$1/release" "JAVA_VERSION=\"$2.0.1\"" "${3-}"
  program "$1/bin/javac" '' "${3-}"
  program "$1/bin/java" '
    [[ $* == *AOTMode=create* ]] && exec touch startup.aot
    [[ $* == *shell.Main* ]] || exit "${REHEARSAL_STATUS:-0}"
    while [[ $1 != *shell.Main ]]; do shift; done
    shift
    printf "%s\n" "java=$0" "folder=$PWD" "LC_ALL=${LC_ALL-unset} ${HOTLOOP_USER_LC_ALL-unset}" "input=$(cat)"
    printf "[%s]" "$@"
    exit "${PRODUCT_STATUS:-0}"' "${3-}"
}

# Writes a package's files under a folder.
# shellcheck disable=SC2016
unpack() {
  local llvm=usr/lib/llvm-${1//[^0-9]/} libraries=usr/lib/x86_64-linux-gnu
  mkdir -p "$2"
  case $1 in
    openjdk-25-jdk) jdk_at usr/lib/jvm/java-25-openjdk 25 "$2" ;;
    maven) program usr/bin/mvn '
      echo "Maven chatters on $JAVA_HOME"
      [[ -z $BUILD_ERROR ]] || { echo "$BUILD_ERROR"; exit 1; }
      mkdir -p app/shell/target/launcher/lib' "$2" ;;
    clang-*) program "$llvm/bin/clang" '' "$2" ;;
    llvm-*) program "$llvm/bin/opt" '' "$2" ;;
    lld-*) program "$llvm/bin/ld.lld" '' "$2" ;;
    bolt-*) program "$llvm/bin/llvm-bolt" '' "$2" ;;
    libbolt-*) put "$llvm/lib/libbolt_rt_instr.a" '' "$2" ;;
    libpolly-*) put "$llvm/lib/libPolly.a" '' "$2" ;;
    libomp-*) put "$llvm/lib/libomp.so" '' "$2" ;;
    linux-perf) mkdir -p "$2/usr/bin" && cp /bin/true "$2/usr/bin/perf" ;;
    linux-tools-*) program usr/bin/perf '' "$2" && program usr/lib/linux-tools/6.8/perf '' "$2" ;;
    libisl23) put "$libraries/libisl.so.23" '' "$2" ;;
    libgtk-*) put "$libraries/libgtk-3.so.0" '' "$2" ;;
    libxtst6) put "$libraries/libXtst.so.6" '' "$2" ;;
    libstb-dev) put usr/include/stb/stb_image.h '' "$2" ;;
    pocl-opencl-icd) put etc/OpenCL/vendors/pocl.icd '' "$2" ;;
    ocl-icd-opencl-dev) put "$libraries/libOpenCL.so" '' "$2" ;;
    qemu-user) program usr/bin/qemu-aarch64 '' "$2" ;;
    gcc-aarch64-linux-gnu) program usr/bin/aarch64-linux-gnu-gcc '' "$2" ;;
    libc6-dev-arm64-cross) put usr/aarch64-linux-gnu/lib/libc.a '' "$2" ;;
    openssh-server) program usr/sbin/sshd '' "$2" ;;
    slurmctld | slurmd) program "usr/sbin/$1" '' "$2" ;;
    munge) program usr/sbin/munged '' "$2" ;;
    slurm-client) program usr/bin/sbatch '' "$2" ;;
    openssh-client) program usr/bin/ssh '' "$2" ;;
    fonts-*) put usr/share/fonts/truetype/dejavu/Sans.ttf '' "$2" ;;
    xvfb) program usr/bin/xvfb-run 'while [[ $1 == -* ]]; do shift; done; exec "$@"' "$2" ;;
    *) program "usr/bin/${1%-build}" '' "$2" ;;
  esac
}

apt_offers() {
  local package
  for package; do unpack "$package" "$SANDBOX/repository/$package"; done
}

installed() {
  local package
  for package; do unpack "$package" "$SYSTEM" && : >"$SANDBOX/dpkg/$package"; done
}

llvm_packages() {
  echo "clang-$1 llvm-$1 lld-$1 libpolly-$1-dev libomp-$1-dev bolt-$1 libbolt-$1-dev"
}

# The packages of a complete machine without a display, less those named.
all_but() {
  local package
  for package in openjdk-25-jdk maven $(llvm_packages 19) linux-perf valgrind libisl23 libstb-dev cmake make ninja-build g++; do
    [[ " $* " == *" $package "* ]] || echo "$package"
  done
}
