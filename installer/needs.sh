# shellcheck shell=bash disable=SC2034,SC2154
# What Hotloop needs: how each need is recognised, what it is called, and which packages hold it.

readonly OLDEST_LLVM=19 NEWEST_LLVM=30
readonly LLVM_NEEDS=(clang llvm lld)
readonly PRODUCT_NEEDS=("${LLVM_NEEDS[@]}" polly openmp bolt perf valgrind isl stb cmake make ninja g++)
readonly WINDOW_NEEDS=(gtk font)
readonly TEST_NEEDS=(xvfb xauth shellcheck bats ccache patch pocl sshd slurm arm)

any_file() {
  local pattern
  for pattern; do
    compgen -G "$system$pattern" >/dev/null && return 0
  done
  return 1
}

has_library() {
  any_file "/usr/lib/*-linux-gnu/$1" "/usr/lib64/$1" "/usr/lib/$1"
}

# Sets $llvm_major to the most complete of the packaged installations, or the newest of equals, as
# the product does; and $own_llvm where the user has one that apt knows nothing about.
find_llvm() {
  local major tool count most=0
  llvm_major='' own_llvm=${HOTLOOP_LLVM-}
  for ((major = OLDEST_LLVM; major <= NEWEST_LLVM; major++)); do
    count=0
    for tool in clang opt ld.lld llvm-bolt; do
      [[ -x $system/usr/lib/llvm-$major/bin/$tool ]] && count=$((count + 1))
    done
    if ((count > 0 && count >= most)); then
      llvm_major=$major most=$count
    fi
  done
  if [[ -z $own_llvm ]] && ((most < 3)) && on_path opt; then
    tool=$(readlink -f -- "$(command -v opt)")
    if [[ $tool != "$system"/usr/lib/llvm-* && $("$tool" --version 2>&1) =~ LLVM\ version\ ([0-9]+) ]] &&
      ((BASH_REMATCH[1] >= OLDEST_LLVM)); then
      own_llvm=${tool%/bin/*}
    fi
  fi
}

# An installation of the user's own is theirs to complete; `hotloop doctor` says what it lacks.
llvm_has() {
  [[ -n $own_llvm ]] || any_file "/usr/lib/llvm-$llvm_major/$1"
}

# Ubuntu's /usr/bin/perf is a script that only looks for the real program.
has_perf() {
  local start=''
  on_path perf || return 1
  [[ -r $system/usr/bin/perf ]] && read -rn 2 start <"$system/usr/bin/perf"
  [[ $start != '#!' ]] || any_file '/usr/lib/linux-tools/*/perf' ||
    [[ $(command -v perf) != "$system"@(/usr|)/bin/perf ]]
}

is_present() {
  case $1 in
    jdk) find_jdk ;;
    maven) find_maven ;;
    clang) llvm_has bin/clang ;;
    llvm) llvm_has bin/opt ;;
    lld) llvm_has bin/ld.lld ;;
    polly) llvm_has lib/libPolly.a ;;
    openmp) llvm_has lib/libomp.so ;;
    bolt) llvm_has bin/llvm-bolt && llvm_has lib/libbolt_rt_instr.a ;;
    perf) has_perf ;;
    isl) has_library libisl.so.23 ;;
    openblas) has_library libopenblas.so ;;
    pocl) any_file /etc/OpenCL/vendors/pocl.icd && has_library libOpenCL.so ;;
    stb) any_file /usr/include/stb/stb_image.h /usr/local/include/stb/stb_image.h ;;
    gtk) has_library libgtk-3.so.0 && has_library libXtst.so.6 ;;
    font) any_file '/usr/share/fonts/*/*/*.[ot]t[fc]' '/usr/share/fonts/*/*.[ot]t[fc]' ;;
    xvfb) on_path xvfb-run ;;
    arm) any_file /usr/aarch64-linux-gnu/lib/libc.a && on_path aarch64-linux-gnu-gcc && on_path qemu-aarch64 ;;
    sshd) any_file /usr/sbin/sshd && on_path ssh ;;
    slurm) any_file /usr/sbin/slurmctld && any_file /usr/sbin/slurmd && any_file /usr/sbin/munged && on_path sbatch ;;
    *) on_path "$1" ;;
  esac
}

titles_of() {
  local need title list=''
  for need; do
    case $need in
      jdk) title="JDK $OLDEST_JDK" ;;
      maven) title=Maven ;;
      llvm) title="LLVM $OLDEST_LLVM or later" ;;
      polly) title=Polly ;;
      openmp) title=OpenMP ;;
      bolt) title=BOLT ;;
      pocl) title=PoCL ;;
      arm) title='QEMU and the AArch64 libraries' ;;
      stb) title='the stb headers' ;;
      gtk) title='GTK 3' ;;
      font) title='a font' ;;
      xvfb) title=Xvfb ;;
      *) title=$need ;;
    esac
    list+=${list:+, }$title
  done
  echo "$list"
}

# The LLVM that is partly there, else the oldest that apt has.
llvm_to_install() {
  local major
  if [[ -z $llvm_major ]] && apt_has_lists; then
    for ((major = OLDEST_LLVM; major <= NEWEST_LLVM; major++)); do
      apt_has "llvm-$major" && echo "$major" && return
    done
  fi
  echo "${llvm_major:-$OLDEST_LLVM}"
}

packages_of() {
  case $1 in
    jdk) echo "$JDK_PACKAGE" ;;
    clang | llvm | lld) echo "$1-$(llvm_to_install)" ;;
    polly) echo "libpolly-$(llvm_to_install)-dev" ;;
    openmp) echo "libomp-$(llvm_to_install)-dev" ;;
    bolt) echo "bolt-$(llvm_to_install) libbolt-$(llvm_to_install)-dev" ;;
    perf)
      if grep -qsE '^ID(_LIKE)?=.*ubuntu' "$system/etc/os-release"; then
        # A container or WSL runs a kernel that Ubuntu has no package for; any perf will do.
        apt_first_of linux-perf "linux-tools-$(uname -r)" linux-tools-generic
      else
        echo linux-perf
      fi
      ;;
    isl) echo libisl23 ;;
    openblas) echo libopenblas-serial-dev ;;
    pocl) echo pocl-opencl-icd ocl-icd-opencl-dev ;;
    arm) echo qemu-user libc6-dev-arm64-cross gcc-aarch64-linux-gnu ;;
    sshd) echo openssh-server openssh-client ;;
    slurm) echo slurmctld slurmd slurm-client munge ;;
    stb) echo libstb-dev ;;
    ninja) echo ninja-build ;;
    gtk) echo "$(apt_first_of libgtk-3-0t64 libgtk-3-0) libxtst6" ;;
    font) echo fontconfig fonts-dejavu-core ;;
    *) echo "$1" ;;
  esac
}
