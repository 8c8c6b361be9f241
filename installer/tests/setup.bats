#!/usr/bin/env bats
# What gets installed, how, and what is said where nothing can be.
# shellcheck disable=SC2046,SC2154

load mock_machine

@test "root on a fresh image gets everything in one go, and standard output stays the product's" {
  rm "$SYSTEM/var/lib/apt/lists/main_Packages"
  apt_offers $(all_but)
  hotloop demo
  [[ $status == 0 && $output == java=*/java-25-openjdk/* && $output != *chatters* ]]
  [[ $(times_called '^apt-get install') == 1 ]]
  called "^apt-get install .*--no-remove .*openjdk-25-jdk maven clang-19"
  not_called '^sudo|gtk|xvfb'
}

@test "a complete machine is not asked about and says nothing" {
  installed $(all_but)
  hotloop demo
  : >"$CALLS"
  hotloop demo
  [[ $status == 0 && -z $stderr && $(times_called .) == 1 ]]
}

@test "a user is asked before sudo, and yes installs" {
  be_user 1000
  installed $(all_but lld-19)
  apt_offers lld-19
  demo_answering y
  [[ $status == 0 && $output == *'needed: lld-19'*'[y/N]'* ]]
  called '^sudo .*apt-get install .* lld-19$'
}

@test "anything but yes prints the packages and exits with 3" {
  be_user 1000
  installed $(all_but lld-19 libstb-dev)
  apt_offers lld-19 libstb-dev
  demo_answering ''
  [[ $status == 3 && $output == *'apt-get install --no-install-recommends lld-19 libstb-dev'* ]]
  not_called '^(sudo|apt-get)'
}

@test "without a terminal sudo is used only with leave" {
  be_user 1000
  installed $(all_but lld-19)
  apt_offers lld-19
  hotloop compare .
  [[ $status == 3 && -z $output && $stderr == *'--no-install-recommends lld-19'* ]]
  not_called '^sudo'

  run on_machine HOTLOOP_INSTALL=yes "$CHECKOUT/hotloop" compare . </dev/null
  [[ $status == 0 ]]
  called '^sudo -n .*apt-get install .* lld-19$'
}

@test "HOTLOOP_INSTALL=no holds back even root and conda, and a typo is refused" {
  mock_conda micromamba
  run on_machine HOTLOOP_INSTALL=no "$CHECKOUT/hotloop" demo
  [[ $status == 3 ]]
  run on_machine HOTLOOP_INSTALL=never "$CHECKOUT/hotloop" demo
  [[ $status == 2 ]]
  not_called '^(apt-get|micromamba)'
}

@test "an optional tool is brought up once, and installer/install offers it again" {
  installed $(all_but valgrind)
  hotloop compare .
  [[ $status == 0 && $stderr == *'still missing: valgrind'* ]]
  : >"$CALLS"
  hotloop compare .
  [[ $status == 0 && -z $stderr && $(times_called .) == 1 ]]

  apt_offers valgrind libgtk-3-0 libxtst6 fontconfig fonts-dejavu-core
  run on_machine "$CHECKOUT/installer/install"
  [[ $status == 0 && -x $SYSTEM/usr/bin/valgrind ]]
}

@test "doctor and help need no tool but Java, and install none" {
  installed openjdk-25-jdk maven
  apt_offers $(all_but)
  for word in doctor --version; do
    hotloop "$word"
    [[ $status == 0 && $output == *"[$word]" ]]
  done
  hotloop profile --help
  [[ $status == 0 && $output == *'[profile][--help]' ]]
  not_called '^apt-get'
}

@test "help answers even without Java" {
  hotloop --help
  [[ $status == 0 && $output == Usage:* ]]
  not_called '^apt-get'
}

@test "a --help for the user's program is not Hotloop's" {
  installed openjdk-25-jdk maven
  hotloop profile -- ./program --help
  [[ $status == 3 && $stderr == *clang-19* ]]
}

@test "the JDK is JAVA_HOME's if that is new enough, else the nearest to 25" {
  installed maven
  jdk_at usr/lib/jvm/a-26 26
  jdk_at usr/lib/jvm/b-25 25
  jdk_at usr/lib/jvm/c-17 17
  jdk_at 'my jdk' 27
  run on_machine JAVA_HOME="$SYSTEM/my jdk" "$CHECKOUT/hotloop" doctor </dev/null
  [[ $output == *"java=$SYSTEM/my jdk/bin/java"* ]]
  run on_machine JAVA_HOME="$SYSTEM/usr/lib/jvm/c-17" "$CHECKOUT/hotloop" doctor </dev/null
  [[ $output == *"/b-25/bin/java"* ]]
  rm "$SYSTEM/usr/lib/jvm/b-25/bin/javac"
  hotloop doctor
  [[ $output == *"/a-26/bin/java"* ]]
}

@test "apt's JDK comes before conda-forge's" {
  installed maven
  apt_offers openjdk-25-jdk
  mock_conda micromamba
  hotloop doctor
  [[ $status == 0 ]]
  not_called '^micromamba'
}

@test "where apt has no JDK it comes from conda-forge alone, without sudo, once" {
  be_user 1000
  installed maven
  mock_conda conda
  hotloop doctor
  hotloop doctor
  [[ $status == 0 && $output == "java=$SANDBOX/home/"* && $(times_called '^conda') == 1 ]]
  called '^conda create .* --override-channels --channel conda-forge openjdk=25$'
  not_called '^(sudo|apt-get)'
}

@test "conda-forge's JDK trusts the system's certificate authorities" {
  installed maven
  put etc/ssl/certs/java/cacerts "the system's"
  mock_conda micromamba
  hotloop doctor
  [[ $(<"$SANDBOX/home/.jdks/hotloop-25/lib/security/cacerts") == "the system's" ]]
}

@test "a user without sudo gets Maven from conda-forge too" {
  be_user 1000
  rm "$SYSTEM/usr/bin/sudo"
  mock_conda micromamba
  hotloop doctor
  [[ $status == 0 ]]
  called 'conda-forge openjdk=25 maven$'
}

@test "with no way to a JDK, the ways are listed" {
  installed maven
  hotloop doctor
  [[ $status == 3 && $stderr == *JAVA_HOME*micromamba* && $stderr != *'apt-get install'* ]]
}

@test "Ubuntu gets its own names for perf and GTK, and its perf script alone is not perf" {
  put etc/os-release ID=ubuntu
  installed $(all_but linux-perf)
  program usr/bin/perf
  apt_offers linux-tools-generic libgtk-3-0t64 libxtst6 fontconfig fonts-dejavu-core
  run on_machine DISPLAY=:0 "$CHECKOUT/hotloop" demo </dev/null
  [[ $status == 0 ]]
  called 'install .* libgtk-3-0t64 libxtst6 fontconfig fonts-dejavu-core linux-tools-generic$'
}

@test "only the window needs GTK" {
  installed $(all_but)
  run on_machine DISPLAY=:0 "$CHECKOUT/hotloop" profile "$SANDBOX" </dev/null
  [[ $status == 0 ]]
  run on_machine DISPLAY=:0 "$CHECKOUT/hotloop" "$SANDBOX" </dev/null
  [[ $status == 3 && $output == *'libgtk-3-0 libxtst6'* ]]
}

@test "an LLVM that is partly there is completed, not joined by another" {
  installed $(all_but $(llvm_packages 19)) clang-22 llvm-22 clang-14 llvm-14 lld-14
  apt_offers $(llvm_packages 19) $(llvm_packages 22)
  hotloop demo
  [[ $status == 0 ]]
  called 'install .* lld-22 libpolly-22-dev libomp-22-dev bolt-22 libbolt-22-dev$'
  not_called '^apt-get.*-19'
}

@test "where apt has no LLVM 19, the next one is taken" {
  installed $(all_but $(llvm_packages 19))
  apt_offers $(llvm_packages 21)
  hotloop demo
  [[ $status == 0 ]]
  called 'install .* clang-21'
}

@test "an LLVM of the user's own is left to them" {
  installed $(all_but $(llvm_packages 19))
  run on_machine HOTLOOP_LLVM=/own "$CHECKOUT/hotloop" demo </dev/null
  [[ $status == 0 ]]
  program usr/bin/opt 'echo "LLVM version 20.1.0"'
  hotloop demo
  [[ $status == 0 ]]
  not_called '^apt-get'
  program usr/bin/opt 'echo "LLVM version 14.0.6"'
  hotloop demo
  [[ $status == 3 ]]
}

@test "one package that conflicts does not hold back the others" {
  installed $(all_but lld-19 libomp-19-dev)
  apt_offers lld-19 libomp-19-dev
  touch "$SANDBOX/repository/libomp-19-dev.conflicts"
  hotloop demo
  [[ $status == 0 && $stderr == *'still missing: OpenMP.'* ]]
}

@test "a package that is installed but off PATH is not installed again" {
  installed $(all_but)
  rm "$SYSTEM/usr/bin/perf"
  hotloop demo
  [[ $status == 0 && $stderr == *'linux-perf is installed'*PATH* ]]
  not_called '^apt-get'
}

@test "check installs the tests' tools, runs every stage, and fails when one does" {
  be_user 1000
  installed $(all_but)
  apt_offers libgtk-3-0 libxtst6 fontconfig fonts-dejavu-core xvfb xauth shellcheck bats ccache patch \
    pocl-opencl-icd ocl-icd-opencl-dev openssh-server openssh-client slurmctld slurmd slurm-client munge \
    qemu-user libc6-dev-arm64-cross gcc-aarch64-linux-gnu
  run on_machine env HOTLOOP_INSTALL=yes "$CHECKOUT/check" </dev/null
  [[ $status == 0 ]]
  [[ $(grep -E '^(shellcheck|mvn|xvfb-run) ' "$CALLS" | xargs -d '\n') == shellcheck*spotless:check*xvfb-run*mvn*-Ddisplays*verify* ]]
  called '^bats '

  for stage in spotless:check -DskipTests target/lint -Ddisplays; do
    program usr/bin/mvn "[[ \$* != *$stage* ]]"
    run on_machine env HOTLOOP_INSTALL=yes "$CHECKOUT/check" </dev/null
    [[ $status == 1 && $output != *passed* ]]
  done
  program usr/bin/mvn true
  program usr/bin/bats false
  run on_machine env HOTLOOP_INSTALL=yes "$CHECKOUT/check" </dev/null
  [[ $status == 1 && $output != *passed* ]]
}
