# shellcheck shell=sh
# What the launcher of a checkout and that of the distribution share.

fail() {
  printf 'fencelint: %s\n' "$1" >&2
  exit 2
}

bin=${JAVA_HOME:+$JAVA_HOME/bin/}
command -v "${bin}javac" >/dev/null || fail "no JDK of version 17 or later found; set JAVA_HOME to one"

# In the C locale, the default of many containers, the JVM can name only ASCII files.
if [ "$(locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ]; then
  export LC_ALL=C.UTF-8
fi

# archive_classes FILE CLASS_PATH SOURCES keeps the classes that a check loads, ready parsed.
archive_classes() {
  "${bin}java" "-XX:ArchiveClassesAtExit=$1" -cp "$2" dev.fencelint.cli.Launched \
    check --config= "$3" >/dev/null 2>&1 </dev/null || true
}

# launch FLAGS_FOLDER ARCHIVE CLASS_PATH ARGUMENT...
launch() {
  flags=$1 classes=$2 class_path=$3 command=${4-}
  shift 3
  set -- "@$flags/common.flags" -cp "$class_path" dev.fencelint.cli.Launched "$@"
  collector=$flags/lsp-gc.flags
  if [ "$command" != lsp ] && [ "$command" != explore ]; then
    collector=$flags/check-gc.flags
    set -- "@$flags/check.flags" "$@"
  fi
  # The JVM refuses to start with two collectors, and the user may name one, perhaps in a file.
  case "${JDK_JAVA_OPTIONS-} ${JAVA_TOOL_OPTIONS-} ${_JAVA_OPTIONS-}" in
    *GC* | *@* | *-XX:VMOptionsFile=* | *-XX:Flags=*) ;;
    *) set -- "@$collector" "$@" ;;
  esac
  if [ -f "$classes" ]; then
    set -- "-XX:SharedArchiveFile=$classes" "$@"
  fi

  status=0
  "${bin}java" "$@" || status=$?
  # A JVM that is too old or cannot start exits with 1, so Launched says 81 in its place.
  case $status in
    0 | 2) exit "$status" ;;
    81) exit 1 ;;
    *) fail "the JVM failed with exit code $status; it must be of a JDK of version 17 or later" ;;
  esac
}
