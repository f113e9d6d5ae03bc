# shellcheck shell=bash
# What the tests of real builds share. They use the artifacts in the repository that $1 names.
repository=$1 newest_jdk=$2
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
log=$work/log
export MAVEN_OPTS="${MAVEN_OPTS:-} -XX:TieredStopAtLevel=1"
export GRADLE_USER_HOME=$work/gradle GRADLE_OPTS=-XX:TieredStopAtLevel=1
trap '[ ! -d "$GRADLE_USER_HOME/daemon" ] || command gradle --stop >/dev/null; rm -rf "$work"' EXIT

mkdir "$GRADLE_USER_HOME"
cat >"$GRADLE_USER_HOME/gradle.properties" <<END
org.gradle.jvmargs=-Xmx1g -XX:TieredStopAtLevel=1
org.gradle.caching=true
org.gradle.java.installations.paths=$newest_jdk
org.gradle.java.installations.auto-download=false
END

mvn() {
  command mvn -B -ntp "-Dmaven.repo.local=$repository" "$@"
}

gradle() {
  command gradle --offline --console=plain "-Dmaven.repo.local=$repository" "$@"
}

fail() {
  cat "$log"
  echo "${0##*/}: $PWD: $1" >&2
  exit 1
}

# copy FOLDER NAME. The space is on purpose: javac and Error Prone cut plugin arguments at spaces.
copy() {
  cp -R "$root/$1" "$work/$2 ${1##*/}"
  cd "$work/$2 ${1##*/}" || exit
}

# passes COMMAND...
passes() {
  "$@" >"$log" 2>&1 || fail "'$*' failed"
}

# finds RULE FILE COMMAND...
finds() {
  if "${@:3}" >"$log" 2>&1; then fail "'${*:3}' passed"; fi
  logged "$2.java:.*\[$1\]"
  echo "${PWD##*/}: $1 in $2"
}

logged() {
  grep -aq -- "$1" "$log" || fail "the log lacks '$1'"
}

not_logged() {
  if grep -aq -- "$1" "$log"; then fail "the log has '$1'"; fi
}
