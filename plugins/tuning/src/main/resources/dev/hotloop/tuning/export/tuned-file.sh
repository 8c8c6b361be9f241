# shellcheck shell=sh disable=SC2034,SC2154 # shares its variables with hotloop-cc
# Exported by Hotloop; the next export replaces this file.
# Part of hotloop-cc: finds a source in the recipe, and compiles it with the calls that Hotloop made.

# Sets $entry to the function of recipe.sh that describes a source, or leaves it empty.
find_entry() {
  sought=$1 missing='' present='' namesake=''
  tuned_files match_entry
  if [ -n "$entry" ] && [ -n "$instrumented" ]; then
    warn "$name is built without its recipe, which has no passes for $instrumented."
    entry=
  elif [ -n "$missing" ] && [ -z "$present" ]; then
    warn "no tuned file is in $root, such as $missing. Set HOTLOOP_ROOT to the project's folder."
  elif [ -z "$entry" ] && [ -n "$namesake" ]; then
    warn "$1 is built without a recipe: it is only a copy of $root/$namesake. For another checkout, set HOTLOOP_ROOT."
  fi
}

match_entry() {
  if [ -e "$root/$2" ]; then present=1; else missing=$2; fi
  # shellcheck disable=SC3013 # every sh has -ef, and POSIX has had it since 2024
  if [ "$sought" -ef "$root/$2" ]; then
    entry=$1 name=$2
  elif [ "${sought##*/}" = "${2##*/}" ] && cmp -s -- "$sought" "$root/$2"; then
    namesake=$2
  fi
}

# An entry sets $passes and calls these four.
opt_options() {
  hold "$@"
  opt_words=$held opt_flags=''
  for word; do
    hold -mllvm "$word"
    opt_flags=$opt_flags$held
  done
}

codegen_options() {
  codegen_flags=
  for word; do
    hold -mllvm "$word"
    codegen_flags=$codegen_flags$held
  done
}

tuned_with() {
  before=$(telling_flags "$@")
  now=$(eval "telling_flags $flags")
  [ "$now" = "$before" ] || warn "$name was tuned with '$before' and is built with '$now', so its code is not what was checked."
}

# Takes pairs: a SHA-256, and a file's path from the root.
tuned_text() {
  changed=$(CDPATH='' cd -P -- "$root" && printf '%s  %s\n' "$@" | LC_ALL=C sha256sum -c 2>/dev/null | LC_ALL=C sed -n 's/: FAILED$//p' | head -n 1)
  [ -z "$changed" ] || warn "$changed has changed since the recipe for $name was exported. Check the recipe again, with hotloop compare."
}

# The flags that do most to the code, and name no path that could have moved.
telling_flags() {
  last_level=-O0 others=''
  for word; do
    case $word in
      -O | -O[0-9]* | -O[szg] | -Ofast) last_level=$word ;;
      -mllvm | */*) ;;
      -m* | -ffast-math | -fno-fast-math | -ffp-* | -fopenmp*) others="$others $word" ;;
    esac
  done
  [ "$last_level" != -O0 ] || last_level=-O3
  printf '%s' "$last_level$others"
}

# Takes the language that -x names, the source, and the flags that say what to write.
compile_tuned() {
  source_language=$1 source=$2
  shift 2
  hold "$@"
  writing=$held
  stem=${source##*/}
  stem=${stem%.*}
  check_llvm
  "$entry"

  # The first step writes elsewhere, so it is told the names that clang would have chosen.
  depending=$depends
  if [ -n "$wants_depends" ]; then
    target=${output:-$stem.o}
    case ${target##*/} in *.*) hold -MF "${target%.*}.d" ;; *) hold -MF "$target.d" ;; esac
    [ -n "$depends_file" ] || depending=$depending$held
    hold -MQ "$target"
    [ -n "$depends_target" ] || depending=$depending$held
  fi
  hold -x "$source_language" "$source"
  reading=$depending$held

  case $passes in
    '') compile "$flags $added $opt_flags $codegen_flags $reading $writing" ;;
    O[123sz])
      # A later level would switch off the fast-math that -Ofast asks for.
      if [ "$level" = -Ofast ]; then relaxed=-ffast-math; else relaxed=; fi
      compile "$relaxed $flags $added -$passes $opt_flags $codegen_flags $reading $writing"
      ;;
    *) compile_in_steps ;;
  esac
}

compile() {
  eval "run \"\$bin/clang\" $driver $1"
}

compile_in_steps() {
  [ -x "$bin/opt" ] || fail "$bin/opt is missing. Install llvm-$major, or set HOTLOOP_LLVM."
  make_scratch
  # clang names its output after its input where there is no -o, so the stem is kept.
  hold "$scratch/$stem.front-end"
  front_end=$held
  hold "$scratch/$stem.bc"
  optimized=$held
  # Link-time optimisation would run other passes afterwards.
  common="$flags $added -fno-lto -Xclang -disable-llvm-passes"

  # Passes visit uses in order, so the order must survive the trip through a file.
  compile "$common $reading -c -emit-llvm -fno-discard-value-names -Xclang -emit-llvm-uselists -o $front_end" || return
  eval "run \"\$bin/opt\" \"-passes=\$passes\" -preserve-bc-uselistorder $llvm_words $opt_words $front_end -o $optimized" || {
    set -- $?
    printf 'hotloop-cc: error: opt failed on %s with the passes of %s.\n' "$name" "$here/recipe.sh" >&2
    return "$1"
  }
  # Through clang, not llc, so that the code generator's settings are those of a plain call.
  compile "$common $codegen_flags -x ir $optimized $writing"
}
