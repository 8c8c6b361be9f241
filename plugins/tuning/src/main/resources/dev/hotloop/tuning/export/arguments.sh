# shellcheck shell=sh disable=SC2034,SC2154 # shares its variables with hotloop-cc
# Exported by Hotloop; the next export replaces this file.
# Part of hotloop-cc: reads a compiler's command line.

# Sets these variables, of which the first five are lists (see `hold`):
#   driver      makes clang a C++ compiler, where the call is to one
#   flags       what every step of a compilation is given
#   added       what Hotloop adds after the user's flags
#   depends     the flags that ask for a dependency file
#   llvm_words  the values of -mllvm
#   call        the whole call, as commands: take_source LANGUAGE FILE, and take_words WORD...
#   stage       -c, -S, link, or other where no code is generated
read_arguments() {
  driver='' flags='' added='' depends='' llvm_words='' call='' expanded='' nesting=0
  stage=link output='' level=-O0 sources=0 objects=0 named_language=none own_linker='' instrumented=''
  wants_depends='' depends_file='' depends_target='' option=''
  if [ "${1-}" = --driver-mode=g++ ]; then
    driver=$1
    shift
  fi
  if is_compiler "${1-}"; then
    case ${1##*/} in *++*) driver=--driver-mode=g++ ;; esac
    shift
  fi
  language=c${driver:+++}
  expand "$@"
  eval "set -- $expanded"
  for word; do
    if [ -n "$option" ]; then
      read_pair "$option" "$word"
      option=
    else
      read_word "$word"
    fi
  done
  [ -z "$option" ] || fail "$option needs a value."

  if [ $((sources + objects)) = 0 ]; then
    stage=other
    return
  fi
  # clang refuses one output for several sources, and says so best itself.
  [ "$stage" = link ] || [ -z "$output" ] || [ "$sources" -le 1 ] || stage=other
  added="-Qunused-arguments $lenient_flags"
  [ "$level" != -O0 ] || added="$added -O3"
}

is_compiler() {
  case ${1##*/} in
    *.cc | *.c++) false ;;
    *cc | *cc-[0-9]* | *++ | *++-[0-9]* | *clang | *clang-[0-9]*)
      case $1 in -* | @*) false ;; *) command -v "$1" >/dev/null ;; esac
      ;;
    *) false ;;
  esac
}

# Lists the words in $expanded, with each @FILE replaced by those that it holds.
expand() {
  for word; do
    case $word in
      @*)
        if [ -r "${word#@}" ] && [ ! -d "${word#@}" ]; then
          nesting=$((nesting + 1))
          [ "$nesting" -le 32 ] || fail "the response file ${word#@} includes itself."
          quoted=$(quote_response_file <"${word#@}") || fail "${word#@} could not be read."
          eval "expand $quoted"
          nesting=$((nesting - 1))
          continue
        fi
        ;;
      [!-]*.cpp | [!-]*.cc | [!-]*.cxx | [!-]*.c++ | [!-]*.C | c++ | -xc++) language=c++ ;;
    esac
    hold "$word"
    expanded=$expanded$held
  done
}

# Splits as GCC and clang do, where a backslash escapes anything, and quotes each word for sh.
quote_response_file() {
  LC_ALL=C awk -v tick="'" '
    function add(c) { word = word (c == tick ? tick "\\" tick tick : c) }
    function finish() { if (word != "") printf "%s ", tick word tick; word = "" }
    {
      line = $0 "\n"
      size = length(line)
      for (i = 1; i <= size; i++) {
        c = substr(line, i, 1)
        if (c == "\\") add(substr(line, ++i, 1))
        else if (quote != "") { if (c == quote) quote = ""; else add(c) }
        else if (c == tick || c == "\"") quote = c
        else if (c ~ /[ \t\r\n]/) finish()
        else add(c)
      }
    }
    END { finish() }'
}

pass_on() {
  hold "$@"
  call="$call take_words$held;"
}

add_flag() {
  pass_on "$@"
  flags=$flags$held
}

