# shellcheck shell=bash
# The JVM takes the encoding of file names from the locale, and has no flag for it: under C, or a
# locale that is not installed, it cannot open "é". Children get the user's own setting back.
use_unicode_file_names() {
  local charmap
  charmap=$(locale charmap 2>&1) || true
  if [[ $charmap == *ANSI_X3.4* || $charmap == *locale:* ]]; then
    export HOTLOOP_USER_LC_ALL=${LC_ALL-}
    export LC_ALL=C.UTF-8
  fi
}