is_dropped() {
  case " ${HOTLOOP_DROP-} " in *" $1 "*) return 0 ;; esac
  clang_lacks "$language:$1"
}

read_word() {
  ! is_dropped "$1" || return 0
  case $1 in
    -[oxDUILlBzuTeF] | -M[FTQJ] | -include | -include-pch | -imacros | -isystem | -iquote | -idirafter | -isysroot | \
      -iprefix | -iwithprefix* | -ivfsoverlay | -mllvm | -target | -Xclang | -Xlinker | -Xassembler | -Xpreprocessor | \
      -aux-info | -dumpdir | -dumpbase | --param | --output | --sysroot | --serialize-diagnostics) option=$1 ;;
    --output=*) read_pair -o "${1#*=}" ;;
    -[ox]?*) read_pair "${1%"${1#-?}"}" "${1#-?}" ;;
    -M[FTQJ]?*) read_pair "${1%"${1#-M?}"}" "${1#-M?}" ;;
    -MD | -MMD | -MP | -Wp,-MD,* | -Wp,-MMD,*)
      [ "$1" = -MP ] || wants_depends=1
      case $1 in -Wp,*) depends_file=1 ;; esac
      pass_on "$1"
      depends=$depends$held
      ;;
    -c | -S)
      case $stage in link | -c) stage=$1 ;; esac
      pass_on "$1"
      ;;
    -E | -M | -MM | -fsyntax-only | '-###' | --precompile | --analyze | --version | --help | -dumpversion | -dumpmachine | \
      -print-* | --print-*)
      stage=other
      pass_on "$1"
      ;;
    -O | -O[0-9]* | -O[szg] | -Ofast)
      level=$1
      add_flag "$1"
      ;;
    # GCC's number is a count of jobs.
    -flto=[0-9]*) add_flag -flto ;;
    -fuse-ld=lld) pass_on "$1" ;;
    -fuse-ld=* | --ld-path=*)
      own_linker=1
      pass_on "$1"
      ;;
    -fsanitize=* | --coverage | -coverage | -fprofile-arcs | -f*profile-*generate*)
      instrumented=$1
      add_flag "$1"
      ;;
    # clang's code calls LLVM's OpenMP library, and must not meet a second one.
    -lgomp | */libgomp.so) pass_on -fopenmp ;;
    --) ;;
    -?*) add_flag "$1" ;;
    *) read_input "$1" ;;
  esac
}

read_input() {
  case $named_language:$1 in
    none:*.o | none:*.a | none:*.so | none:*.so.[0-9]* | none:*.lo | none:*.obj)
      objects=$((objects + 1))
      pass_on "$1"
      return
      ;;
    none:*.[cCisS] | none:*.cc | none:*.cp | none:*.cpp | none:*.cxx | none:*.c++ | none:*.CPP | none:*.ii | none:*.ll | none:*.bc) ;;
    none:*)
      # The value of an option, or a file for the linker, which a compilation ignores.
      add_flag "$1"
      return
      ;;
  esac
  sources=$((sources + 1))
  hold "$named_language" "$1"
  call="$call take_source$held;"
}

read_pair() {
  ! is_dropped "$1 $2" || return 0
  case $1 in
    -o | --output)
      output=$2
      pass_on -o "$2"
      ;;
    -x)
      named_language=$2
      pass_on -x "$2"
      ;;
    -M[FTQJ] | --serialize-diagnostics)
      case $1 in -MF) depends_file=1 ;; -M[TQ]) depends_target=1 ;; esac
      pass_on "$1" "$2"
      depends=$depends$held
      ;;
    -mllvm)
      add_flag "$1" "$2"
      hold "$2"
      llvm_words=$llvm_words$held
      ;;
    -include)
      # The driver would swap in a precompiled copy, which fits only the compiler and flags that made it.
      if [ -e "$2.gch" ] || [ -e "$2.pch" ]; then add_flag -Xclang -include -Xclang "$2"; else add_flag "$1" "$2"; fi
      ;;
    *) add_flag "$1" "$2" ;;
  esac
}
